import { InvalidArgumentError } from 'atomsmith';
import { expect } from 'vitest';

export const precisions = Object.entries({ Float32Array, Float64Array });

export function matrix(rows, Type = Float64Array) {
  return { data: Type.from(rows.flat()), rows: rows.length, cols: rows[0].length };
}

export function converted({ data, ...shape }, Type) {
  return { ...shape, data: Type.from(data) };
}

export function rowsOf({ data, rows, cols }) {
  return Array.from({ length: rows }, (_, row) => [...data.subarray(row * cols, (row + 1) * cols)]);
}

export function sliceRows({ data, cols }, first, end) {
  return { data: data.subarray(first * cols, end * cols), rows: end - first, cols };
}

export function dense({ indptr, indices, values, rows, cols }) {
  return Array.from({ length: rows }, (_, row) => {
    const code = Array(cols).fill(0);
    for (let at = indptr[row]; at < indptr[row + 1]; at++) code[indices[at]] = values[at];
    return code;
  });
}

export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

export function rmsDifference(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return Math.sqrt(sum / a.length);
}

/** Uniform numbers in (0, 1), from the Park–Miller generator. */
export function random(seed) {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A picture whose samples are `value(x, y, channel)`. */
export function picture(Type, width, height, channels, value) {
  const data = Type.from({ length: width * height * channels }, (_, i) => {
    const pixel = Math.floor(i / channels);
    return value(pixel % width, Math.floor(pixel / width), i % channels);
  });
  return { data, width, height, channels };
}

export async function expectRefusal(promise, argument, message = '') {
  const error = await promise.then(
    () => 'accepted',
    (error) => error,
  );
  expect(error).toBeInstanceOf(InvalidArgumentError);
  expect(error.argument).toBe(argument);
  expect(error.message).toMatch(message);
  return error;
}
