import { ChevronsLeftRight, Maximize, Minus, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { Raster } from '../ui/raster';
import type { Size } from '../ui/use-size';
import type { Focus, Region, Spot } from './pixels';
import { useZoom } from './use-zoom';

export interface Layer {
  label: string;
  image: ImageData;
  /** Where it lies, if it covers only a part of the picture. The viewer zooms in on it. */
  region?: Region;
}

/** What the pointer and the arrow keys do, in place of panning. Spots are in picture pixels. */
export interface Tool {
  hint: string;
  click?: (spot: Spot) => void;
  /** Called for each move of the pointer. */
  point?: (spot: Spot, pressed: boolean) => void;
  release?: () => void;
  arrow: (direction: Spot, shift: boolean) => void;
}

interface Props {
  before: Layer;
  /** With a second layer, a slider divides the two. */
  after?: Layer;
  tool?: Tool;
  /** Told what is in the middle of the view, whenever that moves. */
  onLook?: (focus: Focus) => void;
  /** SVG to draw over the picture, in its pixels. */
  children?: ComponentChildren;
}

const ARROWS: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAN_STEP = 60;
const ZOOM_STEP = 1.5;
/** From this scale on, pixels are drawn as squares. */
const CRISP_SCALE = 3;

const sizeInPixels = ({ width, height }: Size) => ({ width: `${width}px`, height: `${height}px` });

function Divider({ position, onMove }: { position: number; onMove: (position: number) => void }) {
  return (
    <>
      <input
        class="divider-input"
        type="range"
        aria-label="Divider between before and after"
        step="any"
        value={position}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
      <div class="divider" style={{ left: `${position}%` }}>
        <ChevronsLeftRight />
      </div>
    </>
  );
}

/** A picture to pan and zoom, with another beside it under a sliding divider. */
export function Viewer({ before, after, tool, onLook, children }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const picture = before.image;
  const zoom = useZoom(surface, picture, !tool?.point);
  const [split, setSplit] = useState(50);
  const { x, y, k } = zoom.transform;
  const region = after?.region;

  useEffect(() => {
    if (region) zoom.reveal(region);
  }, [region]);

  useEffect(() => {
    if (zoom.focus) onLook?.(zoom.focus);
  }, [zoom.transform]);

  const spotOf = ({ offsetX, offsetY }: MouseEvent) => ({
    x: zoom.transform.invertX(offsetX),
    y: zoom.transform.invertY(offsetY),
  });

  const point = (event: PointerEvent) => {
    if (!tool?.point || !event.isPrimary) return;
    if (event.type === 'pointerdown') surface.current?.setPointerCapture(event.pointerId);
    tool.point(spotOf(event), event.buttons === 1);
  };

  const zoomKeys: Record<string, () => void> = {
    '+': () => zoom.scaleBy(ZOOM_STEP),
    '=': () => zoom.scaleBy(ZOOM_STEP),
    '-': () => zoom.scaleBy(1 / ZOOM_STEP),
    '0': zoom.fit,
  };

  const press = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    zoomKeys[event.key]?.();
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    if (tool) tool.arrow(direction, event.shiftKey);
    else zoom.panBy(PAN_STEP * direction.x, PAN_STEP * direction.y);
  };

  const placed = { ...sizeInPixels(picture), transform: `translate(${x}px, ${y}px) scale(${k})` };
  return (
    <div class="viewer" style={{ '--shape': picture.width / picture.height }}>
      <div
        ref={surface}
        class={`surface ${tool ? 'with-tool' : ''} ${k >= CRISP_SCALE ? 'crisp' : ''}`}
        role="application"
        tabIndex={0}
        aria-label={`Picture. Plus and minus zoom. ${tool?.hint ?? 'The arrow keys pan.'}`}
        onKeyDown={press}
        onKeyUp={(event) => event.key === 'Shift' && tool?.release?.()}
        onClick={(event) => tool?.click?.(spotOf(event))}
        onPointerDown={point}
        onPointerMove={point}
        onLostPointerCapture={tool?.release}
      >
        <div class="layer" style={placed}>
          <Raster image={picture} label={before.label} />
        </div>
        {after && (
          <div class="after" style={{ clipPath: `inset(0 0 0 ${split}%)` }}>
            <div class="layer" style={placed}>
              <Raster
                image={after.image}
                label={after.label}
                style={region && { left: `${region.x}px`, top: `${region.y}px` }}
              />
            </div>
          </div>
        )}
        <svg class="overlay" aria-hidden="true">
          <g transform={zoom.transform.toString()}>
            {region && <rect class="region" {...region} />}
            {children}
          </g>
        </svg>
      </div>
      <span class="badge left">{before.label}</span>
      {after && <span class="badge right">{after.label}</span>}
      {after && <Divider position={split} onMove={setSplit} />}
      <div class="zoom-buttons">
        <button aria-label="Zoom out" onClick={zoomKeys['-']}>
          <Minus />
        </button>
        <button title="Show at actual size" onClick={() => zoom.scaleTo(1)}>
          {Math.round(100 * k)}%
        </button>
        <button aria-label="Zoom in" onClick={zoomKeys['+']}>
          <Plus />
        </button>
        <button aria-label="Fit the picture" title="Fit the picture" onClick={zoom.fit}>
          <Maximize />
        </button>
      </div>
    </div>
  );
}
