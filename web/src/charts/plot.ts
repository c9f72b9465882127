import * as Plot from '@observablehq/plot';

import type { Size } from '../ui/use-size';
import { lookOf } from './learners';

export interface Point {
  x: number;
  y: number;
  /** The standard deviation of y, drawn as a band. */
  deviation?: number;
}

export interface Series {
  algorithm: string;
  points: Point[];
  /** Loose dots around the line. */
  scatter?: Point[];
}

export interface Axis {
  /** With the unit. */
  label: string;
  /** The column's name in the CSV file. */
  key: string;
  format: (value: number) => string;
  scale?: Plot.ScaleOptions;
}

function band({ algorithm, points }: Series): Plot.Markish {
  return Plot.areaY(points, {
    x: 'x',
    y1: ({ y, deviation = 0 }: Point) => y - deviation,
    y2: ({ y, deviation = 0 }: Point) => y + deviation,
    fill: lookOf(algorithm).colour,
    fillOpacity: 0.11,
    clip: true,
  });
}

function line({ algorithm, points, scatter = [] }: Series, offset: number): Plot.Markish {
  const { colour, dashes } = lookOf(algorithm);
  return [
    Plot.dot(scatter, { x: 'x', y: 'y', dx: offset, r: 2.5, stroke: colour, strokeWidth: 1.2 }),
    Plot.line(points, { x: 'x', y: 'y', stroke: colour, strokeWidth: 2, strokeDasharray: dashes }),
  ];
}

export interface Drawing {
  series: Series[];
  x: Axis;
  y: Axis;
  /** The point of each series whose value the legend shows. */
  marked: (Point & { algorithm: string })[];
  ruleAt?: number;
}

export function plotLines({ series, x, y, marked, ruleAt }: Drawing, { width, height }: Size) {
  const axis = { tickSize: 0, tickPadding: 7, labelArrow: false };
  return Plot.plot({
    width,
    height,
    marginTop: 28,
    marginRight: 14,
    marginBottom: 40,
    marginLeft: 40,
    style: { fontFamily: 'inherit', fontSize: '11.5px' },
    x: { ...axis, label: x.label, labelAnchor: 'center', ticks: width / 70, ...x.scale },
    y: { ...axis, label: y.label, grid: true, ticks: 5, nice: true, ...y.scale },
    marks: [
      Plot.frame({ anchor: 'bottom', strokeOpacity: 0.4 }),
      series.map(band),
      Plot.ruleX(ruleAt === undefined ? [] : [ruleAt], { strokeOpacity: 0.5 }),
      series.map((one, index) => line(one, 6 * (index - (series.length - 1) / 2))),
      marked.map((point) =>
        Plot.dot([point], {
          x: 'x',
          y: 'y',
          r: 4,
          fill: lookOf(point.algorithm).colour,
          stroke: 'var(--surface)',
        }),
      ),
    ],
  });
}
