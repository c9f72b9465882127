import sharp from 'sharp';
import { describe, expect } from 'vitest';

import { identity, norm, problem, random, recovered, scaled, times } from './data.js';
import { test } from './workspace.js';

const { dictionary, signals } = problem();
const learn = 'learn X.npy --atoms 30 --sparsity 3';
const plain = ['auto', 'gradient', 'mod', 'ksvd', 'ksvd-approx', 'rls', 'mod-cu', 'pure', 'odl'];
const blockwise = ['auto', 'block-mod', 'block-rls', 'block-ksvd'];

test.for([1e-6, 1, 1e6])('recovers the atoms of data scaled by %s', (scale, { cli }) => {
  cli.save('X.npy', scaled(signals, scale), '<f4');
  const report = cli.run(`${learn} -o D.npy`);
  const learned = cli.load('D.npy');
  expect(learned).toMatchObject({ type: '<f4', shape: [30, 20] });
  expect(recovered(dictionary, learned.rows)).toBe(30);
  expect(report.history.at(-1).error).toBeLessThan(report.history[0].error);
  expect(report.usage).toHaveLength(30);
  expect(report.coherence).toBeLessThan(1);
  expect(report.stopReason).not.toBe('running');
});

test.for(plain)('%s obeys --epochs, --init and each stop rule', (algorithm, { cli }) => {
  cli.save('X.npy', signals);
  cli.save('D0.npy', dictionary);
  for (const rule of ['--sparsity 3', '--max-residual 0.1', '--penalty 0.01']) {
    const words = `learn X.npy -o D.npy --init D0.npy --algorithm ${algorithm} --epochs 2 ${rule}`;
    expect(cli.run(words).history.map(({ epoch }) => epoch)).toEqual([1, 2]);
    expect(recovered(dictionary, cli.load('D.npy').rows)).toBeGreaterThanOrEqual(28);
  }
});

test.for([
  ...plain.map((name) => `${name} --sparsity 1`),
  ...blockwise.map((name) => `${name} --block-size 2 --block-sparsity 1`),
])('gives unit atoms for poor data: %s', (options, { cli }) => {
  for (const data of [times(4, () => [1, 0]), times(4, () => [0, 0]), [[1, 2]]]) {
    cli.save('X.npy', data);
    cli.run(`learn X.npy -o D.npy --atoms 3 --algorithm ${options}`);
    expect(cli.load('D.npy').rows.map(norm)).toEqual(times(3, () => expect.closeTo(1, 9)));
  }
});

test('gives the starting dictionary for no epochs', ({ cli }) => {
  cli.save('X.npy', signals);
  expect(cli.run(`${learn} -o D.npy --start dct --epochs 0`).history).toEqual([]);
  expect(cli.load('D.npy').rows[0]).toEqual(times(20, () => expect.closeTo(20 ** -0.5, 9)));
});

test('has defaults for any shape', ({ cli }) => {
  for (const data of [[[2]], [[1], [2], [3]], [[1, 2, 3]]]) {
    cli.save('X.npy', data);
    cli.run('learn X.npy -o D.npy');
    expect(cli.load('D.npy').shape[1]).toBe(data[0].length);
  }
});

test('depends on the seed and not on the threads', ({ cli }) => {
  cli.save('X.npy', signals);
  cli.run(`${learn} --epochs 2 -o A.npy --seed 1 --threads 1`);
  cli.run(`${learn} --epochs 2 -o B.npy --seed 1 --threads 2`);
  cli.run(`${learn} --epochs 2 -o C.npy --seed 2`);
  expect([cli.same('A.npy', 'B.npy'), cli.same('A.npy', 'C.npy')]).toEqual([true, false]);
});

test('learns the same whatever lies under the mask', ({ cli }) => {
  const { uniform } = random(5);
  const mask = signals.map((row) => row.map(() => Number(uniform() < 0.1)));
  cli.save('M.npy', mask, '|b1');
  for (const hidden of [0, NaN]) {
    cli.save(
      'X.npy',
      signals.map((row, n) => row.map((value, i) => (mask[n][i] ? hidden : value))),
    );
    cli.run(`${learn} --epochs 2 --mask M.npy -o ${hidden}.npy`);
  }
  expect(cli.same('0.npy', 'NaN.npy')).toBe(true);
});

test('draws square atoms as patches, and others as bars', async ({ cli }) => {
  const draw = (length) => {
    cli.save('X.npy', identity(length));
    cli.save('D0.npy', identity(length));
    cli.run('learn X.npy -o D.npy --init D0.npy --algorithm mod --epochs 1 --picture atoms.png');
    return sharp(cli.read('atoms.png'))
      .extractChannel(0)
      .raw()
      .toBuffer({ resolveWithObject: true });
  };
  const at = ({ data, info }, x, y) => data[y * info.width + x];
  const patches = await draw(4);
  expect(patches.info).toMatchObject({ width: 70, height: 70 });
  expect([at(patches, 10, 10), at(patches, 26, 10), at(patches, 60, 10)]).toEqual([255, 128, 255]);
  const bars = await draw(2);
  expect([at(bars, 10, 10), at(bars, 50, 10), at(bars, 10, 26)]).toEqual([0, 255, 255]);
});

