import { recycle } from './copy.js';
import type { Progress } from './described.js';
import { buffersIn } from './protocol.js';
import type { Outcome, Reply, Request, Thread } from './protocol.js';
import { settings } from './settings.js';

/** WebAssembly memory never shrinks, so an idle worker that holds more than this is let go. */
const largeHeapBytes = 64 << 20;
const largeHeapIdleMs = 5000;

/** How long an aborted call may go on before its worker is ended. */
const stopGraceMs = 100;

export interface Listener {
  progress(progress: Progress): void;
  snapshot(snapshot: unknown): void;
}

/** A worker with a WebAssembly module of its own. It runs one call at a time. */
export class Lane {
  alive = true;
  heapBytes = 0;

  readonly #thread: Thread;
  readonly #stop =
    typeof SharedArrayBuffer === 'function' && (globalThis.crossOriginIsolated as unknown) !== false
      ? new Int32Array(new SharedArrayBuffer(4))
      : undefined;
  #running: { listener: Listener; finish: (outcome: Outcome) => void } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly threaded: boolean) {
    const { platform, locateWasm } = settings;
    const core = platform.coreFor(threaded);
    const located = locateWasm?.(`${core}-core.wasm`).toString();
    // A worker would take a relative address to be relative to its own script.
    const wasmUrl = located && core !== 'node' ? new URL(located, location.href).href : located;
    this.#thread = platform.start(
      core,
      (reply) => this.#receive(reply),
      (message) => this.#finish({ failure: 'crash', message }),
    );
    this.#thread.send({ cores: platform.cores(), wasmUrl, stop: this.#stop }, []);
  }

  run(request: Omit<Request, 'threaded'>, listener: Listener): Promise<Outcome> {
    clearTimeout(this.#timer);
    this.#stop?.fill(0);
    this.#thread.hold?.(true);
    this.#thread.send({ ...request, threaded: this.threaded }, buffersIn(request));
    return new Promise((finish) => (this.#running = { listener, finish }));
  }

  /** Ends the running call. Without shared memory it cannot be told, but may be about to end. */
  stop(): void {
    if (this.#stop) Atomics.store(this.#stop, 0, 1);
    this.#timer = setTimeout(() => this.#finish({ failure: 'crash' }), stopGraceMs);
  }

  #receive(reply: Reply): void {
    if ('outcome' in reply) this.#finish(reply.outcome);
    else if ('spent' in reply) recycle(reply.spent);
    else if ('progress' in reply) this.#running?.listener.progress(reply.progress);
    else this.#running?.listener.snapshot(reply.snapshot);
  }

  #finish(outcome: Outcome): void {
    clearTimeout(this.#timer);
    this.heapBytes = outcome.heapBytes ?? 0;
    this.#thread.hold?.(false);
    if (outcome.failure === 'crash' || outcome.failure === 'memory') {
      this.#retire();
    } else if (this.heapBytes > largeHeapBytes) {
      this.#timer = setTimeout(() => this.#retire(), largeHeapIdleMs);
      (this.#timer as { unref?: () => void }).unref?.();
    }
    this.#running?.finish(outcome);
    this.#running = undefined;
  }

  #retire(): void {
    this.alive = false;
    this.#thread.terminate();
  }
}
