import { bisectCenter, least, sort } from 'd3';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

import { Card } from '../ui/card';
import { CsvButton } from '../ui/download';
import { orDash } from '../ui/format';
import { useSize } from '../ui/use-size';
import { LearnerName } from './learners';
import { plotLines, type Axis, type Point, type Series } from './plot';

interface Props {
  title: string;
  caption?: string;
  series: Series[];
  x: Axis;
  y: Axis;
  /** Goes before the plot. */
  children?: ComponentChildren;
}

function csvRows({ series, x, y }: Props): object[] {
  return series.flatMap(({ algorithm, points, scatter = [] }) =>
    points.map((point) => ({
      algorithm,
      [x.key]: point.x,
      [y.key]: point.y,
      ...(point.deviation !== undefined && { deviation: point.deviation }),
      ...Object.fromEntries(
        scatter.filter((dot) => dot.x === point.x).map((dot, i) => [`group${i + 1}`, dot.y]),
      ),
    })),
  );
}

/** Curves whose legend shows their values: under the pointer, or else at their ends. */
export function LineChart(props: Props) {
  const { title, caption, series, x, y, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const [cursor, setCursor] = useState<number>();

  const stops = sort(new Set(series.flatMap(({ points }) => points.map((point) => point.x))));
  const stop = cursor === undefined ? stops.length - 1 : bisectCenter(stops, cursor);
  const at = stops[stop];
  const readings = series.map(({ algorithm, points }) => ({
    algorithm,
    point: least(points, (point: Point) => Math.abs(point.x - (at ?? 0))),
  }));

  // Callers build their series at each render, but a plot is worth drawing only when they differ.
  const contents = JSON.stringify([series, x, y, cursor === undefined || at]);
  const plot = useMemo(() => {
    if (size.width === 0) return;
    const marked = readings.flatMap(({ algorithm, point }) =>
      point ? { algorithm, ...point } : [],
    );
    return plotLines({ series, x, y, marked, ruleAt: cursor === undefined ? cursor : at }, size);
  }, [contents, size]);

  useEffect(() => {
    if (!plot) return;
    plot.ariaHidden = 'true';
    frame.current?.replaceChildren(plot);
  }, [plot]);

  const follow = (event: PointerEvent) =>
    setCursor(Number(plot?.scale('x')?.invert?.(event.offsetX)));
  const walk = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) setCursor(stops[stop + step] ?? at);
  };

  return (
    <Card
      title={title}
      caption={caption}
      action={<CsvButton title={title} rows={csvRows(props)} />}
    >
      {children}
      <div
        ref={frame}
        class="plot"
        role="img"
        tabIndex={0}
        aria-label={`${y.label} against ${x.label}. The left and right keys read the values.`}
        onPointerDown={follow}
        onPointerMove={follow}
        onPointerLeave={(event) => event.pointerType === 'mouse' && setCursor(undefined)}
        onBlur={() => setCursor(undefined)}
        onKeyDown={walk}
      />
      <div class="legend" aria-live={cursor === undefined ? 'off' : 'polite'}>
        <p>{at === undefined ? 'No results yet' : `At ${x.format(at)}`}</p>
        <dl>
          {readings.map(({ algorithm, point }) => (
            <div key={algorithm}>
              <dt>
                <LearnerName algorithm={algorithm} />
              </dt>
              <dd>
                {orDash(point?.y, y.format)}
                {point?.deviation !== undefined && <small> ±{y.format(point.deviation)}</small>}
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </Card>
  );
}
