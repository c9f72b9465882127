import { encode, findBlocks, learn, makeProblem, overcompleteDct, reconstruct } from 'atomsmith';
import { describe, expect, test } from 'vitest';

import {
  converted,
  dense,
  dot,
  expectRefusal,
  matrix,
  precisions,
  random,
  rowsOf,
} from './support.js';

const identity = matrix([
  [1, 0],
  [0, 1],
]);

describe.each(precisions)('encode in %s', (_, Type) => {
  const code = async (signal, atoms, options) =>
    dense(await encode(matrix([signal], Type), matrix(atoms), options))[0];
  const near = (values) => values.map((value) => expect.closeTo(value, 5));

  test('gives CSR codes in the precision of the signals', async () => {
    const signals = matrix(
      [
        [0, 2],
        [0, 0],
        [3, 4],
      ],
      Type,
    );
    expect(await encode(signals, identity, { sparsity: 2 })).toStrictEqual({
      unmet: new Int32Array(),
      indptr: Int32Array.of(0, 1, 1, 3),
      indices: Int32Array.of(1, 0, 1),
      values: Type.of(2, 3, 4),
      rows: 3,
      cols: 2,
    });
  });

  test('weighs atoms by direction, and gives coefficients for their lengths', async () => {
    const atoms = [
      [10, 0],
      [0, 1],
    ];
    expect(await code([1, 2], atoms, { sparsity: 1 })).toEqual(near([0, 2]));
    expect(await code([1, 2], atoms, { sparsity: 2 })).toEqual(near([0.1, 2]));
  });

  test('takes the first of two equal atoms', async () => {
    const atoms = [
      [1, 0],
      [1, 0],
      [0, 1],
    ];
    expect(await code([1, 1], atoms, { sparsity: 2 })).toEqual([1, 0, 1]);
    expect(await code([0, 0], atoms, { sparsity: 2 })).toEqual([0, 0, 0]);
  });

  test.each([1, 1e-6, 1e6])('bounds the norm of the residual, at scale %d', async (scale) => {
    const found = await code([scale, 0.3 * scale], rowsOf(identity), { maxResidual: 0.2 * scale });
    expect(found.map((value) => value / scale)).toEqual(near([1, 0.3]));
  });

  test('solves the lasso, which is soft thresholding for orthonormal atoms', async () => {
    expect(await code([3, -2], rowsOf(identity), { l1: 0.5 })).toEqual(near([2.5, -1.5]));
    expect(await code([3, -2], rowsOf(identity), { l1: 1, l2: 1 })).toEqual(near([1, -0.5]));
    const positive = { l1: 1, nonnegative: true };
    expect(await code([3, -2], rowsOf(identity), positive)).toEqual(near([2, 0]));
  });

  test.each([0, 1e9, NaN])('ignores a hidden %d', async (hidden) => {
    const bytes = Uint8Array.of(0, 1);
    for (const mask of [bytes, { data: bytes, rows: 1, cols: 2 }]) {
      expect(await code([1, hidden], [[0.6, 0.8]], { sparsity: 1, mask })).toEqual(near([1 / 0.6]));
    }
  });

  test.each(['omp', 'ormp'])('%s leaves residuals orthogonal to its atoms', async (coder) => {
    const next = random(1);
    for (let seed = 0; seed < 10; seed++) {
      const [length, atoms, count] = [40, 70, 50].map((most) => 4 + Math.floor(most * next()));
      const problem = await makeProblem({ length, atoms, signals: count, snrDb: 5, seed });
      const codes = await encode(converted(problem.signals, Type), problem.dictionary, {
        coder,
        sparsity: 3,
      });
      const estimates = rowsOf(await reconstruct(codes, problem.dictionary));
      const dictionary = rowsOf(problem.dictionary);
      rowsOf(problem.signals).forEach((signal, n) => {
        const residual = signal.map((value, i) => value - estimates[n][i]);
        const used = codes.indices.subarray(codes.indptr[n], codes.indptr[n + 1]);
        expect(used).toHaveLength(3);
        for (const atom of used) expect(dot(residual, dictionary[atom])).toBeCloseTo(0, 3);
      });
    }
  });
});

describe('the arrays of a call', () => {
  const options = { sparsity: 2 };

  test('may be views with an offset, into shared memory too', async () => {
    const expected = await encode(matrix([[3, 4]]), identity, options);
    for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
      const data = new Float64Array(new Memory(80)).fill(NaN).subarray(3, 5);
      data.set([3, 4]);
      expect(await encode({ data, rows: 1, cols: 2 }, identity, options)).toEqual(expected);
    }
  });

  test('stay with the caller, who may reuse them at once', async () => {
    const signals = matrix([[3, 4]]);
    const codes = encode(signals, identity, options);
    signals.data.fill(9);
    expect(dense(await codes)).toEqual([[3, 4]]);
    expect([...signals.data]).toEqual([9, 9]);
  });

  test('may belong to a class with getters and methods', async () => {
    class Row {
      rows = 1;
      print = () => this;
      data = Float64Array.of(3, 4);
      get cols() {
        return this.data.length;
      }
    }
    expect(dense(await encode(new Row(), identity, options))).toEqual([[3, 4]]);
  });

  test('may be empty', async () => {
    const codes = await encode({ data: new Float32Array(), rows: 0, cols: 2 }, identity, options);
    expect([...codes.indptr]).toEqual([0]);
  });
});

