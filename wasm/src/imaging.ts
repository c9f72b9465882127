import { call } from './call.js';
import type { Control } from './call.js';
import type { Bytes, Floats, Matrix, Picture, PictureLike } from './data.js';
import type { DenoiseOptions, InpaintOptions } from './described.js';
import { like } from './picture.js';

export interface Denoised<P extends Picture = Picture> {
  /** Of the input's kind, size and sample type, or of floats if asked, with its alpha unchanged. */
  image: PictureLike<P>;
  /** The deviation of the noise, as given or as estimated, in the image's units. */
  sigma: number;
  /** The atoms that were used. The `dictionary` option applies them to another picture. */
  dictionary: Matrix<Float32Array>;
}

/**
 * Removes the noise from a grey or colour picture.
 *
 * @example
 * const { image } = await denoise(context.getImageData(0, 0, width, height));
 * context.putImageData(image, 0, 0);
 */
export async function denoise(
  image: Picture,
  options: DenoiseOptions & Control & { float: true },
): Promise<Denoised<Picture<Floats>>>;
export async function denoise<P extends Picture>(
  image: P,
  options?: DenoiseOptions & Control,
): Promise<Denoised<P>>;
export async function denoise(
  image: Picture,
  options: DenoiseOptions & Control = {},
): Promise<Denoised | Denoised<Picture<Floats>>> {
  const denoised = await call<Denoised>('denoise', { image }, options);
  return options.float ? denoised : { ...denoised, image: like(image, denoised.image) };
}

/** Fills the pixels that are non-zero in the mask, and leaves the others as they are. */
export async function inpaint<P extends Picture>(
  image: P,
  mask: Picture<Bytes> | Bytes,
  options: InpaintOptions & Control = {},
): Promise<{ image: PictureLike<P> }> {
  // The core says what is wrong if there is no image.
  const { width, height } = Object(image) as Picture;
  if (ArrayBuffer.isView(mask)) mask = { data: mask, width, height };
  return { image: like(image, await call('inpaint', { image, mask }, options)) };
}
