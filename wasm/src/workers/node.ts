import { parentPort } from 'node:worker_threads';

import createCore from './node-core.js';
import { serve } from './serve.js';

// Node's ports have the web's interface too, which its types leave out.
serve(parentPort as unknown as MessagePort, createCore);
