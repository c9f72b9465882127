// The C++ package as others use it: installed, moved, and built against outside the checkout.

import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

import { build, root, Workspace } from '../cli/workspace.js';
import { writeSamples } from './samples.js';

const outside = new Workspace();
const prefix = outside.path('moved prefix');
Object.assign(outside.options.env, { BUILD: build, SOURCE: root, PREFIX: prefix });

beforeAll(() => {
  outside.succeed(`
    cmake --install "$BUILD" --prefix "$PWD/prefix"
    mv prefix "$PREFIX"
    cp -R "$SOURCE"/tests/cmake/examples/* .`);
});
afterAll(outside.remove);

const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
const snippets = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map((m) => m[1]);

/** Fails the consumer's configuration if the package asks for one of these. */
const without = (...packages) =>
  packages.map((name) => `-DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON`).join(' ');

test('find_package serves a consumer built with -march=native', () => {
  outside.succeed(`
    cmake -S find-package -B found -DCMAKE_PREFIX_PATH="$PREFIX" ${without('hwy')} \
      -DCMAKE_CXX_FLAGS='-O1 -march=native'
    cmake --build found`);
  expect(outside.succeed('found/recover')).toMatch(
    /^recovered 100% of the atoms, with a relative error of 0.0\d+\nsparsity must be/,
  );
});

test.runIf(process.platform === 'linux')(
  'the library shares no Eigen function with its host',
  () => {
    const symbols = outside.succeed('nm -DP "$PREFIX"/lib*/libatomsmith.so').split('\n');
    expect(symbols.filter((name) => /^_ZN9atomsmith6encode/.test(name))).not.toEqual([]);
    expect(symbols.filter((name) => /^_ZZ?NK?5Eigen/.test(name))).toEqual([]);
  },
);

// With ccache as the launcher, the library's objects come from the checkout's own build.
test('add_subdirectory needs only Eigen and Highway', { timeout: 900_000 }, () => {
  outside.succeed(`
    cmake -S add-subdirectory -B added -DATOMSMITH_SOURCE="$SOURCE" -DCMAKE_BUILD_TYPE=Release \
      ${without('CLI11', 'fmt', 'GTest', 'indicators', 'nlohmann_json', 'OpenImageIO')}
    cmake --build added`);
  expect(outside.succeed('added/code')).toBe('atom 0: 0.100\natom 1: 2.000\n');
});

test('atomsmith.h includes every header', () => {
  const folder = path.join(prefix, 'include/atomsmith');
  const umbrella = fs.readFileSync(path.join(folder, 'atomsmith.h'), 'utf8');
  const absent = fs.readdirSync(folder).filter((name) => !umbrella.includes(`/${name}"`));
  expect(absent).toEqual(['atomsmith.h']);
});

test.for(['README.md', 'docs/cpp.md'])('the programs in %s run', (file) => {
  const programs = snippets(file, 'cpp').filter((code) => code.includes('int main'));
  expect(programs).not.toEqual([]);
  outside.succeed('rm -rf snippet; cp -R find-package snippet');
  for (const program of programs) {
    outside.write('snippet/recover.cpp', program);
    outside.succeed(`
      cmake -S snippet -B snippet/build -DCMAKE_PREFIX_PATH="$PREFIX"
      cmake --build snippet/build
      snippet/build/recover`);
  }
});

/** Runs each line that calls the command, with the installed one. The races get a single trial. */
async function runExamples(text) {
  const lines = text
    .replaceAll('\\\n', '')
    .match(/^ *atomsmith .* -.*|^ *atomsmith experiment \w+$/gm);
  const workspace = new Workspace(path.join(prefix, 'bin'));
  await writeSamples(workspace);
  for (const line of lines.map((example) => example.replace(/ #.*/, ''))) {
    const race = /experiment (recovery|blocks)/.test(line);
    workspace.succeed(
      race ? `${line.replace(/ --(trials|epochs) \d+/g, '')} --trials 1 --epochs 1` : line,
    );
  }
  workspace.remove();
  return lines;
}

test.for(['README.md', 'docs/cli.md'])('the commands in %s run', async (file) => {
  expect((await runExamples(snippets(file, 'sh').join(''))).length).toBeGreaterThan(1);
});

test('the examples in the help run', async () => {
  const names = ['', 'encode', 'reconstruct', 'learn', 'blocks', 'denoise', 'inpaint'];
  names.push('experiment recovery', 'experiment blocks', 'experiment denoising');
  const examples = (name) => outside.succeed(`atomsmith ${name} --help`).split('Examples:')[1];
  for (const name of names) expect(await runExamples(examples(name))).not.toEqual([]);
});
