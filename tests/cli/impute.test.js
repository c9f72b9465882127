import { expect } from 'vitest';

import { random, rmse, times } from './data.js';
import { test } from './workspace.js';

test('fills NaN and masked values alike, and keeps the rest', ({ cli }) => {
  const { normal } = random(1);
  const table = times(200, normal).map((x) => [x, 2 * x + 5, 100 - x, 3 * x]);
  const isGap = (n, m) => n % 13 === m;
  const changed = (value) => table.map((row, n) => row.map((x, m) => (isGap(n, m) ? value : x)));
  cli.save('nan.npy', changed(NaN), '<f8');
  cli.save('wrong.npy', changed(999), '<f8');
  cli.save(
    'mask.npy',
    table.map((row, n) => row.map((_, m) => Number(isGap(n, m)))),
    '|b1',
  );
  expect(cli.run('impute nan.npy -o a.npy').filled).toBe(64);
  cli.run('impute wrong.npy --mask mask.npy -o b.npy');
  expect(cli.same('a.npy', 'b.npy')).toBe(true);
  expect(rmse(cli.load('a.npy').values, table.flat())).toBeLessThan(0.05);
});
