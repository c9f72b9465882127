import type { Picture } from 'atomsmith';
import { wrap } from 'comlink';

import { greyImage } from '../ui/raster';
import type { Size } from '../ui/use-size';
import type { Jobs } from './worker';

export const pictureWorker = wrap<Jobs>(
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

export interface Spot {
  x: number;
  y: number;
}

export type Region = Spot & Size;

/** A grey picture with values from 0 to 255, rounded and clamped for display. */
export function toImageData({ data, width, height }: Picture): ImageData {
  return greyImage(width, height, (x, y) => data[y * width + x]);
}

/** The middle of a picture, at most `limit` in size. */
export function middleOf(picture: Size, limit: Size): Region {
  const width = Math.min(picture.width, limit.width);
  const height = Math.min(picture.height, limit.height);
  return { x: (picture.width - width) >> 1, y: (picture.height - height) >> 1, width, height };
}

export function crop(image: ImageData, { x, y, width, height }: Region): ImageData {
  const part = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * image.width + x);
    part.data.set(image.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return part;
}

/** The pixel of the picture that is nearest to the spot. */
export function clampTo({ width, height }: Size, { x, y }: Spot): Spot {
  const clamp = (value: number, count: number) =>
    Math.min(Math.max(Math.floor(value), 0), count - 1);
  return { x: clamp(x, width), y: clamp(y, height) };
}
