#pragma once

#include <string>
#include <string_view>

namespace atomsmith {

inline void append_text(std::string& out, std::string_view part) { out += part; }

/// Whole numbers in full, and others to seven digits.
void append_text(std::string& out, double number);

/// The parts joined into a message. Streams and std::format would add 100 kB to the WebAssembly.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string out;
  (append_text(out, parts), ...);
  return out;
}

}  // namespace atomsmith
