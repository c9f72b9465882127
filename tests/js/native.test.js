// The command and the package run the same C++, with other vector widths and so other roundings.

import {
  addNoise,
  createLearner,
  denoise,
  encode,
  inpaint,
  learn,
  makeProblem,
  restoreLearner,
  runRace,
} from 'atomsmith';
import { expect } from 'vitest';

import { test } from '../cli/workspace.js';
import { converted, dense, picture, rmsDifference, rowsOf } from './support.js';

const { signals, dictionary } = await makeProblem({ signals: 500 });
const noisy = await addNoise(picture(Float32Array, 96, 80, 1, (x, y) => (x ^ y) & 0xe0));
const linesOf = ({ data, width, height }) => rowsOf({ data, rows: height, cols: width });

test.for([
  ['--sparsity 3', { sparsity: 3 }],
  ['--max-residual 0.2 --coder ormp', { maxResidual: 0.2, coder: 'ormp' }],
  ['--l1 0.1', { l1: 0.1 }],
])('encode %s agrees', async ([flags, options], { cli }) => {
  cli.save('D.npy', rowsOf(dictionary));
  for (const [type, Type, tolerance] of [
    ['<f4', Float32Array, 1e-5],
    ['<f8', Float64Array, 1e-13],
  ]) {
    cli.save('X.npy', rowsOf(signals), type);
    cli.run(`encode X.npy --dictionary D.npy -o W.npy ${flags}`);
    const codes = dense(await encode(converted(signals, Type), dictionary, options));
    expect(rmsDifference(codes.flat(), cli.load('W.npy').values)).toBeLessThan(tolerance);
  }
});

test.for(['auto', 'mod', 'ksvd', 'rls', 'pure', 'odl'])('%s agrees', async (algorithm, { cli }) => {
  cli.save('X.npy', rowsOf(signals));
  cli.run(`learn X.npy -o D.npy --atoms 30 --sparsity 3 --epochs 2 --algorithm ${algorithm}`);
  const learned = await learn(signals, { atoms: 30, sparsity: 3, epochs: 2, algorithm });
  expect(rmsDifference(learned.dictionary.data, cli.load('D.npy').values)).toBeLessThan(1e-8);
});

test('a checkpoint passes from one to the other and back', async ({ cli }) => {
  const options = { atoms: 30, sparsity: 3, algorithm: 'pure' };
  const first = await createLearner({ ...options, epochs: 1 });
  await first.fit(signals);
  cli.write('state', await first.save());
  cli.save('X.npy', rowsOf(signals));
  cli.run('learn X.npy -o D.npy --checkpoint state --resume --epochs 2');
  const last = await restoreLearner(cli.read('state'), { epochs: 3 });
  expect((await last.result()).dictionary.data).toEqual(
    Float64Array.from(cli.load('D.npy').values),
  );

  const [relayed, whole] = [
    await last.fit(signals),
    await learn(signals, { ...options, epochs: 3 }),
  ];
  expect(rmsDifference(relayed.dictionary.data, whole.dictionary.data)).toBeLessThan(1e-8);
});

test('both draw the same problems', async ({ cli }) => {
  const report = cli.run('experiment recovery --algorithms mod --snr-db 20 --trials 5 --epochs 3');
  const [curve] = await runRace({ algorithms: ['mod'], snrDb: [20], trials: 5, epochs: 3 });
  expect(rmsDifference(curve.error, report.curves[0].error)).toBeLessThan(1e-6);
});

// A rounding can change which atom a patch takes, so pictures agree to a small part of the noise.
test.for(['fast', 'balanced', 'best'])('denoise %s agrees', async (preset, { cli }) => {
  cli.save('in.npy', linesOf(noisy), '<f4');
  const report = cli.run(`denoise in.npy -o out.npy --preset ${preset}`);
  const { image, sigma } = await denoise(noisy, { preset });
  expect(sigma).toBeCloseTo(report.sigma, 2);
  expect(rmsDifference(image.data, cli.load('out.npy').values)).toBeLessThan(sigma / 20);
});

test('inpaint agrees', async ({ cli }) => {
  const waves = picture(Float32Array, 96, 80, 1, (x, y) => 100 * Math.sin(x / 3 + y / 7));
  const mask = picture(Uint8Array, 96, 80, 1, (x, y) => (x * x + y) % 3 === 0);
  cli.save('in.npy', linesOf(waves), '<f4');
  cli.save('mask.npy', linesOf(mask), '|u1');
  cli.run('inpaint in.npy --mask mask.npy -o out.npy');
  const { image } = await inpaint(waves, mask);
  expect(rmsDifference(image.data, cli.load('out.npy').values)).toBeLessThan(0.5);
});
