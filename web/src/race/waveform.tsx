import type { Matrix } from 'atomsmith';
import { area, curveMonotoneX } from 'd3';

export const rowOf = ({ data, cols }: Matrix, row: number) =>
  data.subarray(row * cols, (row + 1) * cols);

type Values = ArrayLike<number> & Iterable<number>;

interface Props {
  /** Drawn as a grey shape. */
  shape?: Values;
  /** Drawn as a line over it. */
  line?: Values;
  /** The value at the top edge. */
  peak: number;
}

export function Waveform({ shape, line, peak }: Props) {
  const last = ((shape ?? line)?.length ?? 0) - 1;
  const outline = area<number>(
    (_, index) => (100 * index) / last,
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
