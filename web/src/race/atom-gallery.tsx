import type { TrialSnapshot } from 'atomsmith';
import { range } from 'd3';
import { Check } from 'lucide-preact';

import { rowOf, Waveform } from './waveform';

/** The library counts an atom or block as recovered below this distance. */
export const RECOVERED_BELOW = 0.141;

/** Each hidden atom, under the learned atom that is nearest to it. */
export function AtomGallery({ snapshot }: { snapshot: TrialSnapshot }) {
  const { truth, matched, recovery } = snapshot;
  const found = recovery.distance.map((distance) => distance < RECOVERED_BELOW);
  return (
    <>
      <div class="atoms">
        {range(truth.rows).map((atom) => (
          <div key={atom} class={found[atom] ? 'found' : undefined}>
            <Waveform shape={rowOf(truth, atom)} line={rowOf(matched, atom)} />
            {found[atom] && <Check />}
          </div>
        ))}
      </div>
      <p class="tally">
        <b>{found.filter(Boolean).length}</b> of {truth.rows} atoms found at epoch {snapshot.epoch}
      </p>
    </>
  );
}
