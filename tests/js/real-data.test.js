import { encode, impute, learn } from 'atomsmith';
import { expect, test } from 'vitest';

import { expectRefusal, random } from './support.js';

const matrix = (rows) => ({
  data: Float64Array.from(rows.flat()),
  rows: rows.length,
  cols: rows[0].length,
});
const line = Array.from({ length: 150 }, random(1)).map((x) => [x, 2 * x, 9 - x]);

test('impute fills NaN and masked values', async () => {
  const table = matrix(line);
  table.data[4] = NaN;
  const mask = new Uint8Array(table.data.length);
  mask[30] = 1;
  table.data[30] = 500;
  const { signals, filled } = await impute(table, { mask });
  expect(filled).toBe(2);
  for (const at of [4, 30]) expect(signals.data[at]).toBeCloseTo(line.flat()[at], 1);
});

test('learn reports the error on held-out signals', async () => {
  const { holdoutError } = await learn(matrix(line), { atoms: 4, sparsity: 2, holdout: 0.2 });
  expect(holdoutError).toBeLessThan(1e-6);
});

test('encode lists the signals that miss the bound', async () => {
  const { unmet } = await encode(
    matrix([
      [1, 0],
      [1, 1],
    ]),
    matrix([[1, 0]]),
    { maxResidual: 0.5 },
  );
  expect([...unmet]).toEqual([1]);
});

test('a detached buffer is refused by name', async () => {
  const signals = matrix(line);
  structuredClone(signals.data, { transfer: [signals.data.buffer] });
  await expectRefusal(encode(signals, matrix(line), { sparsity: 1 }), 'signals', 'detached');
});
