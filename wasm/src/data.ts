/** The type of the signals decides the precision of a call and of its results. */
export type Floats = Float32Array | Float64Array;

/** Row-major, with one signal or atom in each row. */
export interface Matrix<T extends Floats = Floats> {
  data: T;
  rows: number;
  cols: number;
}

/**
 * Sparse coefficients, signals × atoms, laid out as SciPy's CSR. Signal `n` uses the atoms
 * `indices.subarray(indptr[n], indptr[n + 1])`, with the weights at the same places in `values`.
 */
export interface Codes<T extends Floats = Floats> {
  indptr: Int32Array;
  indices: Int32Array;
  values: T;
  rows: number;
  cols: number;
}

export interface Encoded<T extends Floats = Floats> extends Codes<T> {
  /**
   * The signals whose code is not what was asked for: it misses `maxResidual` because the atoms or
   * the precision do not allow it, or is not the lasso's minimum. Nearly always empty.
   */
  unmet: Int32Array;
}

export type Bytes = Uint8Array | Uint8ClampedArray;
export type Samples = Bytes | Uint16Array | Floats;

/** Pixels row by row, with the channels interleaved. An `ImageData` is one. */
export interface Picture<T extends Samples = Samples> {
  data: T;
  width: number;
  height: number;
  /** 1 grey, 2 grey and alpha, 3 RGB or 4 RGBA. By default, what the length of `data` implies. */
  channels?: number | undefined;
}

/** A new picture of the same kind as `P`: an `ImageData` for an `ImageData`. */
export type PictureLike<P extends Picture> = 'colorSpace' extends keyof P
  ? P
  : Picture<P['data']> & { channels: number };

export interface Masked {
  /** A byte for each value of the signals. Non-zero marks it as missing: it may then be anything. */
  mask?: Bytes | { data: Bytes; rows: number; cols: number } | undefined;
}
