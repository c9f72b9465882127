import { wrap } from 'comlink';

import type { Jobs } from './worker';

export const pictureWorker = wrap<Jobs>(
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);
