// Work on whole pictures that would stall the page at twelve megapixels.

import { expose, transfer } from 'comlink';

import { drawMask, drawScratches } from '../inpaint/strokes';
import { canvasOf, decode } from './decode';

const jobs = {
  drawMask,
  drawScratches,

  async decode(file: File) {
    const photo = await decode(file);
    return transfer(photo, [photo.image.data.buffer]);
  },

  encodePng(image: ImageData): Promise<Blob> {
    const context = canvasOf(image.width, image.height);
    context.putImageData(image, 0, 0);
    return context.canvas.convertToBlob();
  },

  /** What one picture has that the other lacks, magnified around mid-grey. */
  difference(before: ImageData, after: ImageData, gain: number): ImageData {
    const { data } = before;
    const cleaned = after.data;
    data.forEach((value, at) => {
      if (at % 4 !== 3) data[at] = 128 + gain * (value - (cleaned[at] ?? 0));
    });
    return transfer(before, [data.buffer]);
  },
};

export type Jobs = typeof jobs;
expose(jobs);
