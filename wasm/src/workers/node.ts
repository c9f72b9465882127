import { parentPort } from 'node:worker_threads';

import createCore from './node-core.js';
import { serve } from './serve.js';
import type { Port } from './serve.js';

const port: Port = {
  onmessage: null,
  postMessage: (reply, { transfer }) => parentPort?.postMessage(reply, transfer),
};
// Node's own onmessage would load its HTTP client for the MessageEvent class, which takes 50 ms.
parentPort?.on('message', (data: unknown) => port.onmessage?.({ data } as MessageEvent));
serve(port, createCore);
