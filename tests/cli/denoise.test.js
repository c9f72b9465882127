import { expect } from 'vitest';

import { mapDeep, noisy, random, rmse, scene, times, toBytes } from './data.js';
import { test } from './workspace.js';

const clean = scene(64, 72);
const grainy = toBytes(noisy(clean, 15));
const errorOf = (values) => rmse(values, clean.flat());

test.for(['fast', 'balanced', 'best', 'paper'])(
  '%s removes most of the noise',
  (preset, { cli }) => {
    cli.save('in.npy', grainy, '|u1');
    const report = cli.run(`denoise in.npy -o out.npy --preset ${preset} --sigma 15`);
    expect(report).toMatchObject({ sigma: 15, seconds: expect.any(Number) });
    expect(cli.load('out.npy')).toMatchObject({ type: '|u1', shape: [64, 72] });
    expect(errorOf(cli.load('out.npy').values)).toBeLessThan(6);
  },
);

test.for(['u2', 'i2', 'i8', 'f2', 'f4', 'f8'])(
  'keeps the type %s and its units',
  (type, { cli }) => {
    const shift = type === 'u2' ? 0 : 1000;
    const picture = mapDeep(grainy, (value) => 8 * value - shift);
    cli.save('in.npy', picture, `>${type}`, { fortran: true });
    const { sigma } = cli.run('denoise in.npy -o out.npy');
    expect(Math.abs(sigma / (8 * 15) - 1)).toBeLessThan(0.15);
    const result = cli.load('out.npy');
    expect(result.type).toBe(`<${type}`);
    expect(errorOf(result.values.map((value) => (value + shift) / 8))).toBeLessThan(6);
  },
);

test.for([
  [1, 1],
  [9, 9],
  [5, 300],
  [12, 10, 1],
  [12, 10, 3],
])('returns a picture of shape %s × %s with every pixel covered', (shape, { cli }) => {
  cli.save(
    'in.npy',
    noisy(
      mapDeep(scene(...shape), () => 100),
      2,
    ),
    '<f4',
  );
  for (const preset of ['fast', 'balanced', 'paper']) {
    cli.run(`denoise in.npy -o out.npy --sigma 2 --preset ${preset}`);
    const result = cli.load('out.npy');
    expect(result.shape).toEqual(shape);
    expect(result.values.filter((value) => !(Math.abs(value - 100) < 10))).toEqual([]);
  }
});

test('leaves a constant picture as it is, and any picture at sigma 0', ({ cli }) => {
  for (const [picture, flags] of [
    [mapDeep(clean, () => 0.25), ''],
    [mapDeep(clean, () => 0.25), '--sigma 5'],
    [noisy(scene(9, 7, 3), 9), '--sigma 0'],
  ]) {
    cli.save('in.npy', picture, '<f8', { fortran: true });
    cli.run(`denoise in.npy -o out.npy ${flags}`);
    expect(cli.load('out.npy').values).toEqual(picture.flat(2));
  }
});

test.for([
  ['|u1', 0],
  ['|i1', -128],
])('clamps a full-range step in %s', ([type, black], { cli }) => {
  const step = times(48, () => times(48, (x) => (x < 24 ? 0 : 255)));
  cli.save(
    'in.npy',
    mapDeep(toBytes(noisy(step, 25)), (value) => value + black),
    type,
  );
  cli.run('denoise in.npy -o out.npy --sigma 25');
  const errors = cli.load('out.npy').values.map((v, i) => Math.abs(v - black - step[0][i % 48]));
  expect(Math.max(...errors)).toBeLessThan(100);
});

test('reuses a dictionary', ({ cli }) => {
  cli.save('in.npy', grainy, '|u1');
  cli.save('other.npy', noisy(clean, 15, 9), '<f4');
  cli.run('denoise in.npy -o out.npy --dictionary-output D.npy');
  cli.run('denoise other.npy -o out.npy --dictionary D.npy');
  expect(errorOf(cli.load('out.npy').values)).toBeLessThan(6);
  cli.save('D.npy', [[1, 2, 3]]);
  expect(cli.refuse('denoise in.npy -o new.npy --dictionary D.npy')).toMatch(/D.npy: --dictionary/);
});

test('takes many files, and goes on past bad ones', ({ cli }) => {
  cli.save('a.npy', grainy, '|u1');
  cli.write('b.png', 'not a picture');
  cli.save('c.npy', [[1, NaN]]);
  cli.save('d.npy', grainy, '<f4');
  const { status, stdout, stderr } = cli.shell('atomsmith denoise ?.* -o new/folder --json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/b.png is not a readable picture.*\n.*c.npy: image .*NaN/);
  expect(JSON.parse(stdout).files.map((file) => 'error' in file)).toEqual([
    false,
    true,
    true,
    false,
  ]);
  expect(cli.list('new/folder')).toEqual(['a.npy', 'd.npy']);
  expect(cli.refuse('denoise a.npy d.npy -o out.npy', 2)).toContain('must be a folder');
  expect(cli.refuse('denoise a.npy new/folder/a.npy -o other', 2)).toContain('written twice');
});

test('inpaints the marked pixels and no others', ({ cli }) => {
  const { uniform } = random(3);
  const mask = mapDeep(clean, () => (uniform() < 0.3 ? 256 : 0));
  const marks = mask.flat();
  cli.save('mask.npy', mask, '<u2');
  cli.save(
    'in.npy',
    clean.map((row, y) => row.map((value, x) => (mask[y][x] ? NaN : value))),
  );
  cli.run('inpaint in.npy --mask mask.npy -o out.npy');
  const { values } = cli.load('out.npy');
  const known = (_, i) => marks[i] === 0;
  expect(values.filter(known)).toEqual(clean.flat().filter(known));
  expect(errorOf(values)).toBeLessThan(5);
  cli.save('mask.npy', [[1]]);
  expect(cli.refuse('inpaint in.npy --mask mask.npy -o new.npy')).toMatch(/mask.npy: --mask .*72/);
});
