import type { RaceCurve } from 'atomsmith';

import { DataTable } from '../ui/data-table';
import { duration, percent } from '../ui/format';
import type { ChartProps } from './race-charts';

/** Seconds for one epoch, from Table 1 of the PURE paper. */
const published: Record<string, number> = {
  mod: 0.1201,
  ksvd: 0.2689,
  rls: 0.1692,
  'mod-cu': 18.0019,
  pure: 0.6113,
};

export function TimingTable({ race, curves }: ChartProps) {
  const rows = race.algorithms.map((algorithm): Partial<RaceCurve> & { algorithm: string } => ({
    algorithm,
    ...curves.find((curve) => curve.algorithm === algorithm),
  }));
  return (
    <DataTable
      title="Time per epoch"
      caption="The first epoch, on one core, as a mean over the trials. The paper’s times are for its own settings, program and computer, so compare the proportions."
      rows={rows}
      columns={[
        {
          title: 'In this browser',
          key: 'seconds',
          value: (row) => row.seconds?.[0],
          format: duration,
        },
        {
          title: 'In the paper',
          key: 'paperSeconds',
          value: (row) => published[row.algorithm],
          format: duration,
        },
        {
          title: 'Atoms recovered',
          key: 'recoveredPercent',
          value: (row) => row.recovered?.[0],
          format: percent,
        },
      ]}
    />
  );
}
