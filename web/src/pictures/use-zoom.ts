import { select, zoom, zoomIdentity, type D3ZoomEvent } from 'd3';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

import { useSize, type Size } from '../ui/use-size';
import type { Region } from './pixels';

const MAX_SCALE = 32;

/** Pan and zoom over a picture, by mouse and touch. The scale is CSS pixels per picture pixel. */
export function useZoom(surface: RefObject<HTMLElement | null>, picture: Size, dragPans: boolean) {
  const view = useSize(surface);
  const [transform, setTransform] = useState(zoomIdentity);
  const behaviour = useMemo(
    () =>
      zoom<HTMLElement, unknown>().on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) =>
        setTransform(event.transform),
      ),
    [],
  );

  behaviour.filter((event: MouseEvent) => {
    // The wheel scrolls the page until the picture is clicked. A trackpad's pinch sets ctrlKey.
    if (event.type === 'wheel') return event.ctrlKey || document.activeElement === surface.current;
    return dragPans && !event.button;
  });

  const selection = () => select(surface.current as HTMLElement);
  const scaleToFit = (size: Size) =>
    Math.min(view.width / size.width, view.height / size.height, MAX_SCALE);

  function show(region: Region) {
    behaviour.scaleTo(selection(), scaleToFit(region));
    behaviour.translateTo(selection(), region.x + region.width / 2, region.y + region.height / 2);
  }
  const fit = () => show({ x: 0, y: 0, width: picture.width, height: picture.height });

  useLayoutEffect(() => {
    if (view.width === 0) return;
    behaviour.scaleExtent([Math.min(1, scaleToFit(picture)), MAX_SCALE]).translateExtent([
      [0, 0],
      [picture.width, picture.height],
    ]);
    selection().call(behaviour).on('dblclick.zoom', null);
    fit();
  }, [view, picture.width, picture.height]);

  return {
    transform,
    focus: view.width > 0 && {
      x: transform.invertX(view.width / 2) / picture.width,
      y: transform.invertY(view.height / 2) / picture.height,
    },
    fit,
    /** Zooms in on a region, unless the picture is already that large. */
    reveal: (region: Region) => transform.k < scaleToFit(region) / 2 && show(region),
    scaleBy: (factor: number) => behaviour.scaleBy(selection(), factor),
    scaleTo: (scale: number) => behaviour.scaleTo(selection(), scale),
    panBy: (x: number, y: number) =>
      behaviour.translateBy(selection(), -x / transform.k, -y / transform.k),
  };
}
