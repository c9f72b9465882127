#include "files/npy.h"

#include <algorithm>
#include <concepts>
#include <functional>
#include <utility>
#include <vector>

namespace atomsmith::cli {
namespace {

/// Values are converted in blocks that stay in the cache.
constexpr std::int64_t kBlockValues = std::int64_t{1} << 16;

/// Fortran order is transposed so many columns at a time, to write whole cache lines.
constexpr std::int64_t kBlockColumns = 16;

template <class T, class Stored>
T convert_value(Stored value) {
  if constexpr (std::same_as<T, std::uint8_t>) {
    return value != Stored{0};
  } else {
    return static_cast<T>(value);
  }
}

}  // namespace

NpyReader::NpyReader(Path path)
    : path_(std::move(path)), stream_(open_input(path_)), header_(read_npy_header(stream_, path_)) {
  for (std::size_t axis = shape().size() < 2 ? 0 : 1; axis < shape().size(); ++axis) {
    columns_ *= shape()[axis];
  }
}

template <class Stored>
void NpyReader::read_run(std::int64_t position, std::span<Stored> out) {
  const std::span bytes(reinterpret_cast<char*>(out.data()), out.size_bytes());
  stream_.seekg(header_.data_offset + (position * std::int64_t{sizeof(Stored)}));
  if (!stream_.read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path_, "could not be read to its end");
  }
  if (!header_.swapped) return;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Stored)) {
    std::ranges::reverse(bytes.subspan(at, sizeof(Stored)));
  }
}

std::int64_t NpyReader::fortran_column(std::int64_t column) const {
  std::int64_t stored = 0;
  for (std::size_t axis = shape().size() - 1; axis > 0; --axis) {
    stored = (stored * shape()[axis]) + (column % shape()[axis]);
    column /= shape()[axis];
  }
  return stored;
}

template <class Stored, class T, class Convert>
void NpyReader::read_converted(std::int64_t first, std::int64_t count, T* out, Convert convert) {
  const std::int64_t total = count * columns_;
  if (total == 0) return;
  std::vector<Stored> block(std::min(total, kBlockValues));

  if (!header_.fortran_order || shape().size() < 2) {
    for (std::int64_t done = 0; done < total; done += kBlockValues) {
      const auto run = std::span(block).first(std::min(kBlockValues, total - done));
      read_run((first * columns_) + done, run);
      std::ranges::transform(run, out + done, convert);
    }
    return;
  }

  for (std::int64_t top = 0; top < count; top += kBlockValues / kBlockColumns) {
    const std::int64_t height = std::min(kBlockValues / kBlockColumns, count - top);
    for (std::int64_t left = 0; left < columns_; left += kBlockColumns) {
      const std::int64_t width = std::min(kBlockColumns, columns_ - left);
      for (std::int64_t x = 0; x < width; ++x) {
        read_run((fortran_column(left + x) * rows()) + first + top,
                 std::span(block).subspan(x * height, height));
      }
      for (std::int64_t y = 0; y < height; ++y) {
        T* const row = out + ((top + y) * columns_) + left;
        for (std::int64_t x = 0; x < width; ++x) row[x] = convert(block[(x * height) + y]);
      }
    }
  }
}

template <class T>
void NpyReader::read_rows(std::int64_t first, std::int64_t count, T* out) {
  if (std::floating_point<T> && type() == kTypeOf<T> && !header_.fortran_order) {
    read_run(first * columns_, std::span(out, count * columns_));
    return;
  }
  std::visit(
      [&]<class Stored>(const std::vector<Stored>&) {
        read_converted<Stored>(first, count, out,
                               [](Stored value) { return convert_value<T>(value); });
      },
      make_numbers(type()).value());
}

template void NpyReader::read_rows(std::int64_t, std::int64_t, float*);
template void NpyReader::read_rows(std::int64_t, std::int64_t, double*);
template void NpyReader::read_rows(std::int64_t, std::int64_t, std::uint8_t*);

Numbers NpyReader::read_all() {
  Numbers numbers = make_numbers(type()).value();
  std::visit(
      [&]<class Stored>(std::vector<Stored>& values) {
        values.resize(rows() * columns_);
        read_converted<Stored>(0, rows(), values.data(), std::identity());
      },
      numbers);
  return numbers;
}

void write_npy_header(OutputFile& file, NumberType type, const Shape& shape) {
  auto bytes = static_cast<double>(type.size);
  for (const auto extent : shape) bytes *= static_cast<double>(extent);
  file.require_space(bytes);
  const std::string header = format_npy_header(type, shape);
  file.write(std::span(header));
}

}  // namespace atomsmith::cli
