import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';

import { activate, environment, installPackages } from './setup.js';
import { root, say, step } from './shell.js';

/**
 * Configures a CMake folder, unless the same command has already done so with the same tools.
 * @param {string} folder @param {string} tools @param {string[]} command
 */
function configure(folder, tools, command) {
  const stamp = path.join(root, folder, '.configured');
  const key = JSON.stringify([root, tools, command]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === key) return;
  rmSync(stamp, { force: true });
  step([...command, '--fresh', '-G', 'Ninja', '-B', folder, `-DCMAKE_PREFIX_PATH=${tools}`]);
  writeFileSync(stamp, key);
}

/** @param {string} folder @param {string[]} targets */
function compile(folder, targets = []) {
  process.env.CMAKE_BUILD_PARALLEL_LEVEL ??= String(availableParallelism());
  step(['cmake', '--build', folder, ...targets.flatMap((target) => ['--target', target])]);
}

/** Node 24, Emscripten and the npm packages. Returns the environment's folder. */
export function useWasmTools() {
  const tools = environment('wasm', 'wasm/environment.yml');
  activate(tools);
  activate(path.join(root, 'node_modules'), '.bin');
  // Settings for the user's own compilers would mislead these.
  const foreign = /^(C|CXX|CPP|LD)FLAGS$|^EM(SDK|_CONFIG|_CACHE)|^(LLVM|BINARYEN|NODE_JS)$/;
  for (const name of Object.keys(process.env)) {
    if (foreign.test(name)) Reflect.deleteProperty(process.env, name);
  }
  installPackages();
  return tools;
}

/** The npm package's files, in build/package. */
export function buildPackage() {
  const tools = useWasmTools();
  const linked = path.join(tools, '.linked');
  if (!existsSync(linked)) {
    say("the first link also builds Emscripten's system libraries, in a few silent minutes.");
  }
  configure('build/wasm', tools, ['emcmake', 'cmake', '-S', 'wasm', '-DCMAKE_BUILD_TYPE=Release']);
  mkdirSync(path.join(root, 'build/package/workers'), { recursive: true });
  compile('build/wasm');
  writeFileSync(linked, '');
  step(['tsc', '--project', 'wasm']);
  step(['rolldown', '--config', '.config/rolldown.config.js', '--log-level', 'warn']);
}

/** The demo, in build/web. */
export function buildSite() {
  step(['vite', 'build', 'web', '--logLevel', 'warn']);
}

/**
 * Prepares build/native, and leaves the compiler at hand for tests that build programs.
 * Returns the environment's folder.
 */
export function configureNative() {
  const tools = environment('native', 'environment.yml');
  activate(tools);
  Object.assign(process.env, {
    CXX: path.join(tools, 'bin', 'c++'),
    CONDA_PREFIX: tools,
    CMAKE_PREFIX_PATH: tools,
    CMAKE_GENERATOR: 'Ninja',
    CMAKE_CXX_COMPILER_LAUNCHER: 'ccache',
  });
  configure('build/native', tools, [
    'cmake',
    '--preset=native',
    '-DATOMSMITH_BENCH=ON',
    '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON',
  ]);
  return tools;
}

/** @param {string[]} targets All of them, if none is named. */
export function buildNative(...targets) {
  configureNative();
  compile('build/native', targets);
}
