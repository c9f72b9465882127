import { getEventListeners } from 'node:events';
import { availableParallelism } from 'node:os';

import {
  addNoise,
  denoise,
  encode,
  inpaint,
  learn,
  makeProblem,
  memoryUsage,
  runRace,
} from 'atomsmith';
import { describe, expect, test } from 'vitest';

import { picture, sliceRows } from './support.js';

const { signals, dictionary } = await makeProblem({ length: 64, atoms: 128, signals: 6000 });
const small = sliceRows(signals, 0, 200);
const code = (options) => encode(small, dictionary, { sparsity: 3, ...options });
const expected = await code();
const noisy = await addNoise(picture(Float32Array, 200, 160, 1, (x, y) => (x ^ y) & 0xe0));
const endless = (control) => runRace({ trials: 100_000, ...control });

test('the heap stays flat over 1,000 calls, some of which throw', async () => {
  const before = { heap: memoryUsage(), codes: structuredClone(expected) };
  const poisoned = { ...small, data: small.data.with(-1, NaN) };
  for (let call = 0; call < 1000; call++) {
    if (call % 3) await code();
    else await expect(encode(poisoned, dictionary, { sparsity: 3 })).rejects.toThrow('finite');
  }
  // Each call moves 170 kB in, so a leak of any array would show many times over.
  expect(before.heap).toBeGreaterThan(0);
  expect(memoryUsage()).toBe(before.heap);
  expect(expected).toEqual(before.codes);
  expect(await code()).toEqual(expected);
});

test('calls of one size reuse memory, but never mix their data', async () => {
  const halves = [sliceRows(signals, 0, 3000), sliceRows(signals, 3000, 6000)];
  const codeHalf = (half) => encode(half, dictionary, { sparsity: 2 });
  const { values } = await codeHalf(signals);
  const valuesOf = async (calls) =>
    (await Promise.all(calls)).flatMap((codes) => [...codes.values]);
  const inTurn = [await codeHalf(halves[0]), await codeHalf(halves[1])];
  expect(await valuesOf(halves.map(codeHalf))).toEqual([...values]);
  expect(await valuesOf(inTurn)).toEqual([...values]);
});

test('threads change no bit', async () => {
  const jobs = [
    (threads) => encode(signals, dictionary, { sparsity: 8, threads }),
    (threads) => learn(signals, { atoms: 96, sparsity: 3, epochs: 2, threads }),
    (threads) => denoise(noisy, { threads }),
  ];
  for (const job of jobs) expect(await job(0)).toEqual(await job(1));
});

test('many calls at once are each right', async () => {
  const sparsities = Array.from({ length: 4 * availableParallelism() }, (_, i) => 1 + (i % 8));
  const together = await Promise.all(sparsities.map((sparsity) => code({ sparsity })));
  for (const [i, sparsity] of sparsities.entries()) {
    expect(together[i]).toEqual(await code({ sparsity }));
  }
});

test('a long call holds up neither the event loop nor a short call', async () => {
  const controller = new AbortController();
  const long = endless({ signal: controller.signal });
  await new Promise((resolve) => setTimeout(resolve, 10));
  expect(await code()).toEqual(expected);
  controller.abort();
  await expect(long).rejects.toBe(controller.signal.reason);
});

describe('progress', () => {
  test('rises to 1 and tells of every epoch', async () => {
    const reports = [];
    const onProgress = (progress) => reports.push(progress);
    const { history } = await learn(small, { algorithm: 'mod', epochs: 5, onProgress });
    const fractions = reports.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
    expect(reports.filter(({ epoch }) => epoch).map(({ error }) => error)).toEqual(
      history.map(({ error }) => error),
    );
  });

  test('ends the call if it throws', async () => {
    const mistake = new TypeError('in the callback');
    const onProgress = () => {
      throw mistake;
    };
    await expect(endless({ onProgress })).rejects.toBe(mistake);
  });
});

describe('an abort', () => {
  const scratch = Uint8Array.from(noisy.data, (_, i) => i % 5 === 0);

  test.each([
    ['encode', (control) => encode(signals, dictionary, { sparsity: 30, ...control })],
    ['learn', (control) => learn(signals, { epochs: 1e6, ...control })],
    ['denoise', (control) => denoise(noisy, { preset: 'best', ...control })],
    ['inpaint', (control) => inpaint(noisy, scratch, control)],
  ])('stops %s, which then reports no more', async (_, start) => {
    const controller = new AbortController();
    let reports = 0;
    const onProgress = () => controller.abort(`after report ${++reports}`);
    await expect(start({ signal: controller.signal, onProgress })).rejects.toBe('after report 1');
    expect(await code()).toEqual(expected);
    expect(reports).toBe(1);
  });

  test('frees every worker, and drops the calls that were waiting', async () => {
    const controllers = Array.from(
      { length: 3 * availableParallelism() },
      () => new AbortController(),
    );
    const calls = controllers.map(({ signal }) => endless({ signal, threads: 1 }));
    const last = code();
    for (const controller of controllers) controller.abort();
    for (const { status } of await Promise.allSettled(calls)) expect(status).toBe('rejected');
    expect(await last).toEqual(expected);
  });

  test('that came earlier stops the call from starting', async () => {
    await expect(code({ signal: AbortSignal.abort('early') })).rejects.toBe('early');
  });

  test('that never comes leaves no listener behind', async () => {
    const { signal } = new AbortController();
    await code({ signal });
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });
});
