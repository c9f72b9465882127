// Checks that the sources depend on each other one way only.

import path from 'node:path';

/** The folders of native/src. Each may include those before it. */
const LAYERS = [
  'base',
  'simd',
  'linalg',
  'coding',
  'learning',
  'arrays',
  'restoration',
  'experiments',
];

/** @typedef {Map<string, string>} Sources The text of each file, by its path in the project. */

/** The project's files that one includes or imports. @param {string} file @param {Sources} sources */
function dependenciesOf(file, sources) {
  const names = sources.get(file)?.match(/(?<=^#include ")[^"]+|(?<=(?:from|^import) ')\.[^']+/gm);
  return (names ?? []).flatMap((name) => {
    const beside = path.posix.join(path.posix.dirname(file), name);
    const stem = beside.replace(/\.js$/, '');
    const places = [
      beside,
      `${stem}.ts`,
      `${stem}.tsx`,
      `native/src/${name}`,
      `native/include/${name}`,
    ];
    return places.find((place) => sources.has(place)) ?? [];
  });
}

/** Its layer's place, −1 for a public header, or undefined. @param {string} file */
function depthOf(file) {
  if (file.startsWith('native/include/')) return -1;
  const layer = /^native\/src\/([^/]+)/.exec(file)?.[1];
  if (layer === undefined) return undefined;
  if (!LAYERS.includes(layer)) throw new Error(`${file} is in no layer of .tools/layers.js`);
  return LAYERS.indexOf(layer);
}

/** @param {string} file @param {string} used */
function mayUse(file, used) {
  const doors = /^(native\/cli|wasm)\//;
  return (depthOf(used) ?? -1) <= (depthOf(file) ?? (doors.test(file) ? -1 : Infinity));
}

/** A sentence for each use against the layers' order, and for each circle. @param {Sources} sources */
export function dependencyFaults(sources) {
  /** @type {string[]} */
  const faults = [];
  const visited = new Set();
  /** @param {string} file @param {string[]} trail */
  const visit = (file, trail) => {
    if (trail.includes(file)) {
      faults.push(`a circle: ${[...trail.slice(trail.indexOf(file)), file].join(' → ')}`);
    }
    if (visited.has(file)) return;
    visited.add(file);
    for (const used of dependenciesOf(file, sources)) {
      if (!mayUse(file, used)) faults.push(`${file} may not use ${used}`);
      visit(used, [...trail, file]);
    }
  };
  for (const file of sources.keys()) visit(file, []);
  return faults;
}
