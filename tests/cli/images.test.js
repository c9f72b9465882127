// Image files are made and read here by libvips, which the command does not use.

import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect } from 'vitest';

import { mapDeep, noisy, rmse, scene, times, toBytes } from './data.js';
import { memoryCap, test } from './workspace.js';

function picture(nested, Samples = Uint8Array) {
  const raw = { height: nested.length, width: nested[0].length, channels: nested[0][0].length };
  const grey = raw.channels < 3;
  const space = Samples === Uint8Array ? (grey ? 'b-w' : 'srgb') : grey ? 'grey16' : 'rgb16';
  return sharp(Samples.from(nested.flat(2)), { raw }).toColourspace(space);
}

async function decode(bytes) {
  const image = sharp(bytes, { ignoreIcc: true, autoOrient: true });
  const { space, depth, channels, icc, autoOrient } = await image.metadata();
  // Raw output in libvips's 8-bit grey would drop alpha.
  const extract = (c) =>
    image.clone().toColourspace(space).extractChannel(c).raw({ depth }).toBuffer();
  const planes = await Promise.all(times(channels, extract));
  const read = (plane, i) => (depth === 'uchar' ? plane[i] : plane.readUInt16LE(2 * i));
  const pixels = times(autoOrient.width * autoOrient.height, (i) => planes.map((p) => read(p, i)));
  return { ...autoOrient, icc, values: pixels.flat() };
}

const colour = toBytes(noisy(scene(40, 56, 3), 12));

test.for(
  ['png', 'tiff'].flatMap((format) =>
    [1, 2, 3, 4].flatMap((channels) => [8, 16].map((bits) => [format, channels, bits])),
  ),
)(
  'keeps every bit of a %s with %i channels of %i bits',
  async ([format, channels, bits], { cli }) => {
    // Alpha runs down to 0, where premultiplying would destroy the colour.
    const sample = (y, x, c) => (c === channels - 1 ? x * y : 977 * (x + 3 * y + c)) % 2 ** bits;
    const samples = times(70, (y) => times(9, (x) => times(channels, (c) => sample(y, x, c))));
    cli.save('in.npy', samples, bits === 8 ? '|u1' : '<u2');
    cli.run(`denoise in.npy -o first.${format} --sigma 0`);
    cli.run(`denoise first.${format} -o second.${format} --sigma 0`);
    expect((await decode(cli.read(`second.${format}`))).values).toEqual(samples.flat(2));
  },
);

test('denoises the colour, and keeps alpha exact', async ({ cli }) => {
  const rgba = colour.map((row) => row.map((pixel, x) => [...pixel, (5 * x) % 256]));
  cli.write('in.png', await picture(rgba).png().toBuffer());
  cli.run('denoise in.png -o out.png');
  const { values } = await decode(cli.read('out.png'));
  const alpha = (_, i) => i % 4 === 3;
  expect(values.filter(alpha)).toEqual(rgba.flat(2).filter(alpha));
  expect(
    rmse(
      values.filter((_, i) => i % 4 !== 3),
      scene(40, 56, 3).flat(2),
    ),
  ).toBeLessThan(6);
});

test('denoises grey in RGBA as it does the grey file', async ({ cli }) => {
  const grey = toBytes(noisy(scene(48, 48), 15));
  cli.write(
    'grey.png',
    await picture(mapDeep(grey, (v) => [v]))
      .png()
      .toBuffer(),
  );
  cli.write(
    'rgba.png',
    await picture(mapDeep(grey, (v) => [v, v, v, 255]))
      .png()
      .toBuffer(),
  );
  cli.run('denoise grey.png rgba.png -o out');
  const { values } = await decode(cli.read('out/grey.png'));
  expect((await decode(cli.read('out/rgba.png'))).values).toEqual(
    values.flatMap((v) => [v, v, v, 255]),
  );
});

test.for([
  ['interlaced PNG', 'png', { progressive: true }],
  ['palette PNG', 'png', { palette: true, colours: 16 }],
  ['progressive JPEG', 'jpeg', { progressive: true, chromaSubsampling: '4:4:4' }],
  ['tiled TIFF', 'tiff', { tile: true, tileWidth: 16, tileHeight: 16, compression: 'lzw' }],
])('reads a %s', async ([, format, options], { cli }) => {
  cli.write(`in.${format}`, await picture(colour).toFormat(format, options).toBuffer());
  cli.run(`denoise in.${format} -o out.png --sigma 0`);
  const [before, after] = await Promise.all([`in.${format}`, 'out.png'].map(cli.read).map(decode));
  expect(rmse(after.values, before.values)).toBeLessThan(format === 'jpeg' ? 1 : 1e-9);
});

test.for([
  ['JPEG-compressed', 3, { compression: 'jpeg' }],
  ['4-bit', 1, { compression: 'none', bitdepth: 4 }],
])('does not store its result as a %s TIFF was stored', async ([, channels, options], { cli }) => {
  const image = picture(toBytes(noisy(scene(40, 56, channels), 12)));
  cli.write('in.tif', await image.tiff(options).toBuffer());
  for (const name of ['out.tif', 'out.npy']) cli.run(`denoise in.tif -o ${name} --preset fast`);
  const { values } = await decode(cli.read('out.tif'));
  expect(rmse(values, cli.load('out.npy').values)).toBe(0);
  expect(rmse(values, scene(40, 56, channels).flat(2))).toBeLessThan(15);
});

