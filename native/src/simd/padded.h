#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith::simd {

/// A cache line, and the widest vector of any target.
inline constexpr Index kLineBytes = 64;

/// `count` rounded up to whole cache lines of T.
template <class T>
constexpr Index padded(Index count) {
  constexpr Index kLine = kLineBytes / sizeof(T);
  return (count + kLine - 1) / kLine * kLine;
}

/// For large, untouched memory. Small pages cost a fault each, and a walk of the page table for
/// most scattered reads.
void prefer_huge_pages(void* data, std::size_t bytes);

/// Memory that starts on a cache line.
void* allocate_lines(std::size_t bytes);
void free_lines(void* data, std::size_t bytes);

template <class T>
struct LineAllocator {
  using value_type = T;
  LineAllocator() = default;
  template <class U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_lines(count * sizeof(T))); }
  void deallocate(T* data, std::size_t count) { free_lines(data, count * sizeof(T)); }
  bool operator==(const LineAllocator&) const = default;
};

/// Values that start on a cache line.
template <class T>
using Buffer = std::vector<T, LineAllocator<T>>;

/// Memory that starts on a cache line, and that its user fills. It only ever grows.
template <class T>
class Scratch {
 public:
  T* at_least(Index count) {
    const std::size_t bytes = count * sizeof(T);
    if (bytes > values_.get_deleter().bytes)
      values_ = {static_cast<T*>(allocate_lines(bytes)), Free{bytes}};
    return values_.get();
  }

 private:
  struct Free {
    std::size_t bytes;
    void operator()(T* data) const { free_lines(data, bytes); }
  };
  std::unique_ptr<T, Free> values_{nullptr, Free{0}};
};

/// Values anywhere in memory, seen as a matrix. Swapping the strides transposes it.
template <class T>
struct Strided {
  const T* data;
  Index row_stride;
  Index col_stride;

  const T& operator()(Index row, Index col) const {
    return data[row * row_stride + col * col_stride];
  }
  [[nodiscard]] Strided from(Index row, Index col) const {
    return {&(*this)(row, col), row_stride, col_stride};
  }
  [[nodiscard]] Strided transposed() const { return {data, col_stride, row_stride}; }
};

/// A column-major matrix whose columns start on a cache line and are filled up with zeros, so that
/// vector loops have no remainder. A vector may be loaded from any entry on.
template <class T>
class Padded {
 public:
  Padded() = default;
  Padded(Index rows, Index cols) { reset(rows, cols); }
  Padded(Index rows, Index cols, Strided<T> values) : Padded(rows, cols) {
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < rows; ++i) (*this)(i, j) = values(i, j);
    }
  }

  /// Takes a new shape, all zero.
  void reset(Index rows, Index cols) {
    rows_ = rows;
    // Columns a large power of two apart would all fall into a few cache sets.
    const bool crowded = padded<T>(rows) * sizeof(T) % (8 * kLineBytes) == 0;
    stride_ = padded<T>(crowded ? padded<T>(rows) + 1 : rows);
    values_.clear();
    resize_cols(cols);
  }

  /// Keeps the values, and adds zero columns if needed.
  void resize_cols(Index cols) {
    if (cols > static_cast<Index>(values_.max_size()) / (stride_ + 1)) throw std::bad_alloc();
    cols_ = cols;
    values_.resize(stride_ * cols + padded<T>(1));
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] Index stride() const { return stride_; }
  [[nodiscard]] T* col(Index j) { return values_.data() + j * stride_; }
  [[nodiscard]] const T* col(Index j) const { return values_.data() + j * stride_; }
  T& operator()(Index i, Index j) { return col(j)[i]; }
  const T& operator()(Index i, Index j) const { return col(j)[i]; }
  [[nodiscard]] Strided<T> strided() const { return {values_.data(), 1, stride_}; }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  Index stride_ = 0;
  Buffer<T> values_;
};

}  // namespace atomsmith::simd
