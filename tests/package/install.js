import { execFile } from 'node:child_process';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

import { root } from '../../.tools/shell.js';

export const exec = promisify(execFile);

/** The Node that started `npm test`, which may be as old as 20. The tests run on the toolchain's. */
export const usersNode = process.env.npm_node_execpath ?? process.execPath;

/** A project outside the checkout, with the examples and the packed tarball installed. */
export async function installPackage() {
  const folder = await mkdtemp(path.join(tmpdir(), 'atomsmith user '));
  await cp(path.join(import.meta.dirname, 'examples'), folder, { recursive: true });
  await writeFile(path.join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const pack = ['pack', '--json', '--ignore-scripts', '--pack-destination', folder];
  const [tarball] = JSON.parse((await exec('npm', pack, { cwd: root })).stdout);
  await exec('npm', ['install', '--offline', '--no-audit', `./${tarball.filename}`], {
    cwd: folder,
  });
  return { folder, tarball, remove: () => rm(folder, { recursive: true }) };
}
