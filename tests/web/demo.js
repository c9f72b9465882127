// Drives the production build in build/web, served from a sub-folder as a static host would.

import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

import axe from 'axe-core';
import { autoType, csvParse } from 'd3';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

import { launchBrowser, serve } from '../support/browser.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const samplePath = (name) => fromRoot(`web/public/samples/${name}.png`);

/** Returns a function that opens the page at an address such as `denoise?sigma=10`. */
export function useDemo(headers) {
  let browser, server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(fromRoot('build'), headers)]);
  });
  afterAll(async () => {
    server.close();
    await browser.close();
  });

  return async (address, options) => {
    // With reduced motion, a race shows its last epoch at once.
    const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
    const mishaps = [];
    page.on('pageerror', (error) => mishaps.push(error.message));
    page.on('request', (request) => {
      const url = request.url().replace(/^blob:/, '');
      if (!url.startsWith(server.url)) mishaps.push(`a request for ${url}`);
    });
    onTestFinished(async () => {
      await page.close();
      expect(mishaps).toEqual([]);
    });
    page.setDefaultTimeout(40_000);
    await page.goto(`${server.url}web/#/${address}`);
    return page;
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const choose = (page, name) => page.getByRole('radio', { name, exact: true }).click();
export const card = (page, name) => page.getByRole('region', { name, exact: true });
export const setNumber = (page, name, value) =>
  page.getByRole('spinbutton', { name }).fill(String(value));

export const openFile = (page, name, buffer) =>
  page.locator('[type=file]').setInputFiles({ name, buffer, mimeType: 'image/png' });

/** The text of a headline figure, once it is there. */
export const figure = (page, name) =>
  page.locator(`.figures dt:text-is("${name}") + dd`).innerText();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path());
}

export const downloadCsv = async (page, title) =>
  csvParse(String(await download(page, `Download CSV: ${title}`)), autoType);

export async function pixelsOf(file) {
  const { data, info } = await sharp(file)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data: new Uint8Array(data), width: info.width, height: info.height };
}

export const downloadPicture = async (page) => pixelsOf(await download(page, 'Download PNG'));

/** Of the colours of two RGBA pictures, worked out here and not by the library. */
export function psnrOf(picture, clean) {
  const errors = Array.from(picture.data, (value, at) => (value - clean.data[at]) ** 2);
  const colours = errors.filter((_, at) => at % 4 !== 3);
  return 10 * Math.log10((255 ** 2 * colours.length) / colours.reduce((a, b) => a + b));
}

/** No finding of axe-core in either theme, and nothing wider than a small phone. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ resultTypes: ['violations'] }),
    );
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
}
