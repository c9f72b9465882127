import { call } from './call.js';
import type { Control } from './call.js';
import type { Floats, Masked, Matrix } from './data.js';
import type { LearnOptions, Learned } from './described.js';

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

/** Unit cosine atoms. They are two-dimensional where `length` is a square, as for image patches. */
export function overcompleteDct(length: number, atoms: number): Promise<Matrix<Float64Array>> {
  return call('overcompleteDct', { length, atoms }, {}, { alone: true });
}
