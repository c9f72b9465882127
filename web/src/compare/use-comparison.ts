import {
  addNoise,
  psnr,
  runPaperDenoising,
  toGrey,
  type Matrix,
  type PaperSnapshot,
  type Picture,
} from 'atomsmith';

import type { Photo } from '../pictures/decode';
import { crop, regionOf, toImageData } from '../pictures/pixels';
import { onFreeCore, useTask } from '../state/task';

/** The dictionaries of the paper's Table 2. */
export const contenders = ['dct', 'ksvd', 'rls', 'pure'] as const;
export type Contender = (typeof contenders)[number];

/** The size of the paper's pictures. Each point of a chart denoises the whole picture once. */
export const MAX_SIDE = 512;

export interface Run {
  snapshots: PaperSnapshot[];
  result?: { image: ImageData; dictionary: Matrix; psnr?: number; seconds: number };
}

interface Comparison extends Record<Contender, Run> {
  noisy: { picture: Picture; image: ImageData; psnr: number };
}

/** Adds noise to the photo's grey levels, and lets each contender remove it. */
export function useComparison(photo: Photo | undefined, sigma: number, seed: number) {
  return useTask<Comparison>(
    photo &&
      (async (signal, publish) => {
        const middle = regionOf(photo.image, { width: MAX_SIDE, height: MAX_SIDE });
        const clean = await toGrey(crop(photo.image, middle), { signal });
        const picture = await addNoise(clean, { sigma, seed, signal });
        const score = await psnr(picture, clean, { peak: 255, signal });
        publish({ noisy: { picture, image: toImageData(picture), psnr: score } });

        const run = async (algorithm: Contender) => {
          let snapshots: PaperSnapshot[] = [];
          const onSnapshot = (snapshot: PaperSnapshot) => {
            snapshots = [...snapshots, snapshot];
            publish({ [algorithm]: { snapshots } });
          };
          const options = { clean, algorithm, sigma, seed, threads: 1, signal, onSnapshot };
          const result = await runPaperDenoising(picture, options);
          publish({
            [algorithm]: { snapshots, result: { ...result, image: toImageData(result.image) } },
          });
        };
        await Promise.all(contenders.map((algorithm) => onFreeCore(run, algorithm)));
      }),
    [photo, sigma, seed],
  );
}
