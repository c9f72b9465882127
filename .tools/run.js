// The npm scripts. Each installs what it lacks, so each works in a fresh clone.

import path from 'node:path';

import { buildNative, buildPackage, buildSite, configureNative, useWasmTools } from './build.js';
import { format, lint } from './lint.js';
import { activate, environment, fitPython, installBrowser } from './setup.js';
import { fail, root, run, say } from './shell.js';

const [name = '', ...args] = process.argv.slice(2);

/** @type {Record<string, () => void | Promise<void>>} */
const tasks = {
  package: buildPackage,

  start() {
    buildPackage();
    buildSite();
    run(['vite', 'preview', 'web', ...args]);
  },

  build() {
    buildPackage();
    buildSite();
    buildNative('atomsmith_cli');
  },

  async test() {
    buildPackage();
    buildSite();
    buildNative('all', 'atomsmith_probe');
    await installBrowser();
    // Arguments pick among the JavaScript tests.
    if (args.length === 0) {
      run(['ctest', '--preset=native']);
      const settings = ['-o', `pythonpath=${JSON.stringify(path.join(root, 'bench/fit'))}`];
      run([...fitPython(), '-m', 'pytest', '-q', '-p', 'no:cacheprovider', ...settings, 'tests']);
    }
    run(['vitest', 'run', '--config', '.config/vitest.config.js', '--root', '.', ...args]);
  },

  async bench() {
    buildPackage();
    buildNative('atomsmith_cli', 'atomsmith_bench');
    await installBrowser();
    const python = () => path.join(environment('peers', 'bench/environment.yml'), 'bin', 'python');
    process.env.ATOMSMITH_PYTHON ??= python();
    run(['node', 'bench/run.ts', ...args]);
  },

  fit() {
    buildNative('atomsmith_probe');
    // The fitters keep every core busy themselves.
    const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
    const cwd = process.env.INIT_CWD ?? root;
    run([...fitPython(), path.join(root, 'bench/fit/fit.py'), ...args], { env, cwd });
  },

  docs() {
    activate(environment('docs', 'docs/environment.yml'));
    run(['doxygen', '.config/Doxyfile']);
    say('the reference is in build/docs/index.html.');
  },

  async lint() {
    buildPackage();
    await lint(configureNative());
  },

  format() {
    useWasmTools();
    configureNative();
    format();
  },
};

if (parseInt(process.versions.node) < 20) fail('install Node 20 or later, then run this again.');
await (tasks[name] ?? fail(`the tasks are ${Object.keys(tasks).join(', ')}.`))();
