import {
  addNoise,
  addNoiseClamped,
  denoise,
  explainPatch,
  inpaint,
  psnr,
  runPaperDenoising,
  toGrey,
} from 'atomsmith';
import { describe, expect, test } from 'vitest';

import { converted, expectRefusal, picture, random, rmsDifference } from './support.js';

const waves = (x, y, channel) => 128 + 60 * Math.sin(x / 3 + channel) * Math.cos(y / 5);
const clean = picture(Float32Array, 96, 80, 1, waves);
const noisy = await addNoise(clean, { sigma: 20 });
const channelOf = ({ data, channels }, channel) => data.filter((_, i) => i % channels === channel);

describe('denoise', () => {
  test.each(['fast', 'balanced', 'best', 'paper'])('%s removes most noise', async (preset) => {
    const { image, sigma } = await denoise(noisy, { preset, peak: 255 });
    expect(Math.abs(sigma - 20)).toBeLessThan(2);
    expect(rmsDifference(image.data, clean.data)).toBeLessThan(8);
  });

  test.each([
    [Uint8Array, 1],
    [Uint8ClampedArray, 1],
    [Uint16Array, 200],
    [Float32Array, 1 / 255],
    [Float64Array, 1e6],
  ])('keeps the type, the scale and the alpha: %#', async (Type, scale) => {
    const next = random(2);
    const sample = (x, y, c) =>
      scale * (c === 3 ? 255 * next() : waves(x, y, c) + 60 * next() - 30);
    const input = picture(Type, 48, 40, 4, sample);
    const { image } = await denoise({ ...input, channels: undefined });
    expect(image).toEqual({ ...input, data: expect.any(Type) });
    expect(channelOf(image, 3)).toEqual(channelOf(input, 3));
    const truth = picture(Float64Array, 48, 40, 1, (x, y) => scale * waves(x, y, 1));
    expect(rmsDifference(channelOf(image, 1), truth.data) / scale).toBeLessThan(8);
  });

  test('treats grey in RGBA as the grey picture', async () => {
    const grey = converted(noisy, Uint8ClampedArray);
    const sample = (x, y, channel) => (channel === 3 ? 255 : grey.data[y * grey.width + x]);
    const { image } = await denoise(picture(Uint8ClampedArray, 96, 80, 4, sample));
    const expected = (await denoise(grey)).image.data;
    for (const channel of [0, 1, 2]) expect(channelOf(image, channel)).toEqual(expected);
  });

  test.each([
    [1, 1],
    [5, 300],
    [9, 9],
  ])('covers a %i × %i picture', async (width, height) => {
    const next = random(3);
    const input = picture(Float32Array, width, height, 1, () => 100 + 20 * next());
    const { image } = await denoise(input, { sigma: 6 });
    expect(image).toMatchObject({ width, height, channels: 1 });
    expect(image.data.every((value) => value > 95 && value < 125)).toBe(true);
  });

  test('leaves a constant picture, or any with sigma 0, unchanged', async () => {
    const flat = picture(Uint16Array, 20, 20, 3, () => 777);
    expect((await denoise(flat)).image).toEqual(flat);
    expect((await denoise(noisy, { sigma: 0 })).image).toEqual(noisy);
  });

  test('clamps and never wraps a noisy step', async () => {
    const step = picture(Uint8Array, 64, 64, 1, (x) => (x < 32 ? 0 : 255));
    const input = await addNoiseClamped(step);
    const { image } = await denoise(input, { sigma: 20 });
    expect(image.data.every((value, i) => Math.abs(value - step.data[i]) < 64)).toBe(true);
  });

  test('leaves NaN and no-data as they are', async () => {
    const data = noisy.data.with(500, NaN).with(900, -9999);
    const { image } = await denoise({ ...noisy, data }, { noData: -9999 });
    expect([image.data[500], image.data[900]]).toEqual([NaN, -9999]);
    const mended = image.data.with(500, clean.data[500]).with(900, clean.data[900]);
    expect(rmsDifference(mended, clean.data)).toBeLessThan(8);
  });

  test('returns floats when asked, and asks for them where rounding loses the flux', async () => {
    const next = random(5);
    const photons = (rate) => Array.from({ length: 8 }, next).filter((u) => u < rate / 8).length;
    const counts = picture(Uint8ClampedArray, 96, 80, 1, (x) => photons(0.1 + x / 500));
    await expectRefusal(denoise(counts), 'float', 'flux');
    const { image } = await denoise(counts, { float: true });
    expect(image.data).toBeInstanceOf(Float32Array);
    const rates = picture(Float32Array, 96, 80, 1, (x) => 0.1 + x / 500);
    expect(rmsDifference(image.data, rates.data)).toBeLessThan(0.05);
  });

  test('reuses a dictionary', async () => {
    const { dictionary } = await denoise(noisy);
    const { image } = await denoise(await addNoise(clean, { seed: 1 }), { dictionary });
    expect(rmsDifference(image.data, clean.data)).toBeLessThan(8);
  });

  test.each([
    [null, 'image', 'ImageData'],
    [new Blob(['a file']), 'image', 'but is of type Blob'],
    [{ ...noisy, width: 95 }, 'image.data', '95 × 80 × 1'],
    [{ ...noisy, width: 65536, height: 65536 }, 'image.data', '65536 × 65536'],
    [{ ...noisy, channels: 5 }, 'image.channels', '5'],
    [converted(noisy, Int16Array), 'image.data', 'Int16Array'],
    [{ ...noisy, data: noisy.data.with(96 * 7 + 13, Infinity) }, 'image', /13.*7|7.*13/],
  ])('refuses a bad picture: %#', (image, argument, message) =>
    expectRefusal(denoise(image), argument, message),
  );
});

