// Decides which worker runs a call, and when.

import { Lane } from './lane.js';
import { settings } from './settings.js';

/**
 * Each of these has a thread for every core. The second lets a call start while the one that it
 * replaces is still stopping. Further calls get one thread each, and the same results.
 */
const maxThreadedLanes = 2;

let lanes: Lane[] = [];
const busy = new Set<Lane>();
const waiting = new Set<() => void>();

function take(wantsThreads: boolean): Lane {
  const threaded =
    wantsThreads && [...busy].filter((lane) => lane.threaded).length < maxThreadedLanes;
  lanes = lanes.filter((lane) => lane.alive);
  let lane = lanes.find((lane) => !busy.has(lane) && lane.threaded === threaded);
  if (!lane) lanes.push((lane = new Lane(threaded)));
  busy.add(lane);
  return lane;
}

function startWaiting(): void {
  // One more than the cores, so that a short call does not queue behind a long one on each.
  const limit = settings.platform.cores() + 1;
  for (const start of waiting) {
    if (busy.size >= limit) return;
    waiting.delete(start);
    start();
  }
}

/** Lends a lane to `work`, in order of arrival. Work that is aborted while it waits never starts. */
export function withLane<T>(
  wantsThreads: boolean,
  signal: AbortSignal,
  work: (lane: Lane) => Promise<T>,
): Promise<T> {
  const run = async (): Promise<T> => {
    const lane = take(wantsThreads);
    try {
      return await work(lane);
    } finally {
      busy.delete(lane);
      startWaiting();
    }
  };
  return new Promise((resolve) => {
    const start = (): void => resolve(run());
    waiting.add(start);
    signal.addEventListener('abort', () => waiting.delete(start));
    startWaiting();
  });
}

/** The bytes of WebAssembly memory that the workers held when their last calls ended. */
export function memoryUsage(): number {
  return lanes.reduce((bytes, lane) => bytes + (lane.alive ? lane.heapBytes : 0), 0);
}
