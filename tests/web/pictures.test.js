import { crc32 } from 'node:zlib';

import { addNoise, explainPatch, runPaperDenoising, toGrey } from 'atomsmith';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';

import { isolation } from '../support/browser.js';
import {
  button,
  card,
  choose,
  downloadCsv,
  downloadPicture,
  expectAccessible,
  figure,
  openFile,
  pixelsOf,
  psnrOf,
  samplePath,
  useDemo,
} from './demo.js';

const open = useDemo();

const small = (name) =>
  sharp(samplePath(name)).extract({ left: 200, top: 100, width: 128, height: 96 });
const alphaOf = ({ data }) => data.filter((_, at) => at % 4 === 3);
const scoreOf = async (page, name) => parseFloat(await figure(page, name));

/** Opens a picture of the visitor's own, and waits for its result. */
async function openOwn(page, name, buffer, size = '128 × 96') {
  await openFile(page, name, buffer);
  await page.getByText(size).waitFor();
}

describe('denoise', () => {
  const openIsolated = useDemo(isolation);

  test('a sample is cleaned on load, and the download has the PSNR on the page', async () => {
    const page = await open('denoise?sample=chelsea');
    const [before, after] = [await scoreOf(page, 'PSNR before'), await scoreOf(page, 'PSNR after')];
    expect(before).toBeCloseTo(20 * Math.log10(255 / 25), 0);
    expect(after).toBeGreaterThan(31);
    const download = await downloadPicture(page);
    expect(psnrOf(download, await pixelsOf(samplePath('chelsea')))).toBeCloseTo(after, 1);

    await choose(page, 'What was removed');
    await page.getByRole('img', { name: 'Removed' }).waitFor();
    const divider = page.getByRole('slider', { name: 'Divider' });
    const { x, y, width, height } = await divider.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.mouse.up();
    expect(Math.abs((await divider.inputValue()) - 25)).toBeLessThan(2);
    await divider.press('Home');
    expect(await page.locator('.after').getAttribute('style')).toContain(' 0%)');
    await page.getByTitle('Show at actual size').click();
    await page.getByRole('application').press('+');
    await page.getByText('150%').waitFor();
    await expectAccessible(page);

    const threaded = await openIsolated('denoise?sample=chelsea');
    expect(await threaded.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(psnrOf(await downloadPicture(threaded), download)).toBe(Infinity);
  });

  test('own pictures: the noise is measured, alpha is kept, lost depth is reported', async () => {
    const page = await open('denoise?sample=chelsea&preset=fast');
    const { data, width, height } = await addNoise(
      await pixelsOf(await small('coffee').toBuffer()),
      { sigma: 15 },
    );
    const noisy = {
      data: new Uint8ClampedArray(data).map((value, at) =>
        at % 4 === 3 && at < 1024 ? at >> 2 : value,
      ),
    };
    await openOwn(
      page,
      '<i>.png',
      await sharp(noisy.data, { raw: { width, height, channels: 4 } })
        .png()
        .toBuffer(),
    );
    const sigma = Number((await figure(page, 'Noise found')).replace('σ = ', ''));
    expect(Math.abs(sigma - 15)).toBeLessThan(3);
    expect(alphaOf(await downloadPicture(page))).toEqual(new Uint8Array(alphaOf(noisy)));
    await button(page, '<i>.png').waitFor();

    await openFile(page, 'deep.png', await small('coffee').toColourspace('rgb16').toBuffer());
    await page.getByText('the browser reduces it to 8').waitFor();
  });

  test.each(['drop', 'paste'])('a %s on any view opens the picture', async (type) => {
    const page = await open('recovery?trials=1&epochs=1');
    await page.getByText('Trials 1 of 1').waitFor();
    await page.evaluate(
      ([type, bytes]) => {
        const files = new DataTransfer();
        files.items.add(new File([new Uint8Array(bytes)], 'mine.png'));
        const Event = type === 'drop' ? DragEvent : ClipboardEvent;
        dispatchEvent(new Event(type, { dataTransfer: files, clipboardData: files }));
      },
      [type, [...(await small('camera').toBuffer())]],
    );
    await page.getByText('128 × 96').waitFor();
  });

  test('a rotated phone photo comes out the right way up', async () => {
    const page = await open('denoise?sample=chelsea&preset=fast');
    const photo = await small('coffee')
      .withMetadata({ orientation: 6 })
      .jpeg({ quality: 95 })
      .toBuffer();
    await openOwn(page, 'phone.jpg', photo, '96 × 128');
    const upright = await pixelsOf(await sharp(photo).rotate().png().toBuffer());
    expect(psnrOf(await downloadPicture(page), upright)).toBeGreaterThan(35);
  });

  test('a 12-megapixel photo gets a preview and progress, and can be cancelled', async () => {
    const page = await open('denoise?sample=chelsea&preset=fast');
    const noise = { type: 'gaussian', mean: 128, sigma: 8 };
    const tile = await sharp({ create: { width: 500, height: 500, channels: 3, noise } })
      .png()
      .toBuffer();
    const photo = sharp(tile).extend({ right: 3500, bottom: 2500, extendWith: 'repeat' });
    await openFile(page, 'large.jpg', await photo.jpeg({ quality: 90 }).toBuffer());
    await page.getByRole('img', { name: 'Preview' }).waitFor();
    await page
      .locator('.working')
      .getByText(/^[1-9]\d?%$/)
      .waitFor();
    await button(page, 'Cancel').click();
    await page.getByText('Cancelled.').waitFor();
    expect(await button(page, 'Download PNG').isDisabled()).toBe(true);
    await button(page, 'Cat').click();
    expect(await scoreOf(page, 'PSNR after')).toBeGreaterThan(30);
  });

  test('a bad file is refused by name and cause, and the last picture stays', async () => {
    const page = await open('denoise?sample=chelsea&preset=fast');
    const png = await small('coffee').toBuffer();
    const jpeg = await small('coffee').jpeg().toBuffer();
    const huge = Buffer.from(png);
    huge.writeUInt32BE(65536, 16);
    huge.writeUInt32BE(65536, 20);
    huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);

    await openOwn(page, 'good.png', png);
    for (const [name, buffer, cause] of [
      ['notes.png', Buffer.from('Not a picture at all.'), 'is not a picture'],
      ['empty.png', Buffer.alloc(0), 'is not a picture'],
      ['cut.png', png.subarray(0, png.length >> 1), 'is damaged or incomplete'],
      ['cut.jpg', jpeg.subarray(0, jpeg.length >> 1), 'is damaged or incomplete'],
      ['huge.png', huge, 'is too large, at 65536 × 65536'],
    ]) {
      await openFile(page, name, buffer);
      await page.getByText(`“${name}” ${cause}`).waitFor();
    }
    expect((await downloadPicture(page)).width).toBe(128);
  });
});

