// Sizes and addresses have 32 bits in WebAssembly.

import { readFile } from 'node:fs/promises';

import * as atomsmith from 'atomsmith';
import { afterEach, expect, test } from 'vitest';

import { expectRefusal, matrix, picture } from './support.js';

const { denoise, encode, findBlocks, learn, OutOfMemoryError, reconstruct } = atomsmith;

const zeros = (rows, cols, Type = Float32Array) => ({ data: new Type(rows * cols), rows, cols });
const emptyCodes = (rows, cols) => ({
  indptr: new Int32Array(rows + 1),
  indices: Int32Array.of(),
  values: Float64Array.of(),
  rows,
  cols,
});
const one = { sparsity: 1 };

afterEach(async () => {
  expect((await encode(matrix([[6]]), matrix([[2]]), one)).values).toEqual(Float64Array.of(3));
});

// 4 GB, which is 0 in 32 bits; just under that; and more values than 32 bits can count.
test.each([2 ** 17, 2 ** 17 - 1, 2 ** 20 + 1])('too little memory for %i signals', async (rows) => {
  const atom = { data: new Float64Array(4096).fill(1), rows: 1, cols: 4096 };
  await expect(reconstruct(emptyCodes(rows, 1), atom)).rejects.toThrow(OutOfMemoryError);
});

test.each([2 ** 19, 2 ** 20 - 1])('%i signals of 4 kB are refused without a copy', async (rows) => {
  const before = process.memoryUsage.rss();
  await expect(encode(zeros(rows, 1024), zeros(1, 1024), one)).rejects.toThrow(OutOfMemoryError);
  expect(process.memoryUsage.rss() - before).toBeLessThan(1e9);
});

test('an array of over 2 GB is refused inside the core too', async () => {
  // Its K × K matrix is a std::vector, whose size would come out negative.
  const options = { atoms: 16384, algorithm: 'rls', epochs: 1 };
  await expect(learn(matrix([[1, 2]]), options)).rejects.toThrow(OutOfMemoryError);
});

test('the longest signals, and the most atoms, are coded', async () => {
  for (const dictionary of [zeros(2, 65536), zeros(65536, 2)]) {
    const signal = zeros(1, dictionary.cols);
    dictionary.data.fill(2, -1);
    signal.data.fill(6, -1);
    const { indices, values } = await encode(signal, dictionary, one);
    expect([...indices, ...values]).toEqual([dictionary.rows - 1, 3]);
  }
});

test.each([
  ['dictionary', '65536 values', () => encode(zeros(1, 65537), zeros(1, 65537), one)],
  ['dictionary', '65536 atoms', () => encode(zeros(1, 2), zeros(65537, 2), one)],
  ['atoms', '16384', () => learn(zeros(1, 2), { atoms: 16385 })],
  ['atoms', 'at most 4096', () => learn(zeros(1, 65536), { atoms: 16384 })],
  ['atoms', '16384', () => findBlocks(emptyCodes(1, 65536), { blockSize: 2 })],
  ['atoms', 'to 4096', () => atomsmith.overcompleteDct(65536, 65536)],
  ['signals', 'to 65536', () => atomsmith.makeProblem({ length: 4096, signals: 2 ** 20 })],
  ['signals.rows', 'is 4294967297', () => learn({ ...zeros(1, 1), rows: 2 ** 32 + 1 })],
  ['signals.data', '65536 × 65536', () => learn({ ...zeros(0, 65536), rows: 65536 })],
  ['image.data', '65536 × 65536', () => denoise({ ...zeros(0, 0), width: 65536, height: 65536 })],
  [
    'image',
    '16385×16384',
    () => denoise({ data: new Uint8Array(16385 * 16384), width: 16385, height: 16384 }),
  ],
  ['codes', '8 values in indptr', () => reconstruct({ ...emptyCodes(3, 1), rows: 7 }, zeros(1, 1))],
])('%s past a limit: %s', (argument, message, call) => expectRefusal(call(), argument, message));

/** The package's own module, with all of its heap below 2 GB taken. No page of it is touched. */
async function coreAbove2GB() {
  const folder = new URL('../../build/package/workers/', import.meta.url);
  const { default: createCore } = await import(new URL('node-core.js', folder).href);
  const bytes = await readFile(new URL('node-core.wasm', folder));
  let malloc;
  const instantiateWasm = async (imports, receive) => {
    const { instance, module } = await WebAssembly.instantiate(bytes, imports);
    ({ malloc } = instance.exports);
    receive(instance, module);
  };
  const core = await createCore({ cores: 2, instantiateWasm });
  // An address of 2 GB or more comes back negative.
  malloc(2 ** 31);
  while (malloc(1) > 0);
  expect(malloc(1)).toBeLessThan(0);
  return (name, inputs, options) =>
    core[name]({ inputs, options, threaded: true }, { progress: () => true });
}

test('addresses above 2 GB change no bit', async () => {
  const run = await coreAbove2GB();
  const { signals, dictionary } = await atomsmith.makeProblem({ signals: 6000 });
  const image = picture(Uint8Array, 96, 80, 3, (x, y, c) => (x * x + 7 * y * c) % 200);
  const mask = picture(Uint8Array, 96, 80, 1, (x, y) => x === y);
  const jobs = [
    ...['omp', 'ormp', 'lasso'].map((coder) => [
      'encode',
      { signals, dictionary },
      { coder, sparsity: 3 },
    ]),
    ...['auto', 'ksvd', 'pure'].map((algorithm) => [
      'learn',
      { signals },
      { algorithm, epochs: 1 },
    ]),
    ['denoise', { image }, {}],
  ];
  for (const [name, inputs, options] of jobs) {
    const expected = await atomsmith[name](...Object.values(inputs), options);
    expect(run(name, inputs, options).result).toEqual(expected);
  }
  const { image: mended } = await atomsmith.inpaint(image, mask);
  expect(run('inpaint', { image, mask }, {}).result).toEqual(mended);
  expect(run('learn', { signals }, { algorithm: 'é' }).message).toContain("but is 'é'");
});
