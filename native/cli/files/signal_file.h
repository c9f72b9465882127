#pragma once

#include <limits>
#include <optional>

#include "atomsmith/signals.h"
#include "files/arrays.h"
#include "stopwatch.h"

namespace atomsmith::cli {

/// Signals in a .npy file, perhaps with a mask in another. It must outlive the Signals it gives.
template <class T>
class SignalFile {
 public:
  SignalFile(const Path& values, const std::optional<Path>& mask) : values_(open_rows(values)) {
    if (!mask) return;
    mask_ = open_rows(*mask);
    if (mask_->rows() != values_.rows() || mask_->columns() != values_.columns()) {
      throw FileError(*mask, "has the shape {}, but the signals have {}",
                      shape_text(mask_->shape()), shape_text(values_.shape()));
    }
  }

  /// For one pass: read as the library asks, off the stopwatch.
  Signals<T> streamed(Stopwatch& stopwatch) {
    const auto read_from = [&stopwatch](NpyReader& reader) {
      return [&stopwatch, &reader](Index first, Index count, auto* out) {
        stopwatch.paused([&] { reader.read_rows(first, count, out); });
      };
    };
    if (!mask_) return {values_.columns(), values_.rows(), read_from(values_)};
    return {values_.columns(), values_.rows(), read_from(values_), read_from(*mask_)};
  }

  /// For many passes: held in memory, unless there is too much.
  Signals<T> held_if_small(Stopwatch& stopwatch) {
    if (values_.rows() * values_.columns() > kMaxHeldValues) return streamed(stopwatch);
    held_ = load_matrix<T>(values_);
    if (!mask_) return held_;
    return {held_, load_matrix<std::uint8_t>(*mask_)};
  }

  Matrix<T> with_nan_where_masked() {
    Matrix<T> all = load_matrix<T>(values_);
    if (!mask_) return all;
    return (load_matrix<std::uint8_t>(*mask_).array() != 0)
        .select(std::numeric_limits<T>::quiet_NaN(), all);
  }

 private:
  static constexpr Index kMaxHeldValues = (Index{128} << 20) / sizeof(T);

  NpyReader values_;
  std::optional<NpyReader> mask_;
  Matrix<T> held_;
};

}  // namespace atomsmith::cli
