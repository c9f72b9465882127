import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test as base } from 'vitest';

import { fromNpy, toNpy } from './npy.js';

export const root = path.resolve(import.meta.dirname, '../..');
export const build = path.resolve(root, process.env.ATOMSMITH_BUILD ?? 'build/native');

/** An empty folder, with a space in its path, in which to run the command. */
export class Workspace {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'atomsmith test '));

  constructor(bin = path.join(build, 'bin')) {
    const PATH = `${bin}${path.delimiter}${process.env.PATH}`;
    this.options = { cwd: this.folder, env: { ...process.env, PATH }, encoding: 'utf8' };
  }

  path = (name) => path.join(this.folder, name);
  list = (name = '') => fs.readdirSync(this.path(name)).sort();
  exists = (name) => fs.existsSync(this.path(name));
  read = (name) => fs.readFileSync(this.path(name));
  write = (name, bytes) => fs.writeFileSync(this.path(name), bytes);
  load = (name) => fromNpy(this.read(name));
  save = (name, ...array) => this.write(name, toNpy(...array));
  same = (a, b) => this.read(a).equals(this.read(b));
  remove = () => fs.rmSync(this.folder, { recursive: true });

  shell = (script) => spawnSync('bash', ['-ec', script], this.options);

  /** Runs a script that must succeed, and gives its output. */
  succeed(script) {
    const { status, stdout, stderr } = this.shell(script);
    expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  /** Runs the command, which must succeed, and gives its JSON. */
  run = (words) => JSON.parse(this.succeed(`atomsmith ${words} --json`));

  /** Runs the command, which must fail with this status and leave no file. Gives its message. */
  refuse(words, expectedStatus = 1, limits = '') {
    const before = this.list();
    const { status, stderr } = this.shell(`${limits}\natomsmith ${words}`);
    expect(status, `${words}\n${stderr}`).toBe(expectedStatus);
    expect(this.list()).toEqual(before);
    return stderr;
  }

  /** Sends the command a signal once `ready()`. Gives the signal that ended it. */
  async interrupt(words, signal, ready) {
    const child = spawn('atomsmith', words.split(' '), { ...this.options, stdio: 'ignore' });
    const ended = new Promise((resolve) => child.on('exit', (_, cause) => resolve(cause)));
    try {
      await expect.poll(ready, { interval: 5, timeout: 60_000 }).toBe(true);
    } finally {
      child.kill(signal);
    }
    return ended;
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads the fixtures from this pattern.
  cli: async ({}, use) => {
    const workspace = new Workspace();
    await use(workspace);
    workspace.remove();
  },
});

/** Caps the command's memory. The sanitizers reserve terabytes, so their builds go uncapped. */
export const memoryCap = (megabytes) =>
  /san$/.test(build) ? '' : `ulimit -d ${String(megabytes * 1024)}`;
