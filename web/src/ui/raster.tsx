import type { CSSProperties } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  image: ImageData;
  /** Without one, the picture is decoration. */
  label?: string;
  style?: CSSProperties;
}

export function Raster({ image, label, style }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(image, 0, 0), [image]);
  return (
    <canvas
      ref={canvas}
      width={image.width}
      height={image.height}
      role={label ? 'img' : undefined}
      aria-label={label}
      style={style}
    />
  );
}

/** An opaque picture, from the grey level (0 to 255) at each place. */
export function greyImage(
  width: number,
  height: number,
  levelAt: (x: number, y: number) => number | undefined,
): ImageData {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      data[at] = data[at + 1] = data[at + 2] = levelAt(x, y) ?? 0;
      data[at + 3] = 255;
    }
  }
  return image;
}
