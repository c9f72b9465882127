#include "files/decimal.h"

#include <fmt/compile.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace atomsmith::cli {
namespace {

/// The numbers from 10ⁿ to 10ⁿ⁺¹.
struct Decade {
  double scale = 0;  ///< Brings nine digits before the point.
  std::array<char, 4> suffix{};
  int suffix_size = 0;
};

constexpr char digit(int number) { return static_cast<char>('0' + (number % 10)); }

constexpr int kLowest = -46;
constexpr int kHighest = 39;

constexpr auto kDecades = [] {
  std::array<Decade, kHighest - kLowest + 1> decades;
  double scale = 1e54;
  for (int n = kLowest; n <= kHighest; ++n, scale /= 10) {
    Decade& decade = decades.at(n - kLowest);
    decade.scale = scale;
    const auto add = [&](char letter) { decade.suffix.at(decade.suffix_size++) = letter; };
    const int size = n < 0 ? -n : n;
    if (n != 0) add('e');
    if (n < 0) add('-');
    if (size >= 10) add(digit(size / 10));
    if (n != 0) add(digit(size));
  }
  return decades;
}();

/// "000" to "999".
constexpr auto kTriples = [] {
  std::array<std::array<char, 4>, 1000> triples{};
  for (int n = 0; auto& triple : triples) {
    triple = {digit(n / 100), digit(n / 10), digit(n)};
    ++n;
  }
  return triples;
}();

void put(char* out, const std::array<char, 4>& text) { std::memcpy(out, text.data(), text.size()); }

}  // namespace

// Nine digits always identify a float, and a double has the precision to find them in one product.
// Looking for the fewest digits instead takes longer than coding small signals does.
char* write_decimal(char* out, float value) {
  if (value == 0 || !std::isfinite(value)) return write_decimal(out, double{value});
  const double size = std::abs(value);
  const int power_of_two = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023;
  const Decade* decade = &kDecades[((power_of_two * 1233) >> 12) - kLowest];  // 1233/4096 ≈ log₁₀2.
  decade += int{size * decade->scale >= 999'999'999.5};

  *out = '-';
  out += int{value < 0};
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the number is positive.
  const auto digits = static_cast<std::uint32_t>((size * decade->scale) + 0.5);
  put(out + 1, kTriples[digits / 1'000'000]);
  put(out + 4, kTriples[digits / 1000 % 1000]);
  put(out + 7, kTriples[digits % 1000]);
  out[0] = out[1];
  out[1] = '.';
  out += 10;
  if (digits % 1000 == 0) {  // Round numbers lose their zeros. Testing every number costs too much.
    while (out[-1] == '0') --out;
    if (out[-1] == '.') --out;
  }
  put(out, decade->suffix);
  return out + decade->suffix_size;
}

char* write_decimal(char* out, double value) {
  return fmt::format_to(out, FMT_COMPILE("{}"), value);
}

}  // namespace atomsmith::cli
