#pragma once

#include "kernels/padded.h"

namespace atomsmith::kernels {

/// Writes A·B, where B is a.cols() × count, to `count` columns laid out like those of A.
///
/// Every entry is summed in order of depth, so it has the same bits whatever `count` is.
template <class T>
void multiply(const Padded<T>& a, Strided<T> b, Index count, T* product);

}  // namespace atomsmith::kernels
