#include "atomsmith/text.h"

#include <array>
#include <cmath>
#include <cstdio>

#include "atomsmith/describe.h"
#include "base/check.h"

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
