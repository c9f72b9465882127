import type { CoreName, Platform, Reply } from './protocol.js';

/** Threads start with their module, and more than this would slow the first call for little gain. */
const maxCores = 16;

/** Bundlers give a module the address of its file, or one on the page's own origin. */
function servedFromElsewhere(): boolean {
  const { protocol, origin } = new URL(import.meta.url);
  return protocol.startsWith('http') && origin !== self.origin;
}

function startWorker(core: CoreName): Worker {
  if (servedFromElsewhere()) {
    // A worker's script must be on the page's origin, but may import from any other.
    const base = import.meta.url;
    const script = `import ${JSON.stringify(new URL('./workers/plain.js', base))};`;
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const worker = new Worker(url, { type: 'module' });
    URL.revokeObjectURL(url);
    return worker;
  }
  // Bundlers find a worker only by this exact form.
  return core === 'threads'
    ? new Worker(new URL('./workers/threads.js', import.meta.url), { type: 'module' })
    : new Worker(new URL('./workers/plain.js', import.meta.url), { type: 'module' });
}

export const browser: Platform = {
  cores: () => Math.min(navigator.hardwareConcurrency, maxCores),

  coreFor: (threaded) =>
    threaded && self.crossOriginIsolated && !servedFromElsewhere() ? 'threads' : 'plain',

  start(core, receive, crash) {
    const worker = startWorker(core);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      crash(event.message || "its script did not load. Check the network and the page's CSP");
    };
    return {
      send: (message, transfer) => worker.postMessage(message, transfer),
      terminate: () => worker.terminate(),
    };
  },
};
