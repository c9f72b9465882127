/// <reference lib="esnext.disposable" preserve="true" />

import { signalFrom, unlessAborted } from './abort.js';
import { call } from './call.js';
import type { Control } from './call.js';
import { copyFields } from './copy.js';
import type { Masked, Matrix } from './data.js';
import type { EpochReport, LearnOptions, Learned } from './described.js';
import { AtomsmithError } from './errors.js';

/**
 * Learns a step or a chunk at a time, in the precision of the first signals that it sees. Its calls
 * run in the order made, and one that fails or is aborted leaves it as it was.
 */
export interface Learner extends Disposable {
  /** Whether it has run all its epochs, or has converged. */
  readonly done: boolean;
  /** One epoch over the signals. */
  step(signals: Matrix, options?: Masked & Control): Promise<EpochReport>;
  /** Steps until `done`. An abort keeps the epochs that had ended. */
  fit(signals: Matrix, options?: Masked & Control): Promise<Learned>;
  /** Learns from the next chunk of a stream. How the stream is cut changes no bit of the result. */
  partialFit(chunk: Matrix, options?: Masked & Control): Promise<void>;
  /** The dictionary so far, and how it was reached. */
  result(): Promise<Learned>;
  /** The whole state, for `restoreLearner`, the command or C++. */
  save(): Promise<Uint8Array>;
  /** Frees the state once earlier calls have ended, without waiting for the garbage collector. */
  dispose(): void;
}

interface LearnerState {
  checkpoint: Uint8Array;
  done: boolean;
}

/** The workers keep nothing: each call takes the checkpoint there, and brings back the next. */
function learnerFrom(state: LearnerState): Learner {
  let turn = Promise.resolve();
  let disposed = false;

  async function inTurn<T>(work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    if (disposed) throw new AtomsmithError('the learner has been disposed');
    const earlier = turn;
    const result = unlessAborted(earlier, signal).then(work);
    // A call that leaves the queue does not let the next one overtake the earlier ones.
    const giveWay = (): Promise<void> => earlier;
    turn = result.then(giveWay, giveWay);
    return result;
  }

  /** Copies the data now, as the caller may refill its arrays while the work waits its turn. */
  async function withData<T>(
    signals: Matrix,
    { mask, ...control }: Masked & Control = {},
    work: (advance: (name: string) => Promise<EpochReport>) => Promise<T>,
  ): Promise<T> {
    const data = copyFields({ signals, mask });
    const advance = async (name: string): Promise<EpochReport> => {
      const inputs = { ...data, checkpoint: state.checkpoint };
      const next = await call<LearnerState & { report: EpochReport }>(name, inputs, control);
      state = next;
      return next.report;
    };
    return inTurn(() => work(advance), signalFrom(control.signal));
  }

  const result = (): Promise<Learned> => call('learnerResult', state, {});

  function dispose(): void {
    if (!disposed) void inTurn(() => (state = { ...state, checkpoint: new Uint8Array() }));
    disposed = true;
  }

  return {
    get done() {
      return state.done;
    },
    step: (signals, options) => withData(signals, options, (advance) => advance('stepLearner')),
    fit: (signals, options) =>
      withData(signals, options, async (advance) => {
        if (state.done) await advance('startLearner');
        while (!state.done) await advance('stepLearner');
        return result();
      }),
    partialFit: (chunk, options) =>
      withData(chunk, options, async (advance) => {
        await advance('feedLearner');
      }),
    result: () => inTurn(result),
    save: () => inTurn(() => state.checkpoint.slice()),
    dispose,
    [Symbol.dispose]: dispose,
  };
}

/**
 * A learner to step, or to feed a stream.
 *
 * @example
 * using learner = await createLearner({ atoms: 256, sparsity: 5, algorithm: 'rls' });
 * for await (const chunk of stream) await learner.partialFit(chunk);
 * const { dictionary } = await learner.result();
 */
export async function createLearner(options: LearnOptions = {}): Promise<Learner> {
  return learnerFrom(await call('createLearner', {}, options));
}

/** Goes on from a checkpoint as if never stopped. A new total of `epochs` takes it further. */
export async function restoreLearner(
  checkpoint: Uint8Array,
  options: { epochs?: number | undefined } = {},
): Promise<Learner> {
  return learnerFrom(await call('restoreLearner', { checkpoint }, options, { inputs: ['epochs'] }));
}
