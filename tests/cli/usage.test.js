import { expect } from 'vitest';

import { identity, scene } from './data.js';
import { test } from './workspace.js';

test.for([
  ['--sparsity 2.5', /--sparsity must be a whole number.* '2.5'/],
  ['--sparsity NaN', /--sparsity must be a whole number/],
  ['--sparsity -1', /--sparsity must be .* -1/],
  ['--sparsity 99999999999', /--sparsity must be a whole number/],
  ['--max-residual nan', /--max-residual must .* NaN/],
  ['--max-residual 0,5', /--max-residual must be a number/],
  ['--sparsity 1 --threads -1', /--threads must be at least 0/],
  ['--sparsity 1 --coder best', /--coder must be one of omp, ormp/],
  ['--sparsity 1 --sparsity 2', /--sparsity/],
  ['--sparsty 1', /--sparsty/],
  ['', /--sparsity or another stop rule/],
])('names the flag in: %s', ([flags, message], { cli }) => {
  cli.save('I.npy', identity(2));
  expect(cli.refuse(`encode I.npy --dictionary I.npy -o W.npy ${flags}`, 2)).toMatch(message);
});

test.for([
  ['', /Examples/],
  ['experiment', /recovery/],
  ['sing', /sing/],
  ['learn I.npy', /--output is required/],
  ['learn I.npy -o D.csv', /--output must end in .npy/],
  ["learn I.npy -o ''", /--output must name a file/],
  ['learn I.npy -o D.npy --algorithm svd', /--algorithm must be one of .*ksvd/],
  ['learn I.npy -o D.npy --atoms 100000', /--atoms must be from 1 to/],
  ['learn I.npy -o D.npy --resume', /--resume needs --checkpoint/],
  ['learn I.npy -o D.npy --blocks-output B.npy', /--blocks-output needs/],
  ['learn I.npy -o D.npy --algorithm ksvd --stream', /--algorithm .*stream/],
  ['denoise I.npy -o out.npy --sigma -1', /--sigma/],
])('calls this bad usage: %s', ([words, message], { cli }) => {
  cli.save('I.npy', identity(2));
  expect(cli.refuse(words, 2)).toMatch(message);
});

test('has examples and the common flags in every help', ({ cli }) => {
  const commands = ['encode', 'reconstruct', 'learn', 'blocks', 'denoise', 'inpaint'];
  for (const name of [
    ...commands,
    ...['recovery', 'blocks', 'denoising'].map((n) => `experiment ${n}`),
  ]) {
    const help = cli.succeed(`atomsmith ${name} --help`);
    for (const part of [`\n  atomsmith ${name}`, '--threads', '--seed', '--json']) {
      expect(help).toContain(part);
    }
  }
  expect(cli.succeed('atomsmith --version')).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('reports a failure as JSON too, and keeps a file name harmless', ({ cli }) => {
  const { status, stdout, stderr } = cli.shell(`atomsmith learn $'\\e[2J\\xff{}' -o D.npy --json`);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).error).toMatch(/{} cannot be read/);
  expect(stderr).not.toContain('\x1b');
});

test('draws a progress bar on a terminal, and only there', ({ cli }) => {
  const race = 'atomsmith experiment recovery --trials 100000';
  const briefly = `timeout --foreground 1 ${race} || true`;
  expect(cli.shell(briefly).stderr).toBe('atomsmith: interrupted\n');
  const terminal = `python3 -c 'import pty, sys; pty.spawn(["bash", "-c", sys.argv[1]])'`;
  expect(cli.succeed(`LC_ALL=absent ${terminal} '${briefly}'`)).toMatch(/\[.*\] +\d+%/);
});

/** The cells of each Markdown table, by title, without the rule. */
const tablesOf = (text) =>
  [...text.matchAll(/^(.+)\n\n((?:\|.*\n)+)/gm)].map(([, title, body]) => ({
    title,
    rows: body
      .trim()
      .split('\n')
      .toSpliced(1, 1)
      .map((line) => line.split(/ *(?<!\\)\| */).slice(1, -1)),
  }));

test("prints the recovery race as the paper's figures", ({ cli }) => {
  const race = 'experiment recovery --algorithms mod,pure --snr-db 20 30 --trials 5 --epochs 7';
  const { curves, options } = cli.run(race);
  expect(options).toMatchObject({ snrDb: [20, 30], atoms: 30 });
  const [groups, epochs, times] = tablesOf(cli.succeed(`atomsmith ${race}`));
  const near = (values) => values.map((value) => expect.closeTo(value, 0.9));
  const last = curves.at(-1);
  expect([groups, epochs, times].map(({ title }) => title.split('.')[0])).toEqual([
    'Figure 1',
    'Figure 2',
    'Table 1',
  ]);
  expect(groups.rows[4].slice(0, 2)).toEqual(['30 dB', 'pure']);
  expect(groups.rows[4].slice(2).map(Number)).toEqual(near([last.recovered[6], ...last.groups]));
  expect(epochs.rows[0].slice(2)).toEqual(['1', '2', '3', '5', '7']);
  expect(epochs.rows[4].slice(2).map(Number)).toEqual(
    near([0, 1, 2, 4, 6].map((i) => last.recovered[i])),
  );
});

test('prints the block race', ({ cli }) => {
  const race = 'experiment blocks --snr-db 20 --trials 1 --epochs 2 --signals 300';
  const { curves } = cli.run(race);
  const errors = tablesOf(cli.succeed(`atomsmith ${race}`))[1].rows.slice(1);
  expect(errors).toEqual(curves.map((curve) => [curve.algorithm, curve.error[1].toFixed(4)]));
  expect(errors.map(([name]) => name)).toEqual(
    expect.arrayContaining(['block-mod', 'ksvd', 'pure']),
  );
});

test('prints the denoising tables for a folder', ({ cli }) => {
  cli.save('a|b.npy', scene(32, 32), '|u1');
  cli.write('notes.txt', 'not a picture');
  const words =
    'experiment denoising --images . --sigmas 20 --draws 1 --algorithms dct --presets fast';
  const { paper, presets } = cli.run(words);
  const [table2, means] = tablesOf(cli.succeed(`atomsmith ${words}`));
  expect(table2.rows).toEqual([
    ['sigma', 'learner', 'a\\|b'],
    ['20', 'dct', paper[0].psnr.toFixed(2)],
  ]);
  expect(means.rows[1].slice(0, 3)).toEqual(['20', 'fast', presets.rows[0].psnr.toFixed(2)]);
  expect(cli.refuse('experiment denoising --images absent')).toContain('absent cannot be read');
});
