import fs from 'node:fs';
import { describe, expect } from 'vitest';

import { identity, rmse, times } from './data.js';
import { describeArray, npyHeader, numberTypes, toNpy } from './npy.js';
import { memoryCap, test } from './workspace.js';

/** Codes times the identity are the codes, as the command read them. */
function readBack(cli, name, columns) {
  cli.save('I.npy', identity(columns));
  cli.run(`reconstruct ${name} --dictionary I.npy -o out.npy`);
  return cli.load('out.npy').rows;
}

describe('.npy', () => {
  test.for(numberTypes)('reads %s in every byte order and memory order', (type, { cli }) => {
    const shift = /[if]/.test(type) ? 40 : 0;
    const value = (i) => (type === 'b1' ? i % 2 : 7 * i - shift);
    const rows = times(5, (n) => times(3, (i) => value(3 * n + i)));
    for (const order of '<>') {
      for (const fortran of [false, true]) {
        cli.save('X.npy', rows, order + type, { fortran });
        expect(readBack(cli, 'X.npy', 3)).toEqual(rows);
      }
    }
  });

  test('reads a Fortran array of many blocks', ({ cli }) => {
    const rows = times(4500, (n) => times(19, (i) => 19 * n + i));
    cli.save('X.npy', rows, '>i4', { fortran: true });
    cli.save('I.npy', identity(19));
    cli.run('encode X.npy --dictionary I.npy -o W.npy --sparsity 19');
    expect(rmse(cli.load('W.npy').values, rows.flat())).toBeLessThan(1e-9);
  });

  test('reads later versions, other writers and a single row', ({ cli }) => {
    for (const version of [2, 3]) {
      cli.save('X.npy', [[1, 2]], '<f4', { version });
      expect(readBack(cli, 'X.npy', 2)).toEqual([[1, 2]]);
    }
    const header = npyHeader('{"shape":( 1L , 2L ) ,"fortran_order" : False,"descr":"|u1"}');
    cli.write('X.npy', Buffer.concat([header, Buffer.from([1, 2])]));
    expect(readBack(cli, 'X.npy', 2)).toEqual([[1, 2]]);
    cli.save('X.npy', [1, 2]);
    expect(readBack(cli, 'X.npy', 2)).toEqual([[1, 2]]);
  });

  const whole = toNpy(identity(2));
  const claiming = (type, shape) => npyHeader(describeArray(type, shape));
  test.for([
    ['is empty', Buffer.alloc(0)],
    ['is not a .npy file', Buffer.from('1,2\n3,4\n')],
    ['is an .npz archive', Buffer.from('PK\x03\x04....')],
    ['is cut short inside', whole.subarray(0, 20)],
    ['is cut short: its shape (2, 2) needs 32 bytes, but it holds 31', whole.subarray(0, -1)],
    ['is cut short: its shape (65536, 65536)', claiming('<f4', [65536, 65536])],
    ['is cut short', claiming('<f8', [2n ** 62n, 4])],
    ['has the impossible shape', claiming('<f8', [0, 2n ** 62n, 4])],
    ['has a damaged .npy header', claiming('<f8', [-1, 2])],
    ['has the unknown .npy version 4', toNpy([1], '<f8', { version: 4 })],
    ['holds complex numbers', claiming('<c16', [0, 2])],
    ['holds Python objects', claiming('|O', [0, 2])],
    ["holds values of type '<U8'", claiming('<U8', [0, 2])],
    ['holds records', npyHeader("{'descr': [('x', '<f4')], 'shape': (0,)}")],
    ['has the shape (1, 1, 2)', toNpy([[[1, 2]]])],
    ['has the shape (1, 65537)', toNpy([times(65537, () => 1)], '|u1')],
  ])('says that a file %s', ([problem, bytes], { cli }) => {
    cli.write('X.npy', bytes);
    expect(cli.refuse('learn X.npy -o D.npy', 1, memoryCap(100))).toContain(`X.npy ${problem}`);
  });

  test('says why a path cannot be read', ({ cli }) => {
    expect(cli.refuse('learn X.npy -o D.npy')).toMatch(/X.npy cannot be read: No such file/);
    expect(cli.refuse('learn . -o D.npy')).toMatch(/is a folder/);
  });

  test('learns from and codes a file larger than its memory', ({ cli }) => {
    const [count, length] = [300_000, 256];
    const header = npyHeader(describeArray('<f4', [count, length]));
    const last = new Float32Array(length);
    last[1] = 5;
    // The zeros between are a hole, which takes no room on the disk.
    cli.write('X.npy', header);
    fs.truncateSync(cli.path('X.npy'), header.length + (count - 1) * last.byteLength);
    fs.appendFileSync(cli.path('X.npy'), last);
    cli.save('D.npy', identity(length).slice(0, 4));
    cli.succeed(`${memoryCap(200)}
      atomsmith encode X.npy --dictionary D.npy -o W.mtx --sparsity 1 --threads 2
      atomsmith learn X.npy --init D.npy -o L.npy --sparsity 1 --epochs 1 --threads 2`);
    expect(cli.read('W.mtx').toString()).toMatch(/\n300000 4 1\n300000 2 5\n$/);
    expect(cli.load('L.npy').shape).toEqual([4, length]);
  });
});