describe('a refusal names the argument and the cause', () => {
  test.each([
    [{ sparsity: 2.5 }, 'sparsity', 'must be an integer, but is 2.5'],
    [{ sparsity: NaN }, 'sparsity', 'NaN'],
    [{ sparsity: -1 }, 'sparsity', '-1'],
    [{ sparsity: 2 ** 32 + 1 }, 'sparsity', '4294967297'],
    [{ sparsity: '1' }, 'sparsity', "but is '1'"],
    [{ sparsity: 1n }, 'sparsity', 'bigint'],
    [{ sparsty: 1 }, 'sparsty', /is not an option.*sparsity/],
    [{ sparsity: 1, onprogress() {} }, 'onprogress', 'function'],
    [{ sparsity: 1, onProgress: true }, 'onProgress', 'function'],
    [{ sparsity: 1, signal: new AbortController() }, 'signal', 'AbortSignal'],
    [{ sparsity: 1, coder: 'mp' }, 'coder', 'ormp'],
    [{ sparsity: 1, nonnegative: 1 }, 'nonnegative', 'true or false'],
    [{ sparsity: 1, threads: -1 }, 'threads', '-1'],
    [{ sparsity: 1, mask: new Uint8Array(3) }, 'mask', 'holds 3'],
    [{ sparsity: 1, mask: Float32Array.of(0, 0.5, 0, 0) }, 'mask', 'Uint8Array'],
    [{ blockSparsity: 1, blocks: [0, 0.5] }, 'blocks[1]', 'integer'],
    [{ blockSparsity: 1, blocks: [0] }, 'blocks', '1'],
    [5, 'options', 'object'],
  ])('for the options %o', (options, argument, message) =>
    expectRefusal(encode(identity, identity, options), argument, message),
  );

  test.each([
    [undefined, 'signals', 'but is undefined'],
    [[[1, 2]], 'signals', '{ data, rows, cols }'],
    [{ data: [1, 2], rows: 1, cols: 2 }, 'signals.data', 'typed array'],
    [{ data: new BigInt64Array(2), rows: 1, cols: 2 }, 'signals.data', 'BigInt64Array'],
    [{ data: new Float32Array(2), cols: 2 }, 'signals.rows', 'undefined'],
    [{ data: new Float32Array(3), rows: 2, cols: 2 }, 'signals.data', /2 × 2 values, but holds 3/],
    [{ data: new Float32Array(), rows: 65536, cols: 65536 }, 'signals.data', 'holds 0'],
    [
      matrix([
        [1, 2],
        [3, NaN],
      ]),
      'signals',
      /finite.*1/,
    ],
    [matrix([[Infinity, 2]]), 'signals', 'finite'],
  ])('for the signals %o', (signals, argument, message) =>
    expectRefusal(encode(signals, identity, { sparsity: 1 }), argument, message),
  );

  test('for atoms that vanish in the precision of the signals', () => {
    const signals = { data: Float32Array.of(1), rows: 1, cols: 1 };
    const dictionary = { data: Float64Array.of(1e-60), rows: 1, cols: 1 };
    return expectRefusal(encode(signals, dictionary, { sparsity: 1 }), 'dictionary', '1e-60');
  });

  test('for shapes that differ, with a hint where transposing would fit', async () => {
    const signals = matrix([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    await expect(encode(signals, identity, { sparsity: 1 })).rejects.toThrow(/3.*transpos/);
  });

  test('in the same way for encode and learn', async () => {
    const coding = await expectRefusal(encode(identity, identity, { sparsity: 3 }), 'sparsity');
    await expectRefusal(learn(identity, { atoms: 2, sparsity: 3 }), 'sparsity', coding.message);
  });

  test.each([
    { indices: Int32Array.of(0, 2) },
    { indices: Int32Array.of(0, -1) },
    { indptr: Int32Array.of(0, 1, 900) },
    { indptr: Int32Array.of(0, 2, 1) },
    { indptr: new Int32Array() },
    { values: Float64Array.of(1) },
  ])('for damaged codes %o', async (damage) => {
    const codes = { ...(await encode(identity, identity, { sparsity: 1 })), ...damage };
    await expectRefusal(reconstruct(codes, identity), 'codes');
    await expectRefusal(findBlocks(codes, { blockSize: 2 }), 'codes');
  });
});

test('findBlocks finds hidden blocks, from signals or from codes', async () => {
  const shape = { length: 30, atoms: 60, blockSize: 3, sparsity: 2, signals: 2000, snrDb: 40 };
  const { signals, dictionary, blocks } = await makeProblem(shape);
  expect(await findBlocks(signals, dictionary, { blockSize: 3, blockSparsity: 2 })).toEqual(blocks);
  const codes = await encode(signals, dictionary, { blocks, blockSparsity: 2 });
  expect(codes.values).toHaveLength(2000 * 6);
  expect(await findBlocks(codes, { blockSize: 3 })).toEqual(blocks);
});

test('overcompleteDct gives unit atoms, the first constant', async () => {
  const atoms = rowsOf(await overcompleteDct(64, 256));
  expect(atoms).toHaveLength(256);
  expect(atoms[0]).toEqual(Array(64).fill(expect.closeTo(1 / 8, 12)));
  for (const atom of atoms) expect(dot(atom, atom)).toBeCloseTo(1, 12);
});
