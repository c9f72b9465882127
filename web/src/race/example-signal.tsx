import { encode, makeProblem, type Codes, type Problem } from 'atomsmith';
import { Fragment } from 'preact';

import { useTask } from '../state/task';
import { rowOf, Waveform } from './waveform';

/** One signal of a real problem, spelled out as the sum of its atoms. */
export function ExampleSignal() {
  const { problem, codes } = useTask<{ problem: Problem; codes: Codes }>(async (_, publish) => {
    const problem = await makeProblem({ signals: 1, seed: 9 });
    const { signals, dictionary } = problem;
    publish({ problem, codes: await encode(signals, dictionary, { sparsity: 3, threads: 1 }) });
  }, []).state;
  if (!problem || !codes) return <div class="example" />;

  return (
    <div class="example" role="img" aria-label="A signal is three weighted atoms plus noise.">
      <figure>
        <Waveform line={rowOf(problem.signals, 0)} />
        <figcaption>a signal</figcaption>
      </figure>
      {Array.from(codes.indices, (atom, term) => {
        const weight = codes.values[term] ?? 0;
        const sign = weight < 0 ? '−' : '+';
        return (
          <Fragment key={atom}>
            <span>
              {term > 0 ? sign : `= ${sign.replace('+', '')}`} {Math.abs(weight).toFixed(1)}
            </span>
            <figure>
              <Waveform shape={rowOf(problem.dictionary, atom)} />
              <figcaption>atom {atom + 1}</figcaption>
            </figure>
          </Fragment>
        );
      })}
      <span>+ noise</span>
    </div>
  );
}
