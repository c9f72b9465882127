import type { PaperSnapshot } from 'atomsmith';
import { extent } from 'd3';

import { lookOf } from '../charts/learners';
import { LineChart } from '../charts/line-chart';
import { decibels } from '../ui/format';
import { Dictionary } from './dictionary';
import { contenders, type Contender, type Run } from './use-comparison';

/** The passes that the paper gives each learner. The DCT's one score holds for any. */
const epochs: Record<Contender, number> = { dct: 10, ksvd: 10, rls: 2, pure: 2 };

const captions: Record<Contender, string> = {
  dct: 'Fixed cosine waves; no learning.',
  ksvd: 'Learns after each pass.',
  rls: 'Learns after each patch.',
  pure: 'The same, and revisits the past.',
};

function pointsOf(algorithm: Contender, snapshots: PaperSnapshot[]) {
  const points = snapshots.map(({ epoch, psnr = NaN }) => ({ x: epoch, y: psnr }));
  return algorithm === 'dct'
    ? points.flatMap((start) => [start, { ...start, x: epochs.dct }])
    : points;
}

/** Each contender's atoms and PSNR as it learns, all on one scale. */
export function LearningCharts({ runs }: { runs: Partial<Record<Contender, Run>> }) {
  const snapshotsOf = (algorithm: Contender) => runs[algorithm]?.snapshots ?? [];
  const [low = 30, high = 30] = extent(contenders.flatMap(snapshotsOf), (one) => one.psnr);
  return (
    <div class="contenders">
      {contenders.map((algorithm) => {
        const { title } = lookOf(algorithm);
        return (
          <LineChart
            key={algorithm}
            title={title}
            caption={captions[algorithm]}
            series={[{ algorithm, points: pointsOf(algorithm, snapshotsOf(algorithm)) }]}
            x={{
              label: 'Epoch',
              key: 'epoch',
              format: (epoch) => `epoch ${Number(epoch.toFixed(1))}`,
              scale: { domain: [0, epochs[algorithm]] },
            }}
            y={{
              label: 'PSNR (dB)',
              key: 'psnrDb',
              format: decibels,
              scale: { domain: [low - 0.1, high + 0.1], ticks: 3, nice: false },
            }}
          >
            <Dictionary
              label={`The atoms of ${title}`}
              dictionary={snapshotsOf(algorithm).at(-1)?.dictionary}
            />
          </LineChart>
        );
      })}
    </div>
  );
}
