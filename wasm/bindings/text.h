#pragma once

#include <emscripten/val.h>

#include <string>
#include <type_traits>

namespace atomsmith::js {

/// The parts joined by JavaScript, so numbers look as they do to the caller.
template <class... Parts>
std::string text(const Parts&... parts) {
  using emscripten::val;
  const val list = val::array();
  const auto add = [&]<class Part>(const Part& part) {
    // Embind would read a bare `const char*` as Latin-1.
    using Sent = std::conditional_t<std::is_arithmetic_v<Part>, double, std::string>;
    list.call<void>("push", val(Sent(part)));
  };
  (add(parts), ...);
  return list.call<std::string>("join", val(""));
}

}  // namespace atomsmith::js
