#pragma once

#include "atomsmith/codes.h"

namespace atomsmith::coding {

/// Throws unless the codes, which may come from the caller, keep the rules of their type.
template <class T>
void check_codes(const Codes<T>& codes);

/// Calls `use(atom, weight)` for each entry of code n.
template <class T, class Use>
void for_each_entry(const Codes<T>& codes, Index n, const Use& use) {
  for (Index i = codes.indptr[n]; i < codes.indptr[n + 1]; ++i) {
    use(codes.indices[i], codes.values[i]);
  }
}

/// Adds the codes of `more` to the end of `codes`.
template <class T>
void append(Codes<T>& codes, const Codes<T>& more);

/// Leaves no codes, and keeps the memory.
template <class T>
void clear(Codes<T>& codes) {
  codes.indptr.resize(1);
  codes.indices.clear();
  codes.values.clear();
  codes.unmet.clear();
}

}  // namespace atomsmith::coding
