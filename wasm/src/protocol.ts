// What passes between the caller's thread, a worker and the C++ in wasm/bindings.

import type { Progress } from './described.js';

export type CoreName = 'plain' | 'threads' | 'node';

/** The first message to a worker. */
export interface Setup {
  cores: number;
  wasmUrl: string | undefined;
  /** Non-zero asks the running call to stop. Only where memory can be shared. */
  stop: Int32Array | undefined;
}

export interface Request {
  name: string;
  inputs: Record<string, unknown>;
  options: Record<string, unknown>;
  /** Whether the caller wants progress reports, and snapshots. */
  reported: boolean;
  watched: boolean;
  /** Whether the call may use more threads than the worker's own. */
  threaded: boolean;
}

/** What a running call can ask of its worker. */
export interface Host {
  /** Returns whether to go on. */
  progress(progress: Progress): boolean;
  snapshot(snapshot: unknown): void;
}

export interface Outcome {
  result?: unknown;
  /** After a crash, the worker cannot be used again. */
  failure?: 'argument' | 'format' | 'memory' | 'other' | 'crash';
  message?: string;
  argument?: string;
  heapBytes?: number;
}

/** `spent` hands back the request's large buffers. */
export type Reply =
  { progress: Progress } | { snapshot: unknown } | { spent: ArrayBuffer[] } | { outcome: Outcome };

/** A worker, as a browser or Node provides it. */
export interface Thread {
  send(message: Setup | Request, transfer: ArrayBuffer[]): void;
  /** Whether the process should stay alive for it. */
  hold?(held: boolean): void;
  terminate(): void;
}

export interface Platform {
  cores(): number;
  coreFor(threaded: boolean): CoreName;
  start(core: CoreName, receive: (reply: Reply) => void, crash: (cause: string) => void): Thread;
}

/** The buffers of the typed arrays in a message, which can move to another thread uncopied. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (value instanceof ArrayBuffer) return [value];
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value ? Object.values(value).flatMap(buffersIn) : [];
}