describe('.mtx', () => {
  const banner = '%%MatrixMarket matrix coordinate';

  test.for([
    ['any order', `${banner} real general\n2 2 3\n2 1 -.5e1\n1 2 +1\n1 2 2\n`, [0, 3, -5, 0]],
    ['Windows', `\ufeff${banner} REAL general\r\n% a\r\n\r\n2\t2  1 \r\n 2 2 4`, [0, 0, 0, 4]],
    ['symmetry', `${banner} integer symmetric\n2 2 2\n1 1 1\n2 1 2\n`, [1, 2, 2, 0]],
    ['skew symmetry', `${banner} real skew-symmetric\n2 2 1\n2 1 2\n`, [0, -2, 2, 0]],
    ['a pattern', `${banner} pattern general\n2 2 1\n1 2\n`, [0, 1, 0, 0]],
  ])('reads %s', ([, text, values], { cli }) => {
    cli.write('W.mtx', text);
    expect(readBack(cli, 'W.mtx', 2).flat()).toEqual(values);
  });

  test('takes a stored zero for no entry, as a dense file does', ({ cli }) => {
    const entries = ['1 1 1', '1 2 0', '2 1 1', '2 2 3', '2 2 -3', '3 1 1', '3 3 1', '4 2 1'];
    cli.write('W.mtx', `${banner} real general\n4 3 8\n${entries.join('\n')}\n`);
    expect(cli.run('blocks --codes W.mtx --block-size 2 -o B.npy').blocks).toEqual([0, 1, 0]);
  });

  test('is grouped by its entries, however many empty rows lie between them', ({ cli }) => {
    const entries = ['1 1 1', '1 4 1', '65536 2 1', '65537 1 1', '3000000 2 1', '3000000 3 1'];
    cli.write('W.mtx', `${banner} real general\n3000001 4 6\n${entries.join('\n')}\n`);
    expect(cli.run('blocks --codes W.mtx --block-size 2 -o B.npy').blocks).toEqual([0, 1, 1, 0]);
  });

  test('is written with every bit of a float, of any size', ({ cli }) => {
    // Each power of ten, and its neighbours, among which the rounding carries into a new digit.
    const powers = Float32Array.from(times(76, (n) => Number(`1e${n - 37}`)));
    const bits = [...new Int32Array(powers.buffer)].flatMap((at) => [at - 1, at, at + 1]);
    const spread = times(2000, (n) => 0x00800000 + 1_065_353 * n);
    const values = new Float32Array(Int32Array.from([...bits, ...spread]).buffer);
    const rows = Array.from(values, (value, n) => [n % 2 ? -value : value]);
    cli.save('X.npy', rows, '<f4');
    cli.save('I.npy', identity(1));
    cli.run('encode X.npy --dictionary I.npy --sparsity 1 -o W.mtx');
    const lines = cli.read('W.mtx').toString().trimEnd().split('\n').slice(3);
    expect(lines.map((line) => [Math.fround(line.split(' ')[2])])).toEqual(rows);
  });

  test.for([
    [/line 1 .* the banner/, '1 1 1\n'],
    [/line 1 .* coordinate format/, '%%MatrixMarket matrix array real general\n'],
    [/CR alone/, `${banner} real general\r2 2 0\r`],
    [/line 3 reads "3 1 1", .* a row from 1 to 2/, `${banner} real general\n2 2 1\n3 1 1\n`],
    [/line 3 reads "1 1 1,5", .* finite value/, `${banner} real general\n2 2 1\n1 1 1,5\n`],
    [/line 3 .* finite value/, `${banner} real general\n2 2 1\n1 1 nan\n`],
    [/holds 1 of its 2000000000/, `${banner} real general\n2 2 2000000000\n1 1 1\n`],
    [/more than its 1 entries/, `${banner} real general\n2 2 1\n1 1 1\n2 2 1\n`],
    [/\(2, 3\).*\(2, 2\)/, `${banner} real general\n2 3 0\n`],
  ])('refuses with %s', ([problem, text], { cli }) => {
    cli.write('W.mtx', text);
    cli.save('I.npy', identity(2));
    const words = 'reconstruct W.mtx --dictionary I.npy -o out.npy';
    expect(cli.refuse(words, 1, memoryCap(100))).toMatch(problem);
  });
});
