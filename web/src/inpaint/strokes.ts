import { canvasOf } from '../pictures/decode';
import type { Spot } from '../pictures/pixels';
import type { Size } from '../ui/use-size';

export interface Stroke {
  spots: Spot[];
  width: number;
}

/** As SVG path data. The first spot comes twice, so that a stroke of one spot is a dot. */
export const pathOf = ({ spots }: Stroke): string =>
  `M${[...spots.slice(0, 1), ...spots].map(({ x, y }) => `${x},${y}`).join('L')}`;

/** In percent of the picture's width and height. */
const SCRATCHES = [
  [
    { x: 12, y: 22 },
    { x: 26, y: 30 },
    { x: 42, y: 44 },
    { x: 55, y: 66 },
  ],
  [
    { x: 88, y: 14 },
    { x: 79, y: 27 },
    { x: 73, y: 43 },
    { x: 70, y: 60 },
  ],
  [
    { x: 22, y: 82 },
    { x: 38, y: 77 },
    { x: 56, y: 78 },
    { x: 76, y: 85 },
  ],
];

export function scratchesOn({ width, height }: Size, strokeWidth: number): Stroke[] {
  return SCRATCHES.map((spots) => ({
    width: strokeWidth,
    spots: spots.map(({ x, y }) => ({ x: (x * width) / 100, y: (y * height) / 100 })),
  }));
}

function paint(context: OffscreenCanvasRenderingContext2D, strokes: Stroke[]): ImageData {
  context.strokeStyle = 'white';
  context.lineCap = context.lineJoin = 'round';
  for (const stroke of strokes) {
    context.lineWidth = stroke.width;
    context.stroke(new Path2D(pathOf(stroke)));
  }
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

export function drawScratches(image: ImageData): ImageData {
  const context = canvasOf(image.width, image.height);
  context.putImageData(image, 0, 0);
  return paint(context, scratchesOn(image, 3));
}

/** Non-zero wherever a stroke touches. */
export function drawMask(width: number, height: number, strokes: Stroke[]): Uint8Array {
  const painted = paint(canvasOf(width, height), strokes).data;
  return new Uint8Array(width * height).map((_, pixel) => painted[4 * pixel + 3] ?? 0);
}
