import type { Matrix } from 'atomsmith';
import { useMemo } from 'preact/hooks';

import { Raster } from '../ui/raster';
import { dictionaryImage, frameOf } from './atom-images';

interface Props {
  dictionary?: Matrix;
  label: string;
  /** The atoms to frame. */
  marked?: number[];
}

export function Dictionary({ dictionary, label, marked = [] }: Props) {
  const image = useMemo(() => dictionary && dictionaryImage(dictionary), [dictionary]);
  if (!dictionary || !image) return <div class="dictionary">Waiting its turn</div>;
  return (
    <div class="dictionary">
      <Raster image={image} label={label} />
      <svg viewBox={`0 0 ${image.width} ${image.height}`} aria-hidden="true">
        {marked.map((atom) => (
          <rect key={atom} {...frameOf(dictionary, atom)} />
        ))}
      </svg>
    </div>
  );
}
