import type { Picture } from 'atomsmith';

import { greyImage } from '../ui/raster';
import type { Size } from '../ui/use-size';

export interface Spot {
  x: number;
  y: number;
}

export type Region = Spot & Size;

/** A grey picture with values from 0 to 255, rounded and clamped for display. */
export function toImageData({ data, width, height }: Picture): ImageData {
  return greyImage(width, height, (x, y) => data[y * width + x]);
}

/** A place in a picture, as shares of its width and height. */
export type Focus = Spot;
export const MIDDLE: Focus = { x: 0.5, y: 0.5 };

const clamp = (value: number, most: number) => Math.min(Math.max(Math.floor(value), 0), most);

/** The part of a picture around the focus, at most `limit` in size. */
export function regionOf(picture: Size, limit: Size, focus = MIDDLE): Region {
  const width = Math.min(picture.width, limit.width);
  const height = Math.min(picture.height, limit.height);
  const x = clamp(focus.x * picture.width - width / 2, picture.width - width);
  const y = clamp(focus.y * picture.height - height / 2, picture.height - height);
  return { x, y, width, height };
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
  return { x: clamp(x, width - 1), y: clamp(y, height - 1) };
}
