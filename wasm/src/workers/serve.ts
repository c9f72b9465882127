import { buffersIn } from '../protocol.js';
import type { Host, Outcome, Reply, Request, Setup } from '../protocol.js';

const progressIntervalMs = 30;
const largeBufferBytes = 1 << 20;

type Core = Record<string, (request: Request, host: Host) => Outcome>;

/** What Emscripten makes of wasm/bindings. */
export type CreateCore = (options: {
  cores: number;
  locateFile: (() => string) | undefined;
  printErr: () => void;
}) => Promise<Core>;

export interface Port {
  onmessage: ((event: MessageEvent) => void) | null;
  postMessage(reply: Reply, options: { transfer: ArrayBuffer[] }): void;
}

function outcomeOfThrown(error: unknown): Outcome {
  // Typed arrays throw this when a result cannot be allocated, and WebAssembly.Memory too.
  if (error instanceof RangeError && /allocat|memory/i.test(error.message)) {
    return { failure: 'memory' };
  }
  return { failure: 'crash', message: error instanceof Error ? error.message : String(error) };
}

/** Answers the requests that come through a worker's port, after its Setup. */
export function serve(port: Port, createCore: CreateCore): void {
  const reply = (message: Reply): void => {
    port.postMessage(message, { transfer: buffersIn(message) });
  };

  function hostFor({ reported }: Request, { stop }: Setup): Host {
    let reportedAt = -Infinity;
    return {
      progress(progress) {
        const now = performance.now();
        const notable =
          (progress.epoch ?? progress.notice) !== undefined || progress.fraction === 1;
        if (reported && (notable || now - reportedAt >= progressIntervalMs)) {
          reportedAt = now;
          reply({ progress });
        }
        return !stop || Atomics.load(stop, 0) === 0;
      },
      snapshot: (snapshot) => reply({ snapshot }),
    };
  }

  port.onmessage = ({ data: setup }: MessageEvent<Setup>) => {
    const { cores, wasmUrl } = setup;
    let loading: Promise<Core> | undefined;
    const answer = async (request: Request): Promise<Outcome | undefined> => {
      const locateFile = wasmUrl === undefined ? undefined : () => wasmUrl;
      // Whatever Emscripten would print reaches the caller as an error.
      const core = await (loading ??= createCore({ cores, locateFile, printErr: () => undefined }));
      const outcome = core[request.name]?.(request, hostFor(request, setup));
      const spent = buffersIn(request).filter((buffer) => buffer.byteLength >= largeBufferBytes);
      if (spent.length > 0) reply({ spent });
      return outcome;
    };
    port.onmessage = ({ data: request }: MessageEvent<Request>) => {
      void answer(request)
        .catch(outcomeOfThrown)
        .then((outcome = outcomeOfThrown(`it has no ${request.name}`)) => reply({ outcome }));
    };
  };
}
