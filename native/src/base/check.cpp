#include "base/check.h"

#include <cmath>

#include "atomsmith/error.h"

namespace atomsmith::inline base {

void refuse(std::string_view argument, const std::string& problem) {
  throw InvalidArgument(std::string(argument), problem);
}

void require_between(std::string_view argument, double value, double low, double high) {
  require(value >= low && value <= high, argument, "must be from ", low, " to ", high, ", but is ",
          value);
}

void require_at_least(std::string_view argument, double value, double low) {
  require(std::isfinite(value), argument, "must be a finite number, but is ", value);
  require(value >= low, argument, "must be at least ", low, ", but is ", value);
}

}  // namespace atomsmith::inline base
