// The entry for Node: the same library, on worker_threads.

import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

import { settings } from './settings.js';

settings.platform = {
  cores: availableParallelism,

  coreFor: () => 'node',

  start(_core, receive, crash) {
    // The program's own flags, such as --input-type or --import, could stop a worker from starting.
    const worker = new Worker(new URL('./workers/node.js', import.meta.url), { execArgv: [] });
    worker.on('message', receive);
    worker.on('error', (error: Error) => crash(error.message));
    return {
      send: (message, transfer) => worker.postMessage(message, transfer),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};

export * from './index.js';
