import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';

import * as vite from 'vite';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';

import { isolation, launchBrowser, serve } from '../support/browser.js';
import { installPackage } from './install.js';

const { folder, remove } = await installPackage();
const browser = await launchBrowser();
afterAll(async () => {
  await browser.close();
  await remove();
});

const entry = 'node_modules/atomsmith/build/package/index.js';
const bundler = path.join(folder, 'bundler');
const pages = [
  ['an ordinary page', {}, 'plain-core'],
  ['an isolated page', isolation, 'threads-core'],
];

async function site(root, headers) {
  const server = await serve(root, headers);
  onTestFinished(server.close);
  return server.url;
}

/** Opens an example, and waits for what it prints or throws. */
async function visit(url) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const modules = [];
  context.on('request', (request) => /\.wasm$/.test(request.url()) && modules.push(request.url()));
  const page = await context.newPage();
  const failure = new Promise((_, reject) => page.on('pageerror', reject));
  await page.goto(url);
  const output = await Promise.race([page.locator('output:not(:empty)').textContent(), failure]);
  return { page, output, wasmUrl: modules[0] };
}

/** By its bytes, as bundlers rename files. */
async function expectCore(url, core) {
  const served = Buffer.from(await (await fetch(url)).arrayBuffer());
  const file = path.join(folder, entry, `../workers/${core}.wasm`);
  expect(served.equals(await readFile(file))).toBe(true);
}

/** The example's noise is uniform over 50 levels, so its deviation is 50 / √12. */
async function expectDenoised(url, core) {
  const { page, output, wasmUrl } = await visit(url);
  expect(Math.abs(parseFloat(/sigma (.*)/.exec(output)[1]) - 14.4)).toBeLessThan(2);
  const error = await page.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, 128, 128);
    const colours = [...data].filter((_, i) => i % 4 !== 3);
    return Math.sqrt(colours.reduce((sum, value) => sum + (value - 125) ** 2, 0) / colours.length);
  });
  expect(error).toBeLessThan(4);
  await expectCore(wasmUrl, core);
}

describe('under a bundler with no configuration', () => {
  test.each(pages)('vite serves %s', async (_, headers, core) => {
    const server = await vite.createServer({
      root: bundler,
      logLevel: 'error',
      server: { headers, host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    await expectDenoised(server.resolvedUrls.local[0], core);
  });

  test('vite builds', async () => {
    await vite.build({ root: bundler, logLevel: 'error' });
    for (const [, headers, core] of pages) {
      await expectDenoised(await site(path.join(bundler, 'dist'), headers), core);
    }
  });

  test('webpack builds', async () => {
    const output = { path: path.join(bundler, 'dist') };
    const stats = await promisify(webpack)({ context: bundler, mode: 'production', output });
    const { errors, warnings } = stats.toJson('errors-warnings');
    // webpack remarks on any asset above 244 kB.
    expect([...errors, ...warnings].filter(({ message }) => !/size|perf/.test(message))).toEqual(
      [],
    );
    for (const [, headers, core] of pages) {
      await expectDenoised(`${await site(bundler, headers)}webpack.html`, core);
    }
  });
});

describe.each(pages)('with no bundler, on %s', (_, headers, core) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

  test.each([
    ['a module script', 'script/', {}],
    ['a strict Content-Security-Policy', 'script/', { 'Content-Security-Policy': policy }],
    ['a Web Worker', 'worker/', {}],
  ])('%s works', async (_, example, more) => {
    const { output, wasmUrl } = await visit(
      (await site(folder, { ...headers, ...more })) + example,
    );
    expect(output).toBe('100% of the atoms found');
    await expectCore(wasmUrl, core);
  });

  /** Runs `script` with the library, in a page. */
  async function inPage(script, origin) {
    const url = await site(folder, headers);
    const { page } = await visit(`${url}script/`);
    return page.evaluate(`import('${origin ?? url}${entry}').then(${script})`);
  }

  test('it loads from another origin', async () => {
    const cdn = await site(folder, { 'Access-Control-Allow-Origin': '*' });
    const script = async ({ runTrial }) => (await runTrial({ epochs: 3 })).error.length;
    expect(await inPage(script, cdn)).toBe(3);
  });

  test('threads change no bit', async () => {
    const [one, all] = await inPage(async ({ encode, makeProblem }) => {
      const { signals, dictionary } = await makeProblem({ length: 64, atoms: 256, signals: 8000 });
      const code = (threads) => encode(signals, dictionary, { sparsity: 3, threads });
      return [(await code(1)).values.join(), (await code(0)).values.join()];
    });
    expect(all === one).toBe(true);
  });

  test('an abort leaves the library and a learner usable', async () => {
    const outcome = await inPage(async ({ createLearner, makeProblem }) => {
      const { signals } = await makeProblem();
      const learner = await createLearner({ algorithm: 'mod', sparsity: 3, epochs: 1e6 });
      const controller = new AbortController();
      const onProgress = ({ epoch }) => epoch === 3 && controller.abort();
      const fit = learner.fit(signals, { signal: controller.signal, onProgress });
      return [await fit.catch((error) => error.name), (await learner.step(signals)).epoch];
    });
    expect(outcome).toEqual(['AbortError', 3]);
  });

  test('ImageData comes back in its own colour space', async () => {
    const outcome = await inPage(async ({ denoise, inpaint }) => {
      const picture = new ImageData(16, 12, { colorSpace: 'display-p3' });
      const mask = new Uint8Array(16 * 12).fill(1, 20, 24);
      const results = [await denoise(picture), await inpaint(picture, mask)];
      return results.map(({ image }) => [
        image instanceof ImageData,
        image.colorSpace,
        image.height,
      ]);
    });
    expect(outcome).toEqual(Array(2).fill([true, 'display-p3', 12]));
  });
});

test('a policy that forbids WebAssembly gives an error that says so', async () => {
  const url = await site(folder, { 'Content-Security-Policy': "default-src 'self'" });
  await expect(visit(`${url}script/`)).rejects.toThrow(/Content Security Policy/i);
});
