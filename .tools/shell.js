import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} message */
export function say(message) {
  // Standard output belongs to the tool that was asked for, as in `npm pack --json`.
  console.error(`atomsmith: ${message}`);
}

/** @param {string} remedy @returns {never} */
export function fail(remedy) {
  say(remedy);
  process.exit(1);
}

/** The first of the programs that is on PATH. @param {string[]} names */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return candidates.find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/**
 * Runs a program from the project's root, and ends this process if it fails.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions & { remedy?: string }} [options]
 */
export function run([program = '', ...args], { remedy, ...options } = {}) {
  const result = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (result.signal === 'SIGINT') process.exit(130);
  if (result.status !== 0) {
    fail(remedy ?? `${path.basename(program)} failed. ${result.error?.message ?? 'See above.'}`);
  }
  return result.stdout?.toString() ?? '';
}

/** Runs a set-up or build step, whose output is only a report of progress. @type {typeof run} */
export function step(command, options) {
  return run(command, { stdio: ['ignore', 2, 2], ...options });
}
