import type * as Atomsmith from 'atomsmith';

import type { Measured } from './results.ts';

/** A job as bench/native/recipe.cpp writes it. */
export interface Recipe {
  call: 'encode' | 'learn' | 'denoise' | 'inpaint';
  runners: string[];
  options: object;
  arrays: Record<
    string,
    { file: string; type: 'uint8' | 'float32' | 'float64'; shape: number[] }[]
  >;
}

interface Order {
  /** What to import, and the URL of the recipe's folder. */
  library: string;
  folder: string;
  recipe: Recipe;
  threads: number;
}

/** Runs in Node, and is sent to Chromium as text, so it may use nothing else from this file. */
export async function runRecipe({ library, folder, recipe, threads }: Order): Promise<Measured> {
  const atomsmith = (await import(library)) as typeof Atomsmith;
  const options = { ...recipe.options, threads };

  /** The first array of a name, in a form that is both a matrix and a picture. */
  async function load(name: string) {
    const entry = recipe.arrays[name]?.[0];
    if (!entry) throw new Error(`the recipe has no ${name}`);
    const Typed = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array }[entry.type];
    const data = new Typed(await (await fetch(folder + entry.file)).arrayBuffer());
    const [rows = 0, cols = 0] = entry.shape;
    return {
      matrix: { data: data as Atomsmith.Floats, rows, cols },
      picture: { data, width: cols, height: rows },
    };
  }

  /** The fastest of as many runs as start within two seconds, as the first ones warm the engine. */
  async function bestTime<T>(work: () => Promise<T>): Promise<[number, T]> {
    let best = Infinity;
    for (const end = performance.now() + 2000; ;) {
      const start = performance.now();
      const result = await work();
      best = Math.min(best, performance.now() - start);
      if (performance.now() > end) return [best / 1000, result];
    }
  }

  async function rmse(signals: Atomsmith.Matrix, codes: Atomsmith.Codes, atoms: Atomsmith.Matrix) {
    const { data } = await atomsmith.reconstruct(codes, atoms);
    let sum = 0;
    data.forEach((value, i) => (sum += (value - (signals.data[i] ?? NaN)) ** 2));
    return Math.sqrt(sum / data.length);
  }

  if (recipe.call === 'encode') {
    const signals = (await load('signals')).matrix;
    const atoms = (await load('dictionary')).matrix;
    const [seconds, codes] = await bestTime(() => atomsmith.encode(signals, atoms, options));
    return { seconds, quality: await rmse(signals, codes, atoms) };
  }
  if (recipe.call === 'learn') {
    const signals = (await load('signals')).matrix;
    const [seconds, { dictionary }] = await bestTime(() => atomsmith.learn(signals, options));
    const { sparsity } = recipe.options as { sparsity: number };
    const codes = await atomsmith.encode(signals, dictionary, { sparsity });
    return { seconds, quality: await rmse(signals, codes, dictionary) };
  }
  const damaged = (await load('image')).picture;
  const mask = recipe.call === 'inpaint' && ((await load('mask')).picture.data as Uint8Array);
  const [seconds, { image }] = await bestTime<{ image: Atomsmith.Picture }>(() =>
    mask ? atomsmith.inpaint(damaged, mask, options) : atomsmith.denoise(damaged, options),
  );
  const clean = (await load('clean')).picture;
  return { seconds, quality: await atomsmith.psnr(image, clean, { peak: 255 }) };
}