describe('inpaint', () => {
  const next = random(4);
  const mask = picture(Uint8Array, 96, 80, 1, () => next() < 0.5);
  const damaged = { ...clean, data: clean.data.map((value, i) => (mask.data[i] ? NaN : value)) };

  test('fills what is missing and keeps what is known', async () => {
    const { image } = await inpaint(damaged, mask);
    expect(rmsDifference(image.data, clean.data)).toBeLessThan(2);
    expect(image.data.every((value, i) => mask.data[i] || value === clean.data[i])).toBe(true);
    expect(await inpaint(damaged, mask.data)).toEqual({ image });
  });

  test('refuses a mask of another size', async () => {
    await expectRefusal(inpaint(clean, { ...mask, width: 80, height: 96 }), 'mask');
    await expectRefusal(inpaint(undefined, mask.data), 'image');
  });
});

describe('the denoising experiment', () => {
  test('adds and measures noise', async () => {
    expect(rmsDifference(noisy.data, clean.data)).toBeCloseTo(20, 0);
    const brighter = { ...clean, data: clean.data.map((value) => value + 2.55) };
    expect(await psnr(brighter, clean, { peak: 255 })).toBeCloseTo(40, 3);
    const green = { data: Uint8Array.of(0, 100, 0), width: 1, height: 1 };
    expect((await toGrey(green)).data[0]).toBeCloseTo(58.7, 4);
  });

  test('shows the dictionary as it learns, and explains a patch', async () => {
    const snapshots = [];
    const onSnapshot = (snapshot) => snapshots.push(snapshot);
    const run = await runPaperDenoising(noisy, { algorithm: 'ksvd', clean, onSnapshot });
    expect(snapshots.map(({ epoch }) => epoch)).toEqual([...Array(11).keys()]);
    expect(run.psnr).toBeCloseTo(await psnr(run.image, clean, { peak: 255 }), 6);

    const spot = await explainPatch(noisy, run.dictionary, { x: 40, y: 30 });
    const term = (atom, i) => spot.weights[i] * run.dictionary.data[atom * 64];
    const corner = spot.atoms.map(term).reduce((sum, value) => sum + value, spot.mean);
    expect(spot.estimate[0]).toBeCloseTo(corner, 3);
  });
});