test('compare: the table, the charts and a patch agree with the library', async () => {
  const page = await open('compare?sample=chelsea');
  const file = await small('camera').toBuffer();
  await openFile(page, 'mine.png', file);
  await button(page, 'mine.png').waitFor();
  await page.getByRole('application').getByRole('img', { name: 'PURE' }).waitFor();
  await card(page, 'Results').filter({ hasNotText: '–' }).waitFor();

  const rows = await downloadCsv(page, 'Results');
  const scores = Object.fromEntries(rows.map((row) => [row.algorithm, row.psnrDb]));
  const clean = await toGrey(await pixelsOf(file));
  const noisy = await addNoise(clean, { sigma: 20 });
  expect(scores.ksvd).toBe((await runPaperDenoising(noisy, { algorithm: 'ksvd', clean })).psnr);
  expect(Math.min(...Object.values(scores))).toBeGreaterThan(27);

  const curve = await downloadCsv(page, 'PURE');
  expect(curve.length).toBeGreaterThan(5);
  expect(curve[0].psnrDb).toBeCloseTo(scores.dct, 2);
  expect(curve.at(-1).psnrDb).toBeCloseTo(scores.pure, 2);

  await page.getByRole('application').click({ position: { x: 120, y: 120 } });
  await page.waitForURL(/x=\d+&y=\d+/);
  const { x, y } = Object.fromEntries(new URLSearchParams(page.url().split('?')[1]));
  const patch = await explainPatch(
    noisy,
    (await runPaperDenoising(noisy, { algorithm: 'dct' })).dictionary,
    { x: +x, y: +y },
  );
  await choose(page, 'DCT');
  await page.getByText(`(${patch.left}, ${patch.top}) needs ${patch.atoms.length} of`).waitFor();
  await expectAccessible(page);
});

test('inpaint: only painted pixels change, by mouse or keys, and scratches go', async () => {
  const page = await open('inpaint?sample=chelsea');
  const strokes = (count) =>
    page.locator(`dt:text-is("Strokes") + dd:text-is("${count}")`).waitFor();
  const scratched = await downloadPicture(page);
  const scratchedScore = await scoreOf(page, 'PSNR');

  const picture = page.getByRole('application');
  await picture.press('Shift+ArrowRight');
  await strokes(1);
  const changed = (await downloadPicture(page)).data.reduce(
    (pixels, value, at) => (value === scratched.data[at] ? pixels : pixels.add(at >> 2)),
    new Set(),
  );
  expect(changed.size).toBeGreaterThan(20);
  for (const pixel of changed) {
    expect(Math.hypot((pixel % 451) - 227, Math.floor(pixel / 451) - 150)).toBeLessThan(10);
  }

  await picture.dragTo(picture, {
    sourcePosition: { x: 300, y: 100 },
    targetPosition: { x: 340, y: 130 },
  });
  await strokes(2);
  await button(page, 'Undo').click();
  await strokes(1);

  await button(page, 'Paint the scratches for me').click();
  await strokes(3);
  const score = await scoreOf(page, 'PSNR');
  expect(score).toBeGreaterThan(scratchedScore + 12);
  expect(psnrOf(await downloadPicture(page), await pixelsOf(samplePath('chelsea')))).toBeCloseTo(
    score,
    1,
  );
  await expectAccessible(page);
});
