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

test.for(['|u1', '<u2', '<i2', '<i8'])('low counts in %s need --float', (type, { cli }) => {
  const { uniform } = random(4);
  const rates = mapDeep(clean, (value) => value / 600);
  const counts = mapDeep(rates, (rate) => times(8, uniform).filter((u) => u < rate / 8).length);
  cli.save('in.npy', counts, type);
  expect(cli.refuse('denoise in.npy -o out.npy', 2)).toMatch(/--float .*flux/);
  expect(cli.refuse('denoise in.npy -o out.png --float')).toContain('floats');
  cli.run('denoise in.npy -o out.npy --float');
  const { values } = cli.load('out.npy');
  const sum = (numbers) => numbers.reduce((total, each) => total + each);
  expect(Math.abs(sum(values) / sum(counts.flat()) - 1)).toBeLessThan(0.02);
  expect(rmse(values, rates.flat())).toBeLessThan(0.1);
});

/** A TIFF of floats in one strip, written from the specification, with GDAL's no-data tag. */
function tiffWithNoData(rows, noData) {
  const pixels = Buffer.from(Float32Array.from(rows.flat()).buffer);
  const text = Buffer.from(`${noData}\0`.padEnd(8, '\0'));
  const [LONG, ASCII] = [4, 2];
  const numbers = { 256: rows[0].length, 257: rows.length, 258: 32, 262: 1, 273: 16 };
  const tags = Object.entries({ ...numbers, 279: pixels.length, 339: 3 })
    .map(([tag, value]) => [Number(tag), LONG, 1, value])
    .concat([[42113, ASCII, `${noData}`.length + 1, 8]]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from('II*\0'),
    words(16 + pixels.length),
    text,
    pixels,
    shorts(tags.length),
    ...tags.flatMap(([tag, type, count, value]) => [shorts(tag, type), words(count, value)]),
    words(0),
  ]);
}

test('leaves the no-data value of a TIFF, or of --no-data, as it is', ({ cli }) => {
  const isGap = (i) => i % 41 === 0;
  const holed = grainy.map((row, y) => row.map((value, x) => (isGap(72 * y + x) ? -9999 : value)));
  cli.write('in.tif', tiffWithNoData(holed, -9999));
  cli.save('in.npy', holed, '<f4');
  cli.run('denoise in.tif -o tagged.npy');
  cli.run('denoise in.npy -o told.npy --no-data -9999');
  expect(cli.same('tagged.npy', 'told.npy')).toBe(true);
  const { values } = cli.load('told.npy');
  expect(new Set(values.filter((_, i) => isGap(i)))).toEqual(new Set([-9999]));
  expect(errorOf(values.map((value, i) => (isGap(i) ? clean.flat()[i] : value)))).toBeLessThan(6);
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
  cli.save('c.npy', [[1, Infinity]]);
  cli.save('d.npy', grainy, '<f4');
  const { status, stdout, stderr } = cli.shell('atomsmith denoise ?.* -o new/folder --json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/b.png is not a readable picture.*\n.*c.npy: image .*infinite/);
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
