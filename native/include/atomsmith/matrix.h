#pragma once

#include <Eigen/Core>
#include <cstdint>

namespace atomsmith {

using Index = Eigen::Index;

/// One signal or atom per column. Unaligned, because Eigen picks its aligned allocator by
/// instruction-set flags, and the caller's flags need not be ours.
template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::DontAlign>;

template <class T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1, Eigen::DontAlign>;

/// Binds to any column-major matrix, map or block of columns without a copy.
template <class T>
using MatrixRef = Eigen::Ref<const Matrix<T>>;

/// Non-zero marks a missing entry.
using Mask = Matrix<std::uint8_t>;

/// The longest signal, and the most atoms, that the library accepts.
inline constexpr Index kMaxLength = 65536;
inline constexpr Index kMaxAtoms = 65536;

}  // namespace atomsmith
