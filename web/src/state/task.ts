import pLimit from 'p-limit';
import { useEffect, useMemo, useReducer, useRef } from 'preact/hooks';

export type Status = 'running' | 'done' | 'failed' | 'cancelled';

export interface Task<State> {
  /** What the work has published so far. */
  state: Partial<State>;
  status: Status;
  error?: string;
  cancel: () => void;
  restart: () => void;
}

export type Work<State> = (
  signal: AbortSignal,
  publish: (news: Partial<State>) => void,
) => Promise<void>;

/** Runs one job on each core. More would only blur the times that the jobs report. */
export const onFreeCore = pLimit(navigator.hardwareConcurrency);

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/**
 * Runs `work` whenever the inputs change, and aborts the run before it, which is never heard from
 * again. Without work, as when an input is still on its way, the task waits.
 */
export function useTask<State>(work: Work<State> | undefined, inputs: unknown[]): Task<State> {
  const [attempt, restart] = useCounter();
  const [, redraw] = useCounter();
  const { task, controller } = useMemo(() => {
    const cancel = () => finish('cancelled');
    const task: Task<State> = { state: {}, status: 'running', cancel, restart };
    return { task, controller: new AbortController() };
  }, [...inputs, attempt]);

  function update(changes: Partial<Task<State>>) {
    if (controller.signal.aborted) return;
    Object.assign(task, changes);
    redraw();
  }

  function finish(status: Status, error?: string) {
    update({ status, error });
    controller.abort();
  }

  useEffect(() => {
    work?.(controller.signal, (news) => update({ state: { ...task.state, ...news } })).then(
      () => finish('done'),
      (error: unknown) => finish('failed', messageOf(error)),
    );
    return () => controller.abort();
  }, [task]);

  return { ...task };
}

export function useCounter(): [count: number, increment: () => void] {
  const [count, add] = useReducer((sum: number, step: number) => sum + step, 0);
  return [count, () => add(1)];
}

/** The last value that was not undefined, for as long as `subject` stays the same. */
export function useLatest<T>(value: T | undefined, subject?: unknown): T | undefined {
  const latest = useRef({ value, subject });
  if (value !== undefined || subject !== latest.current.subject) {
    latest.current = { value, subject };
  }
  return latest.current.value;
}
