#include "base/check.h"

#include <array>
#include <cmath>
#include <cstdio>

#include "atomsmith/describe.h"
#include "atomsmith/error.h"

namespace atomsmith {

void append_text(std::string& out, double number) {
  if (std::isnan(number)) {
    out += "NaN";
  } else if (std::isinf(number)) {
    out += number < 0 ? "-infinity" : "infinity";
  } else {
    std::array<char, 32> digits{};
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    std::snprintf(digits.data(), digits.size(), "%.*g", whole ? 15 : 7, number);
    out += digits.data();
  }
}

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

std::size_t find_name(std::span<const char* const> names, std::string_view name,
                      std::string_view argument) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (name == names[i]) return i;
    choices += text(i == 0 ? "" : ", ", names[i]);
  }
  refuse(argument, text("must be one of ", choices, ", but is '", name, "'"));
}

}  // namespace atomsmith
