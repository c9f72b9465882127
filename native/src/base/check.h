#pragma once

#include <string>
#include <string_view>

#include "atomsmith/text.h"

namespace atomsmith::inline base {

[[noreturn]] void refuse(std::string_view argument, const std::string& problem);

/// Throws InvalidArgument unless `holds`. The parts follow the argument's name as one sentence.
template <class... Parts>
void require(bool holds, std::string_view argument, const Parts&... problem) {
  if (!holds) [[unlikely]] {
    refuse(argument, text(problem...));
  }
}

/// Throws InvalidArgument unless low ≤ value ≤ high, so NaN fails too.
void require_between(std::string_view argument, double value, double low, double high);

/// Throws InvalidArgument unless the value is finite and at least `low`.
void require_at_least(std::string_view argument, double value, double low);

}  // namespace atomsmith::inline base
