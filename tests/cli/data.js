export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const norm = (a) => Math.sqrt(dot(a, a));
export const rmse = (a, b) => norm(a.map((value, i) => value - b[i])) / Math.sqrt(a.length);
export const identity = (size) => times(size, (i) => times(size, (j) => Number(i === j)));
export const scaled = (rows, factor) => rows.map((row) => row.map((value) => value * factor));
export const support = (code) => code.flatMap((value, atom) => (value === 0 ? [] : [atom]));

export const combine = (code, atoms) =>
  atoms[0].map((_, i) => atoms.reduce((sum, atom, k) => sum + code[k] * atom[i], 0));

export function random(seed = 1) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** Noiseless signals, each made of `sparsity` blocks of consecutive unit atoms. */
export function problem({ length = 20, atoms = 30, count = 600, sparsity = 3, block = 1 } = {}) {
  const { uniform, normal } = random();
  const dictionary = times(atoms, () => {
    const atom = times(length, normal);
    return scaled([atom], 1 / norm(atom))[0];
  });
  const signals = times(count, () => {
    const used = new Set();
    while (used.size < sparsity) used.add(Math.floor((uniform() * atoms) / block));
    const code = times(atoms, (k) => (used.has(Math.floor(k / block)) ? normal() : 0));
    return combine(code, dictionary);
  });
  return { dictionary, signals };
}

/** How many of the true atoms have a learned one within the paper's tolerance. */
export const recovered = (truth, learned) =>
  truth.filter((atom) => learned.some((other) => Math.abs(dot(atom, other)) > 0.99)).length;

/** Rows of a shaded disc on a ramp, from 0 to 255, with a little colour if asked. */
export function scene(height, width, channels = 0) {
  const at = (y, x, c) =>
    60 + (40 * x) / width + 10 * c + (Math.hypot(y / height - 0.4, x / width - 0.3) < 0.25) * 90;
  return times(height, (y) =>
    times(width, (x) => (channels ? times(channels, (c) => at(y, x, c)) : at(y, x, 0))),
  );
}

export const mapDeep = (nested, change) =>
  Array.isArray(nested) ? nested.map((item) => mapDeep(item, change)) : change(nested);

export function noisy(nested, sigma, seed = 1) {
  const { normal } = random(seed);
  return mapDeep(nested, (value) => value + sigma * normal());
}

export const toBytes = (nested) =>
  mapDeep(nested, (v) => Math.min(255, Math.max(0, Math.round(v))));
