import { InvalidArgumentError } from './errors.js';

/** The `signal` option, checked. It may come from another frame, so its class says nothing. */
export function signalFrom(option: unknown): AbortSignal | undefined {
  const signal = (option ?? undefined) as AbortSignal | undefined;
  if (signal === undefined || typeof signal.addEventListener === 'function') return signal;
  throw new InvalidArgumentError('signal', 'must be an AbortSignal');
}

/** Settles as the promise does, or rejects with the signal's reason as soon as there is one. */
export function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