describe('blocks', () => {
  const blocky = problem({ length: 20, atoms: 24, count: 800, sparsity: 1, block: 3 });
  const truth = times(24, (k) => Math.floor(k / 3));

  test('are found from a dictionary or from codes', ({ cli }) => {
    cli.save('X.npy', blocky.signals);
    cli.save('D.npy', blocky.dictionary);
    const words = 'blocks X.npy --dictionary D.npy -o B.npy --block-size 3 --block-sparsity 1';
    expect(cli.run(words).blocks).toEqual(truth);
    expect(cli.load('B.npy')).toMatchObject({ type: '<i4', shape: [24], values: truth });
    cli.run('encode X.npy --dictionary D.npy -o W.mtx --sparsity 3');
    const options = '--block-size 3 --proximity jaccard --linkage average';
    expect(cli.run(`blocks --codes W.mtx -o B.npy ${options}`).blocks).toEqual(truth);
    expect(cli.refuse('blocks X.npy -o C.npy --block-size 3', 2)).toContain('--dictionary');
  });

  test.for(blockwise)('are learned by %s, or held fixed', (algorithm, { cli }) => {
    cli.save('X.npy', blocky.signals);
    cli.save('D0.npy', blocky.dictionary);
    const words = `learn X.npy -o D.npy --init D0.npy --block-sparsity 1 --epochs 3 \
      --algorithm ${algorithm} --blocks-output B.npy`;
    cli.run(`${words} --block-size 3`);
    expect(cli.load('B.npy').values).toEqual(truth);
    const pairs = times(24, (k) => Math.floor(k / 2));
    cli.save('pairs.npy', pairs, '<i8');
    expect(cli.run(`${words} --blocks pairs.npy`).blocks).toEqual(pairs);
  });
});

describe('a checkpoint', () => {
  test.for(['ksvd', 'pure'])('resumes %s as if it had not stopped', async (name, { cli }) => {
    cli.save('X.npy', signals);
    const words = `${learn} --algorithm ${name}`;
    const kept = `${words} -o resumed.npy --checkpoint state --resume`;
    const saved = () => cli.exists('state');
    expect(await cli.interrupt(`${kept} --epochs 1000000`, 'SIGINT', saved)).toBe('SIGINT');
    const further = `--epochs ${cli.run(`${kept} --epochs 1`).history.length + 3}`;
    const { history } = cli.run(`${words} ${further} -o whole.npy`);
    expect(cli.run(`${kept} ${further}`).history).toEqual(history);
    expect(cli.same('whole.npy', 'resumed.npy')).toBe(true);
  });

  test('holds the last finished epoch after Ctrl-C', async ({ cli }) => {
    cli.save('X.npy', signals);
    const words = `${learn} --algorithm mod --epochs 1000000 -o D.npy --checkpoint state`;
    // The first epoch is saved at once. Those of the next second are saved only by the signal.
    let first;
    const later = () => {
      if (cli.exists('state')) first ??= { bytes: cli.read('state'), time: Date.now() };
      return Date.now() - first?.time > 500;
    };
    await cli.interrupt(words, 'SIGINT', later);
    expect(cli.list()).toEqual(['X.npy', 'state']);
    expect(cli.read('state').length).toBeGreaterThan(first.bytes.length);
  });

  test('carries a stream across files, to the bit', ({ cli }) => {
    const stream = (rows, flags) => {
      cli.save('X.npy', rows);
      return cli.run(`learn X.npy --atoms 4 --sparsity 2 --algorithm rls --stream ${flags}`);
    };
    stream(signals.slice(0, 10), '-o whole.npy');
    stream(signals.slice(0, 1), '-o parts.npy --checkpoint state');
    const report = stream(signals.slice(1, 10), '-o parts.npy --checkpoint state --resume');
    expect(report.signalsSeen).toBe(10);
    expect(cli.same('whole.npy', 'parts.npy')).toBe(true);
  });

  test('goes further, but is not lost, changed or misread', ({ cli }) => {
    cli.save('X.npy', signals);
    const words = 'learn X.npy -o D.npy --checkpoint state';
    cli.run(`${words} --atoms 30 --algorithm mod --epochs 2`);
    expect(cli.run(`${words} --resume --epochs 5`).history).toHaveLength(5);
    expect(cli.refuse(words)).toContain('state exists; add --resume');
    expect(cli.refuse(`${words} --resume --atoms 31`, 2)).toMatch(/--atoms is 31, but was 30/);
    cli.save('F.npy', signals, '<f4');
    expect(cli.refuse(`${words.replace('X', 'F')} --resume`)).toMatch(/state .*64-bit/);
    cli.write('state', cli.read('state').subarray(0, -9));
    expect(cli.refuse(`${words} --resume`)).toMatch(/state cannot be resumed: .*damaged/);
  });
});

test('reports the error on held-out signals', ({ cli }) => {
  cli.save('X.npy', signals, '<f4');
  const { history, holdoutError } = cli.run(
    'learn X.npy -o D.npy --atoms 30 --sparsity 3 --holdout 0.1',
  );
  expect(holdoutError).toBe(history.at(-1).holdoutError);
  expect(holdoutError).toBeLessThan(history[0].holdoutError);
});

test('refuses to resume on other signals, or while another run has the checkpoint', ({ cli }) => {
  cli.save('X.npy', signals, '<f4');
  cli.save('Y.npy', signals.slice(1), '<f4');
  const options = '-o D.npy --atoms 30 --sparsity 3 --checkpoint state --resume';
  cli.run(`learn X.npy ${options} --epochs 2`);
  expect(cli.refuse(`learn Y.npy ${options} --epochs 4`, 1)).toContain('other signals');
  const { status, stderr } = cli.shell(
    `flock .state.lock atomsmith learn Y.npy ${options} --stream`,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('in use by another run')]);
});

test('refuses a recording with one axis', ({ cli }) => {
  cli.save('X.npy', signals.flat(), '<f4');
  expect(cli.refuse('learn X.npy -o D.npy', 1)).toContain('windows');
});
