import { expect } from 'vitest';

import { combine, dot, identity, norm, problem, rmse, scaled, support, times } from './data.js';
import { test } from './workspace.js';

const files = 'X.npy --dictionary D.npy';

function encode(cli, atoms, signals, options, type = '<f8') {
  cli.save('D.npy', atoms, type);
  cli.save('X.npy', signals, type);
  cli.run(`encode ${files} -o W.npy ${options}`);
  return cli.load('W.npy').rows;
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));

test.for(['<f4', '<f8'])('codes for the atoms as given, in %s', (type, { cli }) => {
  const atoms = [
    [10, 0],
    [0, 1],
  ];
  expect(encode(cli, atoms, [[1, 2]], '--sparsity 1', type)).toEqual([near([0, 2])]);
  expect(encode(cli, atoms, [[1, 2]], '--sparsity 2', type)).toEqual([near([0.1, 2])]);
  expect(cli.load('W.npy').type).toBe(type);
});

test('refuses atoms that vanish in the precision of the signals', ({ cli }) => {
  cli.save('D.npy', scaled(identity(2), 1e-60), '<f8');
  cli.save('X.npy', [[1, 2]], '<f4');
  expect(cli.refuse(`encode ${files} -o W.npy --sparsity 1`)).toMatch(/atom 0 peaks at 1e-60/);
});

test('takes the first of equal atoms, and none for a zero signal', ({ cli }) => {
  const atoms = [[1, 0], ...identity(2)];
  const signals = [
    [1, 1],
    [0, 0],
  ];
  expect(encode(cli, atoms, signals, '--sparsity 2')).toEqual([near([1, 0, 1]), [0, 0, 0]]);
});

test.for([1e-6, 1, 1e6])('bounds the residual as a norm, at scale %s', (scale, { cli }) => {
  const code = (bound) =>
    encode(cli, identity(2), scaled([[1, 0.3]], scale), `--max-residual ${bound * scale}`)[0];
  expect(support(code(0.2))).toEqual([0, 1]);
  expect(support(code(0.4))).toEqual([0]);
});

test('passes on the penalty and the lasso options', ({ cli }) => {
  const code = (options) => encode(cli, identity(3), [[2, -1, 0.3]], options)[0];
  expect(code('--penalty 0.5')).toEqual(near([2, -1, 0]));
  expect(code('--coder lasso --penalty 0.5')).toEqual(near([1.5, -0.5, 0]));
  expect(code('--l1 0.5 --l2 1 --nonnegative')).toEqual(near([0.75, 0, 0]));
});

test.for(['omp', 'ormp'])('%s leaves residuals orthogonal to their atoms', (coder, { cli }) => {
  const { dictionary, signals } = problem({ count: 50, sparsity: 6 });
  encode(cli, dictionary, signals, `--sparsity 3 --coder ${coder}`).forEach((code, n) => {
    const residual = combine(code, dictionary).map((value, i) => signals[n][i] - value);
    expect(support(code).map((k) => dot(residual, dictionary[k]))).toEqual(near([0, 0, 0]));
  });
});

test('codes whole blocks', ({ cli }) => {
  cli.save('B.npy', [0, 1, 0, 1], '<i8');
  const codes = encode(cli, identity(4), [[3, 4, 3, 0.1]], '--blocks B.npy --block-sparsity 1');
  expect(codes).toEqual([near([3, 0, 3, 0])]);
  cli.save('B.npy', [0, 1, 0], '<i8');
  const words = `encode ${files} -o V.npy --blocks B.npy --block-sparsity 1`;
  expect(cli.refuse(words)).toMatch(/B.npy: --blocks .*4.*3/);
  cli.save('B.npy', [0, 1, 0.5, 1]);
  expect(cli.refuse(words)).toMatch(/B.npy holds 0.5 at position 2/);
});

test('ignores what lies under the mask', ({ cli }) => {
  cli.save('M.npy', [[0, 1]], '|b1');
  const atoms = [
    [0.6, 0.8],
    [0, 1],
  ];
  for (const hidden of [0, 1e9, NaN]) {
    const codes = encode(cli, atoms, [[1, hidden]], '--sparsity 1 --mask M.npy');
    expect(codes).toEqual([near([1 / 0.6, 0])]);
  }
  cli.save('M.npy', [[0], [1]]);
  expect(cli.refuse(`encode ${files} -o V.npy --sparsity 1 --mask M.npy`)).toMatch(
    /M.npy .*\(2, 1\).*\(1, 2\)/,
  );
});

test('writes the same codes sparse and dense, and reconstructs from both', ({ cli }) => {
  const { dictionary, signals } = problem({ count: 5000 });
  const dense = encode(cli, dictionary, signals, '--max-residual 0.01 --threads 1');
  const report = cli.run(`encode ${files} -o W.mtx --max-residual 0.01 --threads 2 --seed 7`);
  const [banner, , sizes, ...entries] = cli.read('W.mtx').toString().trimEnd().split('\n');
  expect(banner).toBe('%%MatrixMarket matrix coordinate real general');
  expect(sizes).toBe(`5000 30 ${entries.length}`);
  expect(report).toMatchObject({ signals: 5000, atoms: 30, nonzeros: entries.length });
  expect(report.seconds).toBeGreaterThan(0);
  const sparse = times(5000, () => times(30, () => 0));
  for (const [n, k, value] of entries.map((line) => line.split(' '))) {
    sparse[n - 1][k - 1] = Number(value);
  }
  expect(rmse(sparse.flat(), dense.flat())).toBe(0);

  cli.run('reconstruct W.npy --dictionary D.npy -o A.npy');
  cli.run('reconstruct W.mtx --dictionary D.npy -o B.npy');
  expect(cli.same('A.npy', 'B.npy')).toBe(true);
  const errors = cli.load('A.npy').rows.map((row, n) => norm(row.map((v, i) => v - signals[n][i])));
  expect(Math.max(...errors)).toBeLessThanOrEqual(0.01);
});

test('refuses too high a sparsity alike in learn and encode', ({ cli }) => {
  cli.save('D.npy', identity(4).slice(0, 2));
  cli.save('X.npy', identity(4));
  const message = cli.refuse(`encode ${files} -o W.npy --sparsity 3`, 2);
  expect(message).toMatch(/--sparsity .*2.*3/);
  expect(cli.refuse('learn X.npy -o L.npy --atoms 2 --sparsity 3', 2)).toBe(message);
});

test('shows both shapes when they disagree, and suggests transposing', ({ cli }) => {
  cli.save('D.npy', [...identity(2), [1, 1], [1, 2], [1, 3]]);
  cli.save('X.npy', identity(3).slice(0, 2));
  const message = cli.refuse(`encode ${files} -o W.npy --sparsity 1`);
  for (const part of [/\b3\b/, /\b2\b/, /\b5\b/, /transpos/i]) expect(message).toMatch(part);
});

test.for([NaN, Infinity])('refuses %s with its position', (bad, { cli }) => {
  const { dictionary, signals } = problem();
  signals[412][17] = bad;
  cli.save('D.npy', dictionary);
  cli.save('X.npy', signals);
  for (const words of [`encode ${files}`, 'learn X.npy']) {
    const message = cli.refuse(`${words} -o W.npy --sparsity 1`);
    for (const part of ['X.npy', '412', '17']) expect(message).toContain(part);
  }
});
