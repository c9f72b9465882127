import type { Matrix, PatchExplanation } from 'atomsmith';
import { format } from 'd3';
import { Fragment } from 'preact';

import { greyImage, Raster } from '../ui/raster';
import { atomImage } from './atom-images';

export interface Recipe extends PatchExplanation {
  dictionary: Matrix;
}

const whole = format('.0f');

function Tile({ image, caption, name }: { image: ImageData; caption: string; name?: string }) {
  return (
    <figure title={name}>
      <Raster image={image} label={name ?? caption} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** A patch as a sum: noisy → rebuilt = mean + weight × atom + … */
export function PatchRecipe({ recipe }: { recipe: Recipe }) {
  const { left, top, size, patch, estimate, mean, atoms, weights, dictionary } = recipe;
  const square = (values: number[]) => greyImage(size, size, (x, y) => values[y * size + x]);
  return (
    <>
      <div class="recipe">
        <Tile image={square(patch)} caption="Noisy" />
        <span>→</span>
        <Tile image={square(estimate)} caption="Rebuilt" />
        <span>=</span>
        <Tile image={greyImage(size, size, () => mean)} caption="Mean" />
        {atoms.map((atom, index) => (
          <Fragment key={atom}>
            <span>+</span>
            <Tile
              image={atomImage(dictionary, atom)}
              caption={`× ${whole(weights[index] ?? 0)}`}
              name={`Atom ${atom}`}
            />
          </Fragment>
        ))}
      </div>
      <p class="tally" aria-live="polite">
        The patch at ({left}, {top}) needs <b>{atoms.length}</b> of the {dictionary.rows} atoms
        {atoms.length === 0 ? ': it is flat, but for the noise. Try an edge.' : '.'}
      </p>
    </>
  );
}
