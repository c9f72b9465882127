import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { beforeEach, expect } from 'vitest';

import { identity, noisy, problem, scene } from './data.js';
import { describeArray, npyHeader } from './npy.js';
import { test } from './workspace.js';

const { dictionary, signals } = problem();
const encode = 'encode X.npy --dictionary D.npy --sparsity 3';
const endless = 'learn X.npy --algorithm mod --epochs 1000000';

beforeEach(({ cli }) => {
  cli.save('X.npy', signals);
  cli.save('D.npy', dictionary);
});

test('finds an unwritable path before the work', ({ cli }) => {
  fs.mkdirSync(cli.path('folder.npy'));
  for (const [flags, cause] of [
    ['-o absent/L.npy', 'absent/L.npy cannot be written: No such file'],
    ['-o X.npy/L.npy', 'Not a directory'],
    ['-o folder.npy', 'names a folder'],
    ['-o L.npy --checkpoint absent/state', 'absent/state cannot be written'],
    ['-o L.npy --picture atoms.docx', 'atoms.docx names no format'],
  ]) {
    expect(cli.refuse(`${endless} ${flags}`)).toContain(cause);
  }
});

test('never writes over an input, by any name', ({ cli }) => {
  cli.succeed('cp X.npy copy; ln -s X.npy soft.npy; ln X.npy hard.npy');
  for (const name of ['X.npy', './X.npy', 'soft.npy', 'hard.npy', 'D.npy']) {
    expect(cli.refuse(`${encode} -o ${name}`)).toContain(`${name} is an input`);
  }
  for (const words of ['denoise X.npy -o X.npy', 'denoise X.npy -o .', 'learn X.npy -o X.npy']) {
    expect(cli.refuse(words)).toContain('is an input');
  }
  expect(cli.same('X.npy', 'copy')).toBe(true);
  expect(cli.refuse('learn X.npy -o L.npy --checkpoint ./L.npy', 2)).toContain('written twice');
});

test('writes through a link, and keeps the permissions', ({ cli }) => {
  cli.succeed('echo old > W.npy; chmod 640 W.npy; ln -s W.npy link.npy');
  cli.run(`${encode} -o link.npy`);
  expect(cli.load('W.npy').shape).toEqual([600, 30]);
  expect(fs.statSync(cli.path('W.npy')).mode & 0o777).toBe(0o640);
});

test('writes through a link whose file is not there yet', ({ cli }) => {
  cli.succeed('mkdir here there; ln -s ../there/W.npy here/W.npy; ln -s loop.npy loop.npy');
  cli.run(`${encode} -o here/W.npy`);
  expect(cli.load('there/W.npy').shape).toEqual([600, 30]);
  expect(cli.refuse(`${encode} -o loop.npy`)).toContain('loop.npy cannot be written');
});

test('writes into a named pipe without replacing it', ({ cli }) => {
  cli.succeed(`mkfifo pipe; cat pipe > W.npy & atomsmith ${encode} -o pipe; wait; test -p pipe`);
  expect(cli.load('W.npy').shape).toEqual([600, 30]);
});

test.for([
  [encode, 'old.npy'],
  [encode, 'old.mtx'],
  ['learn X.npy --epochs 1', 'old.npy'],
  ['denoise P.npy --preset fast', 'old.tif'],
])('keeps the earlier output when a write fails: %s -o %s', ([words, name], { cli }) => {
  cli.save('P.npy', noisy(scene(40, 40), 10), '<f4');
  cli.write(name, 'earlier');
  expect(cli.refuse(`${words} -o ${name}`, 1, 'ulimit -f 1')).toContain('cannot be written');
  expect(cli.read(name).toString()).toBe('earlier');
});

test('refuses at once a result that the disk cannot hold', ({ cli }) => {
  cli.write('W.mtx', '%%MatrixMarket matrix coordinate real general\n2000000000 1 0\n');
  cli.save('D.npy', [new Array(65536).fill(1)]);
  expect(cli.refuse('reconstruct W.mtx --dictionary D.npy -o Y.npy')).toMatch(/would take .* free/);
});

test.for(['SIGINT', 'SIGTERM', 'SIGKILL'])(
  '%s in mid-write loses nothing',
  async (signal, { cli }) => {
    cli.write('long.npy', npyHeader(describeArray('<f4', [2 ** 30, 2])));
    fs.truncateSync(cli.path('long.npy'), 2 ** 33 + 128);
    cli.save('D.npy', identity(2));
    cli.write('W.mtx', 'earlier');
    const before = cli.list();
    const written = (name) => fs.statSync(cli.path(name), { throwIfNoEntry: false })?.size > 0;
    const writing = () => cli.list().some((name) => !before.includes(name) && written(name));
    const words = 'encode long.npy --dictionary D.npy --sparsity 1 -o W.mtx';
    expect(await cli.interrupt(words, signal, writing)).toBe(signal);
    expect(cli.read('W.mtx').toString()).toBe('earlier');
    if (signal !== 'SIGKILL') expect(cli.list()).toEqual(before);
  },
);

test('replaces none of its outputs unless it can write them all', ({ cli }) => {
  const names = ['L.npy', 'B.npy', 'atoms.pgm'];
  for (const name of names) cli.write(name, 'earlier');
  const words = `learn X.npy --atoms 30 --block-size 3 --epochs 1 -o L.npy --blocks-output B.npy \
    --picture atoms.pgm`;
  expect(cli.refuse(words, 1, 'ulimit -f 8')).toContain('atoms.pgm cannot be written');
  for (const name of names) expect(cli.read(name).toString()).toBe('earlier');
});

test('does not move a stream on when its dictionary cannot be written', ({ cli }) => {
  const words = 'learn X.npy --atoms 30 --algorithm rls --stream --checkpoint state --resume';
  cli.run(`${words} -o L.npy`);
  const before = cli.read('state');
  expect(cli.refuse(`${words} -o L.npy --picture atoms.pgm`, 1, 'ulimit -f 40')).toContain('.pgm');
  expect(cli.read('state')).toEqual(before);
});

test('writes nothing after a Ctrl-C that came while the work could not hear it', async ({
  cli,
}) => {
  const entries = 2_000_000;
  const banner = `%%MatrixMarket matrix coordinate pattern general\n1 2 ${entries}\n`;
  cli.write('W.mtx', banner + '1 1\n'.repeat(entries));
  cli.write('B.npy', 'earlier');
  // The remark on --sparsity comes just before the codes are read.
  const words = 'blocks --codes W.mtx --block-size 2 --sparsity 1 -o B.npy';
  const child = spawn('atomsmith', words.split(' '), cli.options);
  const [remark] = await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(String(remark)).toContain('--sparsity has no effect with --codes');
  expect(cli.read('B.npy').toString()).toBe('earlier');
});

test('refuses a dash, and a pipe for a format whose header comes last', ({ cli }) => {
  expect(cli.refuse(`${encode} -o -`, 2)).toContain('not a standard stream');
  const { stderr } = cli.shell(`mkfifo W.mtx; cat W.mtx > got & atomsmith ${encode} -o W.mtx`);
  expect(stderr).toContain('W.mtx is a pipe');
  expect(cli.read('got')).toHaveLength(0);
});
