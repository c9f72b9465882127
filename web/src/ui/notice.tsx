import { Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  kind?: 'problem' | 'info';
  children: ComponentChildren;
}

/** Shows nothing when there is nothing to say. */
export function Notice({ kind = 'problem', children }: Props) {
  if (!children) return null;
  return (
    <div class={`notice ${kind}`} role={kind === 'problem' ? 'alert' : 'status'}>
      {kind === 'problem' ? <TriangleAlert /> : <Info />}
      <p>{children}</p>
    </div>
  );
}