test.for(['jpeg', 'png', 'tiff'])('keeps the colour profile of a %s', async (format, { cli }) => {
  cli.write(`in.${format}`, await picture(colour).withIccProfile('p3').toFormat(format).toBuffer());
  cli.run(`denoise in.${format} -o out.${format} --preset fast`);
  const { icc } = await decode(cli.read(`in.${format}`));
  expect(icc.length).toBeGreaterThan(100);
  expect((await decode(cli.read(`out.${format}`))).icc).toEqual(icc);
});

test.for([2, 3, 4, 5, 6, 7, 8])('shows orientation %i the same way up', async (turn, { cli }) => {
  const image = picture(toBytes(scene(40, 56, 3))).withMetadata({ orientation: turn });
  cli.write('in.jpg', await image.jpeg({ quality: 95 }).toBuffer());
  const name = ['out.jpg', 'out.png', 'out.tif'][turn % 3];
  cli.run(`denoise in.jpg -o ${name} --sigma 0`);
  const [before, after] = await Promise.all(['in.jpg', name].map(cli.read).map(decode));
  expect([after.width, after.height]).toEqual([before.width, before.height]);
  expect(rmse(after.values, before.values)).toBeLessThan(2);
});

test.for(['P2\n# 12 bits\n64 64\n4095\n', 'P2# from 2 frames\r\n64#wide\r\n64 4095\r\n'])(
  "measures sigma in a 12-bit PGM's own units: %j",
  (header, { cli }) => {
    const values = mapDeep(toBytes(noisy(scene(64, 64), 10)), (value) => 16 * value).flat();
    cli.write('in.pgm', `${header}${values.join('\n')}\n`);
    expect(Math.abs(cli.run('denoise in.pgm -o out.pgm').sigma / 160 - 1)).toBeLessThan(0.15);
    expect(cli.read('out.pgm').toString('latin1')).toMatch(/^P5\s64 64\s65535\s/);
  },
);

test('names no empty cause for a damaged PGM', ({ cli }) => {
  cli.write('in.pgm', 'P2\n2 2\n255\n1 2 3');
  expect(cli.refuse('denoise in.pgm -o out.pgm')).toMatch(/in.pgm is damaged or cut short\n/);
  cli.write('in.pgm', 'P2\n2 two\n');
  expect(cli.refuse('denoise in.pgm -o out.pgm')).toMatch(/in.pgm is not a readable picture\n/);
});

test('writes WebP without loss', async ({ cli }) => {
  const rgba = colour.map((row) => row.map((pixel, x) => [...pixel, 1 + 4 * x]));
  for (const pixels of [colour, rgba]) {
    cli.write('in.webp', await picture(pixels).webp({ lossless: true }).toBuffer());
    cli.run('denoise in.webp -o out.webp --sigma 0');
    expect((await decode(cli.read('out.webp'))).values).toEqual(pixels.flat(2));
  }
});

test('inpaints with a mask painted on a transparent layer', async ({ cli }) => {
  const painted = times(40, (y) => times(56, () => [255, 0, 0, y === 7 ? 255 : 0]));
  cli.write('mask.png', await picture(painted).png().toBuffer());
  cli.write('in.png', await picture(colour).png().toBuffer());
  cli.run('inpaint in.png --mask mask.png -o out.png');
  const { values } = await decode(cli.read('out.png'));
  const before = colour.flat(2);
  const changed = values.flatMap((value, i) => (value === before[i] ? [] : Math.floor(i / 168)));
  expect(new Set(changed)).toEqual(new Set([7]));
});

test('refuses to drop alpha, depth, pages or inks', async ({ cli }) => {
  cli.save('alpha.npy', scene(8, 8, 4), '|u1');
  expect(cli.refuse('denoise alpha.npy -o out.jpg')).toContain("cannot hold the picture's alpha");
  cli.save('wide.npy', scene(1, 70000), '|u1');
  expect(cli.refuse('denoise wide.npy -o out.jpg --sigma 0')).toContain('65500');
  cli.save('float.npy', scene(8, 8), '<f4');
  for (const name of ['out.png', 'out.pgm']) {
    expect(cli.refuse(`denoise float.npy -o ${name}`)).toContain('32-bit floats');
  }
  const page = await picture(colour).png().toBuffer();
  cli.write(
    'stack.tif',
    await sharp([page, page], { join: { animated: true } })
      .tiff()
      .toBuffer(),
  );
  expect(cli.refuse('denoise stack.tif -o out.tif')).toContain('holds several pictures');
  cli.write('print.jpg', await sharp(page).toColourspace('cmyk').jpeg().toBuffer());
  expect(cli.refuse('denoise print.jpg -o out.jpg')).toContain('is CMYK');
});

test.for(['png', 'jpeg', 'tiff'])('refuses a truncated %s', async (format, { cli }) => {
  const bytes = await picture(colour).toFormat(format).toBuffer();
  cli.write(`in.${format}`, bytes.subarray(0, 0.7 * bytes.length));
  expect(cli.refuse(`denoise in.${format} -o out.png`)).toMatch(/cut short|not a readable picture/);
});

test.for([65536, 16000])(
  'refuses a false claim of %i² pixels in little memory',
  async (side, { cli }) => {
    const png = await picture(colour).png().toBuffer();
    png.writeUInt32BE(side, 16);
    png.writeUInt32BE(side, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    cli.write('in.png', png);
    cli.write('in.ppm', `P6 ${side} ${side} 255 abc`);
    for (const name of ['in.png', 'in.ppm']) {
      const message = cli.refuse(`denoise ${name} -o out.png`, 1, memoryCap(200));
      expect(message).toMatch(/65536|cut short|not a readable picture/);
    }
  },
);
