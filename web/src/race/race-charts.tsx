import type { RaceCurve } from 'atomsmith';
import { extent, range } from 'd3';

import { LineChart } from '../charts/line-chart';
import type { Axis, Series } from '../charts/plot';
import { duration, percent } from '../ui/format';
import type { Race, RaceValues } from './settings';

export interface ChartProps {
  race: Race;
  curves: RaceCurve[];
  /** How much of the curves to show. */
  epoch: number;
  /** What is being recovered. */
  noun: 'Atoms' | 'Blocks';
  axis: RaceValues['axis'];
}

type Measure = 'recovered' | 'error';

/** The browser's clock is too coarse to tell times below this from zero. */
const LEAST_MS = 0.01;

const inMs = (seconds = 0) => Math.max(1000 * seconds, LEAST_MS);

const recoveredAxis = (noun: string): Axis => ({
  label: `${noun} recovered (%)`,
  key: 'recoveredPercent',
  format: percent,
  scale: { domain: [0, 100] },
});

function progressAxis({ race, curves, axis }: ChartProps): Axis {
  if (axis === 'epoch') {
    const scale = { domain: [0, race.epochs], ticks: Math.min(race.epochs, 6), tickFormat: 'd' };
    return { label: 'Epoch', key: 'epoch', format: (epoch) => `epoch ${epoch}`, scale };
  }
  const [first = 1e-3, last = 1] = extent(curves.flatMap((curve) => curve.seconds));
  return {
    label: 'Learning time (ms, log scale)',
    key: 'milliseconds',
    format: (ms) => duration(ms / 1000),
    scale: { type: 'log', domain: [inMs(first), inMs(last)], tickFormat: ',~g' },
  };
}

function pointAt(curve: RaceCurve, measure: Measure, index: number) {
  return { y: curve[measure][index] ?? NaN, deviation: curve[`${measure}Deviation`][index] };
}

function progressSeries(props: ChartProps, measure: Measure, snrDb?: number): Series[] {
  return props.race.algorithms.map((algorithm) => {
    const curve = props.curves.find((one) => one.algorithm === algorithm && one.snrDb === snrDb);
    const xAt = (index: number) =>
      props.axis === 'epoch' ? index + 1 : inMs(curve?.seconds[index]);
    const points = range(props.epoch).flatMap((index) =>
      curve ? { x: xAt(index), ...pointAt(curve, measure, index) } : [],
    );
    return { algorithm, points };
  });
}

/** Recovery and error as the learning goes on. */
export function RaceCharts(props: ChartProps) {
  const [snrDb] = props.race.snrDb;
  const x = progressAxis(props);
  const [, largest = 1] = extent(props.curves.flatMap((curve) => curve.error));
  return (
    <div class="cards">
      <LineChart
        title={`${props.noun} recovered`}
        caption="Mean over the trials, ± one standard deviation. Higher is better."
        series={progressSeries(props, 'recovered', snrDb)}
        x={x}
        y={recoveredAxis(props.noun)}
      />
      <LineChart
        title="Error"
        caption="What the sparse codes leave unexplained. Lower is better."
        series={progressSeries(props, 'error', snrDb)}
        x={x}
        y={{
          label: 'RMS error per value',
          key: 'error',
          format: (error) => error.toFixed(3),
          scale: { domain: [0, largest] },
        }}
      />
    </div>
  );
}

/** The paper's Figure 2. */
export function ConvergenceCharts(props: ChartProps) {
  return (
    <div class="cards">
      {props.race.snrDb.map((snrDb) => (
        <LineChart
          key={snrDb}
          title={`Convergence at ${snrDb} dB`}
          series={progressSeries(props, 'recovered', snrDb)}
          x={progressAxis(props)}
          y={recoveredAxis(props.noun)}
        />
      ))}
    </div>
  );
}

/** The paper's Figure 1. */
export function SnrChart({ race, curves, epoch, noun }: ChartProps) {
  const series = race.algorithms.map((algorithm) => {
    const own = curves.filter((curve) => curve.algorithm === algorithm && epoch > 0);
    const groups = own.flatMap((curve) => curve.groups.map((y) => ({ x: curve.snrDb, y })));
    return {
      algorithm,
      points: own.map((curve) => ({ x: curve.snrDb, y: curve.recovered[epoch - 1] ?? NaN })),
      scatter: epoch === race.epochs ? groups : [],
    };
  });
  return (
    <div class="tall">
      <LineChart
        title={`${noun} recovered against noise`}
        caption="Lines are means over all trials. After the last epoch, rings show each fifth of the trials, from the worst to the best."
        series={series}
        x={{
          label: 'Signal-to-noise ratio (dB)',
          key: 'snrDb',
          format: (snrDb) => `${snrDb} dB`,
          scale: { domain: extent(race.snrDb), ticks: race.snrDb, inset: 24 },
        }}
        y={recoveredAxis(noun)}
      />
    </div>
  );
}
