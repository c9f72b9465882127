import { useRef, useState } from 'preact/hooks';

import { clampTo, type Spot } from '../pictures/pixels';
import type { Tool } from '../pictures/viewer';
import type { Size } from '../ui/use-size';
import type { Stroke } from './strokes';

const NONE: Stroke[] = [];

/** The strokes painted on a picture. Another picture starts without any. */
export function useBrush(picture: Size | undefined, width: number) {
  const [painted, setPainted] = useState({ picture, strokes: NONE });
  const [tip, setTip] = useState<Spot>();
  /** The stroke under way. Several moves can come between two renders. */
  const wet = useRef<Spot[]>([]);
  const strokes = painted.picture === picture ? painted.strokes : NONE;
  const setStrokes = (strokes: Stroke[]) => setPainted({ picture, strokes });

  function point(spot: Spot, pressed: boolean) {
    if (pressed) wet.current.push(spot);
    setTip(spot);
  }

  const tool: Tool = {
    hint: 'The arrow keys move the brush, and paint while Shift is held.',
    point,
    arrow({ x, y }, shift) {
      if (!picture) return;
      const from = tip ?? { x: picture.width / 2, y: picture.height / 2 };
      const step = Math.ceil(width / 2);
      point(from, shift);
      point(clampTo(picture, { x: from.x + step * x, y: from.y + step * y }), shift);
    },
    release() {
      if (wet.current.length > 0) setStrokes([...strokes, { spots: wet.current, width }]);
      wet.current = [];
    },
  };

  return { tool, tip, strokes, setStrokes, wet: { spots: wet.current, width } };
}
