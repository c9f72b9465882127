import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

import { titleOf } from './results.ts';
import type { Results } from './results.ts';

/** Denoising quality against time, as an SVG file. */
export function drawChart({ measurements, standard }: Results): string {
  const points = measurements
    .filter(({ job }) => /^denoise\/\w+\/grey-set/.test(job))
    .map(({ job, runner, seconds, quality }) => {
      const ours = runner === 'native';
      const label = ours ? `atomsmith ${job.split('/')[1] ?? ''}` : titleOf(runner);
      return { label, seconds, quality, colour: ours ? '#0072b2' : '#b35000', ours };
    });
  const ticks = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
  const place = { x: 'seconds', y: 'quality' };
  const labels = { ...place, text: 'label', fill: 'colour', stroke: 'white' };
  const chart = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: 720,
    height: 420,
    margin: 50,
    inset: 24,
    insetLeft: 100,
    insetRight: 100,
    grid: true,
    style: { background: 'white', color: '#222', fontSize: '12px' },
    ariaLabel: 'Denoising quality against time',
    x: { type: 'log', label: 'Seconds for 512×512 pixels, one thread', tickFormat: '~g', ticks },
    y: {
      nice: true,
      label: `Mean PSNR in dB at σ = 20: ${standard ? 'Lena, Barbara, Boats' : 'the samples'}`,
    },
    marks: [
      Plot.dot(points, { ...place, fill: 'colour', r: 5 }),
      Plot.text(points, { ...labels, filter: 'ours', textAnchor: 'end', dx: -8, dy: -6 }),
      Plot.text(
        points.filter(({ ours }) => !ours),
        { ...labels, textAnchor: 'start', dx: 8, dy: 6 },
      ),
    ],
  });
  chart.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${chart.outerHTML}\n`;
}
