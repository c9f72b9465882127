#include "files/npy_header.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <string_view>

namespace atomsmith::cli {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr char kNativeOrder = std::endian::native == std::endian::little ? '<' : '>';
constexpr std::size_t kMaxHeaderBytes = 65535;

class HeaderParser {
 public:
  HeaderParser(std::string_view text, const Path& path) : text_(text), path_(&path) {}

  NumberType type(bool& swapped) {
    seek("descr");
    if (take("[")) throw FileError(*path_, "holds records with named fields, not plain numbers");
    expect(take("'") || take("\""));
    const std::string_view name = rest_.substr(0, rest_.find_first_of("'\""));
    const char order = name.empty() ? '\0' : name.front();
    expect(name.size() >= 2 && std::string_view("<>|=").find(order) != std::string_view::npos);
    swapped = (order == '<' || order == '>') && order != kNativeOrder;

    if (name[1] == 'c') throw FileError(*path_, "holds complex numbers, not real ones");
    if (name[1] == 'O') throw FileError(*path_, "holds Python objects, not numbers");
    NumberType type{name[1] == 'b' ? 'u' : name[1], 0};
    std::from_chars(name.data() + 2, name.data() + name.size(), type.size);
    if (!make_numbers(type)) {
      throw FileError(*path_, "holds values of type '{:.16}', which are not real numbers", name);
    }
    return type;
  }

  bool fortran_order() {
    seek("fortran_order");
    if (take("True")) return true;
    expect(take("False"));
    return false;
  }

  Shape shape() {
    seek("shape");
    expect(take("("));
    Shape shape;
    while (!take(")")) {
      std::int64_t extent = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      expect(error == std::errc() && extent >= 0);
      shape.push_back(extent);
      rest_.remove_prefix(end - rest_.data());
      take("L");  // Python 2 wrote long integers so.
      expect(take(",") || rest_.starts_with(')'));
    }
    return shape;
  }

 private:
  void seek(std::string_view key) {
    const std::size_t position = text_.find(key);
    expect(position != std::string_view::npos);
    rest_ = text_.substr(position + key.size());
    expect((take("'") || take("\"")) && take(":"));
  }

  bool take(std::string_view token) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(bool holds) const {
    if (!holds) throw FileError(*path_, "has a damaged .npy header");
  }

  std::string_view text_;
  std::string_view rest_;
  const Path* path_;
};

std::string read_bytes(std::istream& stream, std::size_t count, const Path& path) {
  std::string bytes(count, '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path, "is cut short inside its .npy header");
  }
  return bytes;
}

std::string read_dictionary(std::istream& stream, const Path& path) {
  std::string magic(kMagic.size(), '\0');
  stream.read(magic.data(), std::ssize(magic));
  if (magic.starts_with("PK")) {
    throw FileError(path, "is an .npz archive; save the one array with numpy.save");
  }
  if (magic != kMagic) throw FileError(path, "is not a .npy file, as numpy.save writes them");

  const int version = static_cast<unsigned char>(read_bytes(stream, 2, path).front());
  if (version < 1 || version > 3) throw FileError(path, "has the unknown .npy version {}", version);
  std::size_t length = 0;
  for (int shift = 0; const unsigned char byte : read_bytes(stream, version == 1 ? 2 : 4, path)) {
    length |= std::size_t{byte} << shift;
    shift += 8;
  }
  if (length > kMaxHeaderBytes) throw FileError(path, "has a damaged .npy header");
  return read_bytes(stream, length, path);
}

}  // namespace

std::string shape_text(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

NpyHeader read_npy_header(std::istream& stream, const Path& path) {
  const std::string dictionary = read_dictionary(stream, path);
  HeaderParser parser(dictionary, path);
  NpyHeader header;
  header.type = parser.type(header.swapped);
  header.fortran_order = parser.fortran_order();
  header.shape = parser.shape();
  header.data_offset = stream.tellg();

  // In double, no claim overflows. An empty axis counts as 1 in `span`, which bounds all products.
  auto span = static_cast<double>(header.type.size);
  for (const auto extent : header.shape) span *= std::max(static_cast<double>(extent), 1.0);
  const double claimed = std::ranges::count(header.shape, 0) == 0 ? span : 0;
  const std::int64_t held = stream.seekg(0, std::ios::end).tellg() - header.data_offset;
  if (claimed > static_cast<double>(held)) {
    throw FileError(path, "is cut short: its shape {} needs {:.0f} bytes, but it holds {}",
                    shape_text(header.shape), claimed, held);
  }
  if (span > 0x1p53) throw FileError(path, "has the impossible shape {}", shape_text(header.shape));
  return header;
}

std::string format_npy_header(NumberType type, const Shape& shape) {
  std::string dictionary =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}",
                  type.size == 1 ? '|' : kNativeOrder, type.kind, type.size, shape_text(shape));
  // Spaces and a newline bring the data to a multiple of 64 bytes.
  dictionary.append(63 - ((kMagic.size() + 4 + dictionary.size()) % 64), ' ').push_back('\n');
  const std::string version_and_length{1, 0, static_cast<char>(dictionary.size() % 256),
                                       static_cast<char>(dictionary.size() / 256)};
  return std::string(kMagic) + version_and_length + dictionary;
}

}  // namespace atomsmith::cli
