import { signalFrom, unlessAborted } from './abort.js';
import { copyFields } from './copy.js';
import type { Execution, Progress } from './described.js';
import { AtomsmithError, FormatError, InvalidArgumentError, OutOfMemoryError } from './errors.js';
import type { Lane } from './lane.js';
import { withLane } from './pool.js';
import type { Outcome } from './protocol.js';

/** How to run a call. Nothing here changes a bit of its result. */
export interface Control extends Execution {
  /** Hears of every epoch, and otherwise about 30 times a second. If it throws, so does the call. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Stops the call, which rejects at once with the signal's reason. */
  signal?: AbortSignal | undefined;
}

interface Route {
  /** Options that the core takes as inputs, such as a mask. */
  inputs?: string[];
  /** The option that receives snapshots. */
  watcher?: string;
  /** For work that has no use for threads. */
  alone?: boolean;
}

type Callback = (value: unknown) => void;

function unwrap({ result, failure, message = '', argument = '' }: Outcome): unknown {
  switch (failure) {
    case undefined:
      return result;
    case 'argument':
      throw new InvalidArgumentError(argument, message);
    case 'format':
      throw new FormatError(message);
    case 'memory':
      throw new OutOfMemoryError();
    case 'crash':
      throw new AtomsmithError(`the WebAssembly worker failed: ${message}`);
    case 'other':
      throw new AtomsmithError(message);
  }
}

/** Splits what stays on this thread from what goes to the core, which checks the rest. */
function split(given: unknown, route: Route) {
  if (typeof given !== 'object' || Array.isArray(given)) {
    throw new InvalidArgumentError('options', 'must be an object');
  }
  const options: Record<string, unknown> = { ...given };
  const take = (name: string): unknown => {
    const value = options[name] ?? undefined;
    Reflect.deleteProperty(options, name);
    return value;
  };
  const takeCallback = (name: string): Callback | undefined => {
    const value = take(name);
    if (value === undefined || typeof value === 'function') return value as Callback | undefined;
    throw new InvalidArgumentError(name, 'must be a function');
  };
  return {
    signal: signalFrom(take('signal')),
    onProgress: takeCallback('onProgress'),
    onSnapshot: route.watcher ? takeCallback(route.watcher) : undefined,
    inputs: Object.fromEntries((route.inputs ?? []).map((name) => [name, take(name)])),
    options,
  };
}

/** Runs a function of wasm/bindings in a worker. The arguments are copied before this returns. */
export async function call<Result>(
  name: string,
  inputs: object,
  options: unknown,
  route: Route = {},
): Promise<Result> {
  const { signal, onProgress, onSnapshot, ...rest } = split(options, route);
  signal?.throwIfAborted();
  const request = {
    name,
    inputs: copyFields({ ...inputs, ...rest.inputs }),
    options: copyFields(rest.options),
    reported: onProgress !== undefined,
    watched: onSnapshot !== undefined,
  };

  // The call ends early when the caller aborts it, or when one of its callbacks throws.
  const ending = new AbortController();
  const guard = (callback?: Callback) => (value: unknown) => {
    try {
      if (!ending.signal.aborted) callback?.(value);
    } catch (error) {
      ending.abort(error);
    }
  };
  const work = async (lane: Lane): Promise<Outcome> => {
    const stop = (): void => lane.stop();
    ending.signal.addEventListener('abort', stop);
    const listener = { progress: guard(onProgress), snapshot: guard(onSnapshot) };
    const outcome = await lane.run(request, listener);
    ending.signal.removeEventListener('abort', stop);
    return outcome;
  };

  const abort = (): void => ending.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  try {
    const wantsThreads = !route.alone && request.options.threads !== 1;
    const outcome = await unlessAborted(withLane(wantsThreads, ending.signal, work), ending.signal);
    return unwrap(outcome) as Result;
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}
