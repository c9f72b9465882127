// Pins the quality that the fitted tables give, on sample pictures that no fit has seen.

import path from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';

import { random, rmse } from './data.js';
import { root, test } from './workspace.js';

async function sample(name) {
  const file = sharp(path.join(root, 'web/public/samples', `${name}.png`));
  const grey = (await file.metadata()).channels < 3;
  const { data, info } = await file
    .extract({ left: 120, top: 20, width: 256, height: 256 })
    .toColourspace(grey ? 'b-w' : 'srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: info.channels };
  const picture = (values) =>
    sharp(Uint8ClampedArray.from(values), { raw }).toColourspace(grey ? 'b-w' : 'srgb');
  return { values: [...data], raw, picture };
}

const pictures = await Promise.all(['camera', 'brick', 'chelsea', 'coffee'].map(sample));

/** Each gives the bytes of a file. */
const noises = {
  white({ values, picture }, { normal }) {
    return picture(values.map((value) => value + 20 * normal())).png();
  },
  /** Stronger in the light, spread over neighbouring pixels, and then compressed. */
  camera({ values, picture, raw }, { normal }) {
    const [right, below] = [raw.channels, raw.channels * raw.width];
    const white = Array.from({ length: values.length + right + below }, normal);
    const spread = (i) => white[i] + white[i + right] + white[i + below] + white[i + right + below];
    const noisy = values.map((value, i) => value + 0.4 * Math.sqrt(value + 20) * spread(i));
    return picture(noisy).jpeg({ quality: 90 });
  },
  none: ({ values, picture }) => picture(values).png(),
};

async function meanPsnr(cli, noise, flags) {
  let sum = 0;
  for (const [seed, each] of pictures.entries()) {
    const name = noise === 'camera' ? 'in.jpg' : 'in.png';
    cli.write(name, await noises[noise](each, random(seed + 1)).toBuffer());
    cli.run(`denoise ${name} -o out.npy ${flags}`);
    sum += 20 * Math.log10(255 / Math.max(rmse(cli.load('out.npy').values, each.values), 0.25));
  }
  return sum / pictures.length;
}

test.for([
  ['white', 'fast', 33.21],
  ['white', 'balanced', 33.92],
  ['white', 'best', 34.09],
  ['camera', 'fast', 34.29],
  ['camera', 'balanced', 34.61],
  ['camera', 'best', 34.84],
])('%s noise, %s: %d dB', async ([noise, preset, decibels], { cli }) => {
  expect(await meanPsnr(cli, noise, `--preset ${preset}`)).toBeCloseTo(decibels, 1);
});

test('clean pictures stay as they are', async ({ cli }) => {
  expect(await meanPsnr(cli, 'none', '')).toBeGreaterThan(50);
});

test('inpainting half of the pixels', async ({ cli }) => {
  const { values, picture, raw } = pictures[2];
  const { uniform } = random(1);
  const row = () => Array.from({ length: raw.width }, () => Number(uniform() < 0.5));
  cli.save('mask.npy', Array.from({ length: raw.height }, row), '|u1');
  cli.write('in.png', await picture(values).png().toBuffer());
  cli.run('inpaint in.png --mask mask.npy -o out.npy');
  expect(20 * Math.log10(255 / rmse(cli.load('out.npy').values, values))).toBeCloseTo(34.11, 1);
});
