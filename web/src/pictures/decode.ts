import { imageDimensionsFromData } from 'image-dimensions';

/** A picture as the page works with it: upright, in sRGB, with 8 bits a channel. */
export interface Photo {
  name: string;
  image: ImageData;
  /** Opaque and without colour. */
  grey: boolean;
  /** What was lost in opening it. */
  note?: string;
}

/** Above the 50 megapixels of a large phone sensor, and within the 4 GB of WebAssembly. */
const MAX_MEGAPIXELS = 52;
const MAX_MEGABYTES = 200;
/** No browser's canvas is reliable beyond this. */
const MAX_SIDE = 16_384;

const PNG_DEPTH_BYTE = 24;

function depthNote(type: string, bytes: Uint8Array): string | undefined {
  if (type === 'png' && bytes[PNG_DEPTH_BYTE] === 16) {
    return 'This picture has 16 bits a channel, and the browser reduces it to 8. The atomsmith command keeps all 16.';
  }
  if (type === 'avif' || type === 'heic') {
    return 'The browser gives this page 8 bits a channel, so any greater depth in this picture is lost.';
  }
}

function isGrey({ data }: ImageData): boolean {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] !== data[at + 1] || data[at] !== data[at + 2] || data[at + 3] !== 255)
      return false;
  }
  return true;
}

export function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`The browser has no room for ${width} × ${height} pixels.`);
  return context;
}

/** Checks the header first, so that a huge picture is refused before it takes any memory. */
export async function decode(file: File): Promise<Photo> {
  const refusal = (reason: string) => new Error(`“${file.name}” ${reason}.`);
  if (file.size > MAX_MEGABYTES * 1e6) throw refusal(`is larger than ${MAX_MEGABYTES} MB`);

  const bytes = new Uint8Array(await file.arrayBuffer());
  const header = imageDimensionsFromData(bytes);
  if (!header)
    throw refusal('is not a picture that this page reads. Try PNG, JPEG, WebP, AVIF or GIF');
  const { width, height, type } = header;
  if (width * height > MAX_MEGAPIXELS * 1e6 || Math.max(width, height) > MAX_SIDE) {
    throw refusal(
      `is too large, at ${width} × ${height} pixels. The limit is ${MAX_MEGAPIXELS} megapixels, and ${MAX_SIDE} pixels a side`,
    );
  }

  // This also turns the picture as its EXIF orientation says.
  const bitmap = await createImageBitmap(file).catch(() => {
    throw refusal(
      type === 'heic'
        ? 'is a HEIC picture, which this browser cannot read. Save it as a JPEG first'
        : 'is damaged or incomplete: the browser cannot decode it',
    );
  });
  const context = canvasOf(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
  bitmap.close();
  return { name: file.name, image, grey: isGrey(image), note: depthNote(type, bytes) };
}
