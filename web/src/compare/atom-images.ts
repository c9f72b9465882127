import type { Matrix } from 'atomsmith';
import { max } from 'd3';

import type { Region } from '../pictures/pixels';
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

function gridOf({ rows, cols }: Matrix) {
  const pitch = Math.sqrt(cols) + 1;
  const across = Math.ceil(Math.sqrt(rows));
  return { pitch, across, side: across * pitch + 1 };
}

/** Where an atom lies in the picture of its dictionary. */
export function frameOf(dictionary: Matrix, atom: number): Region {
  const { pitch, across } = gridOf(dictionary);
  const [column, row] = [atom % across, Math.floor(atom / across)];
  return { x: column * pitch + 0.5, y: row * pitch + 0.5, width: pitch, height: pitch };
}

/** All the atoms in a square grid, with a black line around each. */
export function dictionaryImage(dictionary: Matrix): ImageData {
  const { pitch, across, side } = gridOf(dictionary);
  const shaders = Array.from({ length: dictionary.rows }, (_, atom) => shader(dictionary, atom));
  return greyImage(side, side, (x, y) => {
    if (x % pitch === 0 || y % pitch === 0) return 0;
    const atom = Math.floor(y / pitch) * across + Math.floor(x / pitch);
    return shaders[atom]?.((x % pitch) - 1, (y % pitch) - 1);
  });
}
