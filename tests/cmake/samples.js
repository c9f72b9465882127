import sharp from 'sharp';

import { mapDeep, noisy, problem, scene, times, toBytes } from '../cli/data.js';

/** Makes the files that the examples in the README, the docs and the help name. */
export async function writeSamples(workspace) {
  const { dictionary, signals } = problem();
  for (const name of ['X.npy', 'monday.npy', 'tuesday.npy']) workspace.save(name, signals, '<f4');
  workspace.write('W.mtx', '%%MatrixMarket matrix coordinate real general\n1 30 2\n1 1 1\n1 2 1\n');
  workspace.save('D.npy', dictionary, '<f4');
  workspace.save(
    'B.npy',
    times(30, (k) => Math.floor(k / 3)),
    '<i8',
  );
  workspace.save(
    'missing.npy',
    signals.map((row, n) => row.map((_, i) => Number(i === n))),
    '|b1',
  );

  const clean = scene(48, 48);
  const grainy = noisy(clean, 20);
  const scratches = clean.map((row, y) => mapDeep(row, () => (y === 9 ? 255 : 0)));
  workspace.succeed('mkdir photos set12');
  for (const [name, rows] of Object.entries({
    'noisy.png': grainy,
    'counts.tif': grainy,
    'photos/a.png': grainy,
    'photos/b.png': grainy,
    'set12/01.png': clean,
    'scratched.png': clean,
    'scratches.png': scratches,
  })) {
    const raw = { width: 48, height: 48, channels: 1 };
    await sharp(Uint8Array.from(toBytes(rows).flat()), { raw }).toFile(workspace.path(name));
  }
}
