import { call } from './call.js';
import type { Control } from './call.js';
import type { Floats, Masked, Matrix } from './data.js';
import type { ImputeOptions, Imputed, LearnOptions, Learned } from './described.js';

/**
 * Learns a dictionary in which the signals have sparse codes.
 *
 * @example
 * const { dictionary, history } = await learn(signals, { atoms: 256, sparsity: 5 });
 */
export function learn<T extends Floats>(
  signals: Matrix<T>,
  options: LearnOptions & Masked & Control = {},
): Promise<Learned<T>> {
  return call('learn', { signals }, options, { inputs: ['mask'] });
}

/**
 * Fills the missing values of a table, with a signal in each row: those that are NaN or masked.
 *
 * @example
 * const { signals: complete } = await impute(table);
 */
export function impute<T extends Floats>(
  signals: Matrix<T>,
  options: ImputeOptions & Masked & Control = {},
): Promise<Imputed<T>> {
  return call('impute', { signals }, options, { inputs: ['mask'] });
}

/** Unit cosine atoms. They are two-dimensional where `length` is a square, as for image patches. */
export function overcompleteDct(length: number, atoms: number): Promise<Matrix<Float64Array>> {
  return call('overcompleteDct', { length, atoms }, {}, { alone: true });
}
