import type { TrialSnapshot } from 'atomsmith';
import { range } from 'd3';
import { Check } from 'lucide-preact';

import { rowOf, Waveform } from './waveform';

/** Each hidden atom, under the learned atom that is nearest to it. */
export function AtomGallery({ snapshot }: { snapshot: TrialSnapshot }) {
  const { truth, matched, recovery } = snapshot;
  const found = new Set(recovery.found);
  return (
    <>
      <div class="atoms">
        {range(truth.rows).map((atom) => (
          <div key={atom} class={found.has(atom) ? 'found' : undefined}>
            <Waveform shape={rowOf(truth, atom)} line={rowOf(matched, atom)} />
            {found.has(atom) && <Check />}
          </div>
        ))}
      </div>
      <p class="tally">
        <b>{found.size}</b> of {truth.rows} atoms found at epoch {snapshot.epoch}
      </p>
    </>
  );
}
