#pragma once

// For the file that defines a learner. It holds a struct of static functions with the names of the
// members of `Steps`, and instantiates `steps_of` for that, which is all the table needs of it.

#include "learning/algorithms.h"

namespace atomsmith {

template <class T, class Definition>
Steps<T> steps_of() {
  if constexpr (requires { Definition::feed; }) {
    return {Definition::epoch, Definition::stream, Definition::feed};
  } else {
    return {Definition::epoch};
  }
}

}  // namespace atomsmith
