import type { Matrix } from 'atomsmith';
import { area, curveMonotoneX, max } from 'd3';

export const rowOf = ({ data, cols }: Matrix, row: number) =>
  data.subarray(row * cols, (row + 1) * cols);

type Values = ArrayLike<number> & Iterable<number>;

interface Props {
  /** Drawn as a grey shape. */
  shape?: Values;
  /** Drawn as a line over it. */
  line?: Values;
}

export function Waveform({ shape, line }: Props) {
  const values = shape ?? line ?? [];
  const peak = max(values, Math.abs) ?? 1;
  const outline = area<number>(
    (_, index) => (100 * index) / (values.length - 1),
    25,
    (value) => 25 - (25 * value) / peak,
  ).curve(curveMonotoneX);
  return (
    <svg class="waveform" viewBox="0 0 100 50" aria-hidden="true">
      {shape && <path class="shape" d={outline(shape) ?? ''} />}
      {line && <path class="line" d={outline.lineY1()(line) ?? ''} />}
    </svg>
  );
}
