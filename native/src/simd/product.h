#pragma once

#include "simd/padded.h"

namespace atomsmith::simd {

/// The columns to multiply at a time: a multiple of the kernel's own, and of any vector's lanes.
inline constexpr Index kTile = 96;

/// out (+)= A·B where A is rows × depth and B is depth × count. A and out are parts of Padded
/// matrices that start on a cache line.
template <class T>
struct Product {
  const T* a;
  Index a_stride;
  Strided<T> b;
  T* out;
  Index out_stride;
  Index rows;
  Index depth;
  Index count;
  bool add = false;
};

/// The dense product behind all coding: 2·rows·depth·count operations, in tiles of sums that stay
/// in registers.
///
/// Every entry is summed in order of depth, so it has the same bits whatever `count` is.
template <class T>
void multiply(const Product<T>& product);

/// Writes A·B to `count` columns laid out like those of A.
template <class T>
void multiply(const Padded<T>& a, Strided<T> b, Index count, T* out) {
  multiply<T>({a.col(0), a.stride(), b, out, a.stride(), a.rows(), a.cols(), count});
}

}  // namespace atomsmith::simd
