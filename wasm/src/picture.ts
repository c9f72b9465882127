import type { Picture, PictureLike } from './data.js';

/** Gives a result its input's kind: the core knows one type of byte array, and no ImageData. */
export function like<P extends Picture>(input: P, output: Picture): PictureLike<P> {
  if (input.data[Symbol.toStringTag] !== 'Uint8ClampedArray') return output as PictureLike<P>;
  const data = new Uint8ClampedArray(output.data.buffer as ArrayBuffer);
  return (
    typeof ImageData === 'function' && input instanceof ImageData
      ? new ImageData(data, output.width, output.height, { colorSpace: input.colorSpace })
      : { ...output, data }
  ) as PictureLike<P>;
}
