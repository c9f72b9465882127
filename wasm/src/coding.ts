import { call } from './call.js';
import type { Control } from './call.js';
import type { Codes, Encoded, Floats, Masked, Matrix } from './data.js';
import type { CodingOptions, StructureOptions } from './described.js';

/**
 * Finds a sparse code for each signal: a few atoms of the dictionary whose weighted sum is close to
 * it. Give at least one stop rule. Atoms need not have unit norm.
 *
 * @example
 * const codes = await encode(signals, dictionary, { sparsity: 5 });
 */
export function encode<T extends Floats>(
  signals: Matrix<T>,
  dictionary: Matrix,
  options: CodingOptions & Masked & Control = {},
): Promise<Encoded<T>> {
  return call('encode', { signals, dictionary }, options, { inputs: ['mask'] });
}

/** The signals that the codes stand for. */
export function reconstruct<T extends Floats>(
  codes: Codes<T>,
  dictionary: Matrix,
  options: Control = {},
): Promise<Matrix<T>> {
  return call('reconstruct', { codes, dictionary }, options, { alone: true });
}

/** Groups the atoms that the codes use together, and returns each atom's block number. */
export function findBlocks(codes: Codes, options: StructureOptions & Control): Promise<number[]>;
/** The same from a known dictionary. A `blockSparsity` of k allows k × `blockSize` atoms a code. */
export function findBlocks(
  signals: Matrix,
  dictionary: Matrix,
  options: CodingOptions & StructureOptions & Masked & Control,
): Promise<number[]>;
export function findBlocks(first: unknown, second = {}, third = {}): Promise<number[]> {
  return 'data' in Object(first)
    ? call('findBlocksInSignals', { signals: first, dictionary: second }, third, {
        inputs: ['mask'],
      })
    : call('findBlocksInCodes', { codes: first }, second, { alone: true });
}
