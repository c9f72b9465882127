import { InvalidArgumentError, OutOfMemoryError } from './errors.js';

const gridKeys = ['data', 'rows', 'cols', 'width', 'height', 'channels'];

/** WebAssembly takes no larger array. From 4 GB on, one would also reach the worker cut short. */
const maxBytes = 2 ** 31 - 1;

let spares: WeakRef<ArrayBuffer>[] = [];

/**
 * Lets the next call copy into these, unless the garbage collector comes first. Streams and epochs
 * repeat their sizes, and fresh memory takes several times as long to fill.
 */
export function recycle(buffers: ArrayBuffer[]): void {
  spares = buffers.map((buffer) => new WeakRef(buffer));
}

function takeSpare(bytes: number): ArrayBuffer | undefined {
  const at = spares.findIndex((spare) => spare.deref()?.byteLength === bytes);
  return at < 0 ? undefined : spares.splice(at, 1)[0]?.deref();
}

function copyArray(array: ArrayBufferView, argument: string): unknown {
  // By its tag, as the array may be a Node Buffer or come from another frame.
  const type = Reflect.get(array, Symbol.toStringTag) as 'Uint8Array' | 'DataView';
  if (type === 'DataView') return new DataView(new ArrayBuffer(0));
  if (array.byteLength > maxBytes) throw new OutOfMemoryError();
  const spare = takeSpare(array.byteLength);
  try {
    if (!spare) return new globalThis[type](array as Uint8Array);
    const copy = new globalThis[type](spare);
    copy.set(array as Uint8Array);
    return copy;
  } catch (error) {
    if (error instanceof RangeError) throw new OutOfMemoryError();
    throw new InvalidArgumentError(argument, 'has a buffer that is detached, as after a transfer');
  }
}

function copy(value: unknown, name: string): unknown {
  if (['function', 'symbol', 'bigint'].includes(typeof value)) {
    throw new InvalidArgumentError(name, `is a ${typeof value}, which this call does not take`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return copyArray(value, name);
  if (Array.isArray(value)) return value.map((element) => copy(element, name));
  // A matrix or picture may be an instance of any class, with getters and members of its own.
  const fields = copyFields(value, 'data' in value ? gridKeys : Object.keys(value), name);
  // Its class does not travel, but a refusal should say that it was a Blob, say.
  return { ...fields, constructor: { name: Object.prototype.toString.call(value).slice(8, -1) } };
}

/**
 * Plain data with arrays of its own, fit to move to a worker. The caller may reuse what it passed
 * at once, and a view of a large buffer costs only its own size.
 */
export function copyFields(
  object: object,
  keys = Object.keys(object),
  argument?: string,
): Record<string, unknown> {
  return Object.fromEntries(
    keys.map((key) => [key, copy(Reflect.get(object, key), argument ?? key)]),
  );
}
