#pragma once

namespace atomsmith::cli {

/// The room that `write_decimal` needs.
inline constexpr int kDecimalBytes = 32;

/// Writes a number so that it reads back as the same one, and returns the end of the text.
[[gnu::nonnull]] char* write_decimal(char* out, float value);
[[gnu::nonnull]] char* write_decimal(char* out, double value);

}  // namespace atomsmith::cli
