#pragma once

// Sweeps in which each column depends on all before it, blocked so that they run as products.

#include "simd/product.h"

namespace atomsmith::linalg {

using simd::Padded;

/// Columns [first, end) of `out`, from `row` down, gain columns [from, to) of `a` times `b`.
template <class T>
void add_product(Padded<T>& out, Index row, Index first, Index end, const Padded<T>& a, Index from,
                 Index to, simd::Strided<T> b) {
  row -= row % simd::padded<T>(1);
  simd::multiply<T>({.a = a.col(from) + row,
                     .a_stride = a.stride(),
                     .b = b,
                     .out = out.col(first) + row,
                     .out_stride = out.stride(),
                     .rows = out.rows() - row,
                     .depth = to - from,
                     .count = end - first,
                     .add = true});
}

/// Halves [first, end) down to single columns, so that nearly all work is done in large products.
/// `finish(j)` runs once `carry(done_first, done_end, end)` has brought in every earlier column.
template <class Finish, class Carry>
void sweep_columns(Index first, Index end, const Finish& finish, const Carry& carry) {
  if (end - first == 1) {
    finish(first);
    return;
  }
  constexpr Index kKernelCols = 6;  // The product's columns.
  const Index half = (end - first) / 2;
  const Index middle = end - (half < kKernelCols ? half : half - half % kKernelCols);
  sweep_columns(first, middle, finish, carry);
  carry(first, middle, end);
  sweep_columns(middle, end, finish, carry);
}

}  // namespace atomsmith::linalg
