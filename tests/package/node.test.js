import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { afterAll, describe, expect, test } from 'vitest';

import { root } from '../../.tools/shell.js';
import { exec, installPackage, usersNode } from './install.js';

const { folder, tarball, remove } = await installPackage();
afterAll(remove);

const installed = (file) => path.join(folder, 'node_modules/atomsmith', file);

/** Node must exit by itself, and print no warning. */
async function node(...args) {
  const { stdout, stderr } = await exec(usersNode, args, { cwd: folder, timeout: 60_000 });
  expect(stderr).toBe('');
  return stdout.trim();
}
const evaluate = (code) => node('--input-type=module', '--eval', code);

describe('the tarball', () => {
  test('needs no other package and no install script', async () => {
    const manifest = JSON.parse(await readFile(installed('package.json'), 'utf8'));
    expect(manifest.dependencies).toBeUndefined();
    expect(Object.keys(manifest.scripts).filter((name) => /install/.test(name))).toEqual([]);
  });

  test('has .wasm files of under 550 kB gzipped', async () => {
    const files = tarball.files.filter((file) => file.path.endsWith('.wasm'));
    expect(files).toHaveLength(3);
    for (const file of files) {
      expect(gzipSync(await readFile(installed(file.path))).length).toBeLessThan(550_000);
    }
  });

  test('has strict types', async () => {
    const tsc = path.join(root, 'node_modules/typescript/bin/tsc');
    const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
    expect(await node(tsc, ...flags, 'typescript/index.ts')).toBe('');
  });
});

describe('in Node', () => {
  test('the example runs, and the process ends', async () => {
    expect(await node('node/index.js')).toBe('6000 coefficients, 100% of the atoms found');
  });

  test('importing starts nothing and adds no global', async () => {
    const output = await evaluate(`
      const before = new Set(Reflect.ownKeys(globalThis));
      let workers = 0;
      process.on('worker', () => workers++);
      await import('atomsmith');
      await new Promise(setImmediate);
      console.log(workers, Reflect.ownKeys(globalThis).filter((key) => !before.has(key)));`);
    expect(output).toBe('0 []');
  });

  test('the process ends after an abort', async () => {
    const output = await evaluate(`
      import { runRace } from 'atomsmith';
      const signal = AbortSignal.timeout(200);
      await runRace({ trials: 10000, signal }).catch((error) => console.log(error.name));`);
    expect(output).toBe('TimeoutError');
  });

  test('it works inside a worker thread', async () => {
    await writeFile(
      path.join(folder, 'threaded.js'),
      `import { Worker } from 'node:worker_threads'; new Worker('./node/index.js');`,
    );
    expect(await node('threaded.js')).toContain('100% of the atoms found');
  });

  test('the .wasm can be elsewhere, and a wrong place is named', async () => {
    await copyFile(installed('build/package/workers/node-core.wasm'), path.join(folder, 'a.wasm'));
    const output = await evaluate(`
      import { configure, overcompleteDct } from 'atomsmith';
      configure({ locateWasm: () => 'missing.wasm' });
      await overcompleteDct(4, 9).catch((error) => console.log(error.name, error.message));
      configure({ locateWasm: () => 'a.wasm' });
      console.log((await overcompleteDct(4, 9)).rows);`);
    expect(output).toMatch(/^AtomsmithError .*missing\.wasm.*\n9$/);
  });
});

describe.each(['README.md', 'docs/javascript.md'])('the code in %s', async (page) => {
  const text = await readFile(path.join(root, page), 'utf8');
  const snippets = [...text.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  // What the prose around a snippet leaves to the reader.
  const given = `
    import * as atomsmith from 'atomsmith';
    const { signals, dictionary } = await atomsmith.makeProblem({ length: 64, signals: 600 });
    const data = Uint8ClampedArray.from({ length: 64 * 64 * 4 }, () => 100 + 50 * Math.random());
    const imageData = { data, width: 64, height: 64 };
    const control = { onProgress() {}, signal: new AbortController().signal };
    Object.assign(globalThis, atomsmith, control, { signals, dictionary, imageData });`;
  await writeFile(path.join(folder, 'given.js'), given);

  test('exists', () => expect(snippets).not.toEqual([]));

  test.each(snippets.map((code, index) => [index + 1, code]))('runs: %i', async (_, code) => {
    await node('--import', './given.js', '--input-type=module', '--eval', code);
  });
});
