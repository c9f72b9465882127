import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';

import { dependencyFaults } from './layers.js';
import { fitPython } from './setup.js';
import { fail, root, run, say } from './shell.js';

/** The project's files, committed or not. @param {string[]} patterns */
function files(...patterns) {
  const list = ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', ...patterns];
  const names = run(list, { stdio: 'pipe' }).split('\0');
  return names.filter((name) => name && existsSync(path.join(root, name)));
}

const cppFiles = () => files('*.cpp', '*.h');
const webFiles = () => files('*.js', '*.ts', '*.tsx', '*.css', '*.html');

/** @param {string[]} args */
const ruff = (...args) => [...fitPython(), '-m', 'ruff', ...args, '--config=.config/ruff.toml'];

export function format() {
  run(ruff('format', '--quiet'));
  run(['clang-format', '-i', ...cppFiles()]);
  run(['prettier', '--write', '--log-level=warn', ...webFiles()]);
}

function checkDependencies() {
  const sources = [...cppFiles(), ...webFiles()];
  const faults = dependencyFaults(
    new Map(sources.map((file) => [file, readFileSync(path.join(root, file), 'utf8')])),
  );
  if (faults.length > 0) fail(`dependencies must run one way:\n${faults.join('\n')}`);
}

/** One for each source. @param {string} tools The native environment's folder. */
function tidyCommands(tools) {
  // A file that the build leaves out borrows the flags of a neighbour. One vector width will do.
  const native = [`-isystem${tools}/include`, '-DHWY_COMPILE_ONLY_STATIC'];
  // The WASM build's own commands have flags that only Emscripten knows.
  const cache = run(['em-config', 'CACHE'], { stdio: 'pipe' }).trim();
  const wasm = [
    ...['--target=wasm32-unknown-emscripten', `--sysroot=${cache}/sysroot`, '-std=c++20'],
    ...['-Xclang', '-iwithsysroot/include/compat', `-isystem${tools}/include/eigen3`],
    '-Inative/include',
  ];
  return files('*.cpp').map((file) => [
    ...['clang-tidy', '--quiet', file],
    ...(file.startsWith('wasm/')
      ? ['--', ...wasm]
      : ['-p', 'build/native', ...native.map((flag) => `--extra-arg=${flag}`)]),
  ]);
}

/**
 * Runs every check, one on each core, and shows what those that fail have found.
 * @param {string} tools The native environment's folder.
 */
export async function lint(tools) {
  checkDependencies();
  const commands = [
    ['clang-format', '--dry-run', '--Werror', ...cppFiles()],
    ['prettier', '--check', ...webFiles()],
    ['eslint', '--config', '.config/eslint.config.js', '--max-warnings=0', '.'],
    ...files('*tsconfig.json').map((project) => ['tsc', '--noEmit', '--project', project]),
    ruff('format', '--check'),
    ruff('check'),
    [...fitPython(), '-m', 'mypy', '--strict', '--cache-dir=build/mypy', 'bench/fit'],
    ...tidyCommands(tools),
  ];
  say(`running ${commands.length} checks.`);
  let failures = 0;
  const queue = commands.values();
  const work = async () => {
    for (const [program = '', ...args] of queue) {
      await new Promise((resolve) => {
        execFile(program, args, { cwd: root, maxBuffer: Infinity }, (error, stdout, stderr) => {
          if (error) console.error(`${program} failed:\n${stdout}${stderr}`);
          resolve((failures += error ? 1 : 0));
        });
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures > 0) fail(`${failures} checks failed. \`npm run format\` mends the formatting.`);
}
