#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

#include "atomsmith/matrix.h"

namespace atomsmith {

namespace coding {
template <class T>
class Chunks;
}

/// The data X: `count` signals of `length` values each, in memory or read on demand.
///
/// Any Eigen matrix converts to it. A column-major one is not copied, so it must outlive its use.
/// With a mask, the values at missing entries never affect a result, and may be NaN.
template <std::floating_point T>
class Signals {
 public:
  /// Writes signals [first, first + count) to `out`, one after another.
  template <class Value>
  using Reader = std::function<void(Index first, Index count, Value* out)>;

  template <class Derived>
    requires std::same_as<typename Derived::Scalar, T>
  Signals(const Eigen::MatrixBase<Derived>& values)  // NOLINT(*-explicit-*)
      : values_(std::make_shared<const MatrixRef<T>>(values.derived())),
        length_(values.rows()),
        count_(values.cols()) {}

  template <class Derived, class MaskDerived>
    requires std::same_as<typename Derived::Scalar, T>
  Signals(const Eigen::MatrixBase<Derived>& values, const Eigen::DenseBase<MaskDerived>& missing)
      : Signals(values) {
    missing_ =
        std::make_shared<const Mask>((missing.derived().array() != typename MaskDerived::Scalar{})
                                         .template cast<std::uint8_t>());
  }

  /// Data too large for memory. It is read in chunks of at most 32 MB, on the calling thread.
  Signals(Index length, Index count, Reader<T> read, Reader<std::uint8_t> read_missing = {})
      : read_(std::move(read)),
        read_missing_(std::move(read_missing)),
        length_(length),
        count_(count) {}

  [[nodiscard]] Index length() const { return length_; }
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] bool masked() const { return missing_ || read_missing_; }

 private:
  template <class>
  friend class coding::Chunks;

  std::shared_ptr<const MatrixRef<T>> values_;
  std::shared_ptr<const Mask> missing_;
  Reader<T> read_;
  Reader<std::uint8_t> read_missing_;
  Index length_;
  Index count_;
};

}  // namespace atomsmith
