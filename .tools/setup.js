// Installs what is missing. Each step leaves a stamp when it ends, so an interrupted one is redone.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

import { fail, root, say, step, which } from './shell.js';

/** @param {string} file */
function fingerprint(file) {
  const contents = readFileSync(path.join(root, file));
  return createHash('sha256').update(contents).digest('hex').slice(0, 12);
}

/** @param {string} file An environment file, whose only dashed list is its dependencies. */
function dependenciesIn(file) {
  return readFileSync(path.join(root, file), 'utf8').match(/(?<=^ +- )\S+/gm) ?? [];
}

function conda() {
  if (process.platform === 'win32') fail('building needs Linux or macOS. On Windows, use WSL.');
  return (
    process.env.MAMBA_EXE ??
    which('micromamba', 'mamba', 'conda') ??
    process.env.CONDA_EXE ??
    fail(
      'install micromamba, mamba or conda (see https://mamba.readthedocs.io), then run this again.',
    )
  );
}

/**
 * The folder of the conda environment that a file describes. Clones share it.
 * @param {string} name @param {string} file
 */
export function environment(name, file) {
  const cache = process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache');
  const prefix = path.join(cache, 'atomsmith', `${name}-${fingerprint(file)}`);
  const stamp = path.join(prefix, '.complete');
  if (!existsSync(stamp)) {
    const program = conda();
    say(`installing the ${name} tools in ${prefix}. This happens once.`);
    rmSync(prefix, { recursive: true, force: true });
    // `env create` would add the user's own channels, which may hold other builds.
    const create = ['create', '--yes', '--quiet', '--override-channels', '--channel=conda-forge'];
    step([program, ...create, '--prefix', prefix, ...dependenciesIn(file)], {
      remedy: `could not install ${file}. Check the network and the disk, then run this again.`,
    });
    writeFileSync(stamp, '');
  }
  return prefix;
}

/** The Python of the fitters and of the Python linters, which writes nothing beside the source. */
export function fitPython() {
  return [path.join(environment('fit', 'bench/fit/environment.yml'), 'bin', 'python'), '-B'];
}

/** Puts an environment's programs first on PATH. @param {string} prefix */
export function activate(prefix, programs = 'bin') {
  process.env.PATH = [path.join(prefix, programs), process.env.PATH].join(path.delimiter);
}

export function installPackages() {
  const stamp = path.join(root, 'node_modules', `.complete-${fingerprint('package-lock.json')}`);
  if (existsSync(stamp)) return;
  say('installing the npm packages.');
  // The settings of the npm that called us, such as --global or --dry-run, are not meant for this.
  step(['npm', 'ci', '--ignore-scripts', '--include=dev', '--no-global', '--no-dry-run'], {
    remedy: 'could not install the npm packages. Check the network, then run this again.',
  });
  writeFileSync(stamp, '');
}

/** Names a Chromium in the CHROMIUM variable, where the browser tests and benchmarks look. */
export async function installBrowser() {
  const installed = () => which('chromium', 'chromium-browser', 'google-chrome');
  if (process.env.CHROMIUM) return;
  const { chromium } = await import('playwright-core');
  if (!installed() && !existsSync(chromium.executablePath())) {
    say('installing Chromium for the browser tests.');
    const remedy = 'could not install Chromium. Install it, or set CHROMIUM to its path.';
    if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !isUbuntu()) {
      step(['apt-get', 'update', '-qq'], { remedy });
      step(['apt-get', 'install', '-qq', '--no-install-recommends', 'chromium'], {
        env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
        remedy,
      });
    } else {
      step(['playwright-core', 'install', '--no-shell', 'chromium'], { remedy });
    }
  }
  process.env.CHROMIUM = installed() ?? chromium.executablePath();
}

/** Ubuntu has Debian's version file, but its Chromium is a snap, which containers cannot run. */
function isUbuntu() {
  return /^ID=ubuntu$/m.test(readFileSync('/etc/os-release', 'utf8'));
}
