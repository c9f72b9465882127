import type { Matrix } from 'atomsmith';
import { max } from 'd3';

import { greyImage } from '../ui/raster';

/** Mid-grey is zero, and the atom's largest value is black or white. */
function shader({ data, cols }: Matrix, atom: number) {
  const values = data.subarray(atom * cols, (atom + 1) * cols);
  const scale = 127 / (max(values, Math.abs) ?? 1);
  return (x: number, y: number) => 128 + scale * (values[y * Math.sqrt(cols) + x] ?? 0);
}

export function atomImage(dictionary: Matrix, atom: number): ImageData {
  const side = Math.sqrt(dictionary.cols);
  return greyImage(side, side, shader(dictionary, atom));
}

/** All the atoms in a square grid, with a black line around each. */
export function dictionaryImage(dictionary: Matrix): ImageData {
  const pitch = Math.sqrt(dictionary.cols) + 1;
  const across = Math.ceil(Math.sqrt(dictionary.rows));
  const shaders = Array.from({ length: dictionary.rows }, (_, atom) => shader(dictionary, atom));
  return greyImage(across * pitch + 1, across * pitch + 1, (x, y) => {
    if (x % pitch === 0 || y % pitch === 0) return 0;
    const atom = Math.floor(y / pitch) * across + Math.floor(x / pitch);
    return shaders[atom]?.((x % pitch) - 1, (y % pitch) - 1);
  });
}
