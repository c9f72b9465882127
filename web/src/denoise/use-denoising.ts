import {
  addNoise,
  addNoiseClamped,
  denoise,
  psnr,
  toGrey,
  type DenoiseOptions,
  type NoiseOptions,
  type Progress,
} from 'atomsmith';
import type { RefObject } from 'preact';

import type { Photo } from '../pictures/decode';
import { crop, regionOf, toImageData, type Focus, type Region } from '../pictures/pixels';
import { useTask } from '../state/task';

export interface Noisy {
  image: ImageData;
  /** The picture before noise was added, if any was. */
  clean?: ImageData;
  psnr?: number;
}

export interface Denoising {
  progress: Progress;
  preview: { image: ImageData; region: Region };
  image: ImageData;
  sigma: number;
  seconds: number;
  psnr?: number;
}

/** A picture with more pixels than this gets the part that is in view cleaned first. */
const PREVIEW_FROM_PIXELS = 1.5e6;
const PREVIEW_SIZE = { width: 640, height: 448 };

/** The photo with noise added, or as it is without `noise`. */
export function useNoisy(photo: Photo | undefined, noise: NoiseOptions | undefined) {
  return useTask<{ noisy: Noisy }>(
    photo &&
      (async (signal, publish) => {
        const clean = photo.image;
        if (!noise) {
          publish({ noisy: { image: clean } });
          return;
        }
        // A grey picture gets grey noise.
        const image = photo.grey
          ? toImageData(await addNoise(await toGrey(clean, { signal }), { ...noise, signal }))
          : await addNoiseClamped(clean, { ...noise, signal });
        publish({ noisy: { image, clean, psnr: await psnr(image, clean, { signal }) } });
      }),
    [photo, JSON.stringify(noise)],
  );
}

export function useDenoising(
  noisy: Noisy | undefined,
  options: DenoiseOptions,
  focus: RefObject<Focus>,
) {
  return useTask<Denoising>(
    noisy &&
      (async (signal, publish) => {
        if (noisy.image.width * noisy.image.height > PREVIEW_FROM_PIXELS) {
          const region = regionOf(noisy.image, PREVIEW_SIZE, focus.current);
          const { image } = await denoise(crop(noisy.image, region), { ...options, signal });
          publish({ preview: { image, region } });
        }
        const start = performance.now();
        const { image, sigma } = await denoise(noisy.image, {
          ...options,
          signal,
          onProgress: (progress) => publish({ progress }),
        });
        const seconds = (performance.now() - start) / 1000;
        const score = noisy.clean && (await psnr(image, noisy.clean, { signal }));
        publish({ image, sigma, seconds, psnr: score });
      }),
    [noisy, JSON.stringify(options)],
  );
}
