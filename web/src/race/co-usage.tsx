import type { TrialSnapshot } from 'atomsmith';
import { cross, groups, max, range, sort } from 'd3';
import type { ComponentChildren } from 'preact';

import { Raster } from '../ui/raster';

interface HeatMapProps {
  snapshot: TrialSnapshot;
  /** The atoms, from the first row to the last. */
  order: number[];
  caption: string;
  children?: ComponentChildren;
}

/** Black with the counts as opacity, which the dark theme inverts. */
function shade({ coUsage: { data, cols } }: TrialSnapshot, order: number[]): ImageData {
  const pairs = cross(order, order);
  const countOf = ([row, column]: [number, number]) => data[row * cols + column] ?? 0;
  const most =
    max(
      pairs.filter(([row, column]) => row !== column),
      countOf,
    ) ?? 1;
  const image = new ImageData(cols, cols);
  pairs.forEach((pair, at) => (image.data[4 * at + 3] = (255 * countOf(pair)) / most));
  return image;
}

function HeatMap({ snapshot, order, caption, children }: HeatMapProps) {
  return (
    <figure>
      <div class="heat-map">
        <Raster image={shade(snapshot, order)} label={`Co-usage matrix: ${caption}`} />
        <svg viewBox={`0 0 ${order.length} ${order.length}`} aria-hidden="true">
          {children}
        </svg>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** How often each pair of atoms serves the same signal, before and after sorting by block. */
export function CoUsage({ snapshot }: { snapshot: TrialSnapshot }) {
  const { blocks, recovery } = snapshot;
  const atoms = range(blocks.length);
  const found = recovery.found.map((hidden) => recovery.nearest[hidden]);
  // A block that has been found takes the hidden block's turn, and so keeps its place in the queue.
  const turnOf = (block = 0) =>
    found.includes(block) ? found.indexOf(block) : found.length + block;
  const order = sort(atoms, (atom) => turnOf(blocks[atom]));
  return (
    <>
      <div class="co-usage">
        <HeatMap snapshot={snapshot} order={atoms} caption="Atoms as the learner stores them" />
        <HeatMap
          snapshot={snapshot}
          order={order}
          caption="Sorted by block; found blocks in colour"
        >
          {groups(atoms, (place) => blocks[order[place] ?? 0] ?? 0).map(([block, places]) => (
            <rect
              key={block}
              class={found.includes(block) ? 'found' : undefined}
              x={places[0]}
              y={places[0]}
              width={places.length}
              height={places.length}
            />
          ))}
        </HeatMap>
      </div>
      <p class="tally">
        <b>{found.length}</b> of {recovery.nearest.length} blocks found at epoch {snapshot.epoch}
      </p>
    </>
  );
}
