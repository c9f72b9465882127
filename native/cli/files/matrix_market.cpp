#include "files/matrix_market.h"

#include <fmt/compile.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace atomsmith::cli {
namespace {

constexpr Index kMaxCount = std::numeric_limits<std::int32_t>::max();
/// Room for the longest double and a line break.
constexpr int kNumberBytes = 32;

constexpr Index kBufferBytes = Index{1} << 18;

struct Banner {
  bool has_values = true;
  int mirror = 0;  ///< The factor by which an entry also stands across the diagonal.
};

/// The lines of a file, and the numbers on each.
class Lines {
 public:
  explicit Lines(const Path& path) : path_(path), stream_(open_input(path)) {}

  Banner banner() {
    std::getline(stream_, line_);
    std::ranges::transform(line_, line_.begin(), [](unsigned char c) { return std::tolower(c); });
    std::string mark, object, format, field, symmetry;
    std::istringstream(line_) >> mark >> object >> format >> field >> symmetry;
    expect(mark.ends_with("%matrixmarket") && object == "matrix",
           "the banner '%%MatrixMarket matrix' in plain ASCII or UTF-8");
    expect(line_.find('\r') >= line_.size() - 1, "ended in LF or CRLF, not in CR alone");
    expect(format == "coordinate", "the coordinate format; save a dense matrix as .npy");
    expect(field == "real" || field == "double" || field.ends_with("integer") || field == "pattern",
           "real, integer or pattern entries");
    // SciPy saves a square matrix as symmetric whenever it happens to be.
    const int mirror = int{symmetry == "symmetric"} - int{symmetry == "skew-symmetric"};
    expect(mirror != 0 || symmetry == "general", "a general, symmetric or skew-symmetric matrix");
    return {.has_values = field != "pattern", .mirror = mirror};
  }

  /// Moves to the next line that is neither blank nor a comment.
  bool next() {
    while (std::getline(stream_, line_)) {
      ++number_;
      rest_ = line_;
      if (!ended() && !rest_.starts_with('%')) return true;
    }
    return false;
  }

  bool ended() {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    return rest_.empty();
  }

  template <class Number>
  Number take(Number low, Number high, std::string_view what) {
    if (!ended() && rest_.starts_with('+')) rest_.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    rest_.remove_prefix(end - rest_.data());
    const bool whole_word = rest_.empty() || is_blank(rest_.front());
    if (error != std::errc() || !whole_word || !(value >= low && value <= high)) {
      expect(false,
             std::integral<Number> ? fmt::format("{} from {} to {}", what, low, high) : what);
    }
    return value;
  }

  void expect(bool holds, std::string_view what) const {
    if (holds) return;
    throw FileError(path_, "line {} reads {:?}, but should have {}", number_, line_.substr(0, 80),
                    what);
  }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

  Path path_;
  std::ifstream stream_;
  std::string line_;
  std::string_view rest_;
  Index number_ = 1;
};

}  // namespace

template <class T>
MarketWriter<T>::Label::Label(Index number)
    : size(fmt::format_to(text.data(), FMT_COMPILE("{} "), number) - text.data()) {}

template <class T>
char* MarketWriter<T>::Label::write(char* out) const {
  std::memcpy(out, text.data(), text.size());
  return out + size;
}

template <class T>
MarketWriter<T>::MarketWriter(OutputFile& file, Index count, Index atoms)
    : file_(&file), count_(count), buffer_(kBufferBytes + (2 * sizeof(Label)) + kNumberBytes) {
  for (Index column = 1; column <= atoms; ++column) columns_.emplace_back(column);
  write_header();
}

template <class T>
void MarketWriter<T>::write_header() {
  // The entries are counted last. A comment of spaces keeps the header's length the same.
  const std::string sizes = fmt::format("{} {} {}", count_, columns_.size(), entries_);
  const std::string header = fmt::format(
      "%%MatrixMarket matrix coordinate real general\n%{:{}}\n{}\n", "", 48 - sizes.size(), sizes);
  file_->rewind();
  file_->write(std::span(header));
}

template <class T>
void MarketWriter<T>::write(const Codes<T>& codes) {
  char* const start = buffer_.data();
  char* end = start;
  const auto flush = [&] { file_->write(std::span(start, std::exchange(end, start))); };
  for (Index n = 0; n < codes.count(); ++n) {
    const Label row(++rows_written_);
    for (auto at = codes.indptr[n]; at < codes.indptr[n + 1]; ++at) {
      end = columns_[codes.indices[at]].write(row.write(end));
      end = fmt::format_to(end, FMT_COMPILE("{}\n"), codes.values[at]);
      if (end - start >= kBufferBytes) flush();
    }
  }
  flush();
  entries_ += std::ssize(codes.values);
}

template <class T>
MarketReader<T>::MarketReader(const Path& path) {
  Lines lines(path);
  const Banner banner = lines.banner();
  if (!lines.next()) throw FileError(path, "is cut short before its sizes");
  count_ = lines.take<Index>(0, kMaxCount, "a number of rows");
  atoms_ = lines.take<Index>(1, kMaxAtoms, "a number of columns");
  const auto entries = lines.take<Index>(0, kMaxCount, "a number of entries");
  lines.expect(lines.ended(), "three numbers");
  lines.expect(banner.mirror == 0 || count_ == atoms_, "as many rows as columns, for symmetry");

  constexpr double kLargest = std::numeric_limits<T>::max();
  for (Index read = 0; read < entries; ++read) {
    if (!lines.next()) {
      throw FileError(path, "is cut short: it holds {} of its {} entries", read, entries);
    }
    const auto row = static_cast<std::int32_t>(lines.take<Index>(1, count_, "a row") - 1);
    const auto column = static_cast<std::int32_t>(lines.take<Index>(1, atoms_, "a column") - 1);
    const auto value =
        static_cast<T>(banner.has_values ? lines.take(-kLargest, kLargest, "a finite value") : 1);
    lines.expect(lines.ended(), "one entry and no more");
    entries_.emplace_back(row, column, value);
    if (banner.mirror != 0 && row != column) {
      entries_.emplace_back(column, row, static_cast<T>(banner.mirror) * value);
    }
  }
  if (lines.next()) throw FileError(path, "holds more than its {} entries", entries);

  const auto place = [](const Entry& entry) { return std::pair(entry.row(), entry.col()); };
  if (!std::ranges::is_sorted(entries_, {}, place)) std::ranges::stable_sort(entries_, {}, place);
}

template <class T>
void MarketReader<T>::read(Index first, Index count, Codes<T>& codes) {
  auto entry = std::ranges::lower_bound(entries_, first, {}, &Entry::row);
  for (Index row = first; row < first + count; ++row) {
    const auto in_row = [&] { return entry != entries_.end() && entry->row() == row; };
    while (in_row()) {
      const std::int32_t atom = entry->col();
      T sum = 0;
      for (; in_row() && entry->col() == atom; ++entry) sum += entry->value();
      if (sum == 0) continue;
      codes.indices.push_back(atom);
      codes.values.push_back(sum);
    }
    codes.indptr.push_back(static_cast<std::int32_t>(codes.values.size()));
  }
}

template class MarketWriter<float>;
template class MarketWriter<double>;
template class MarketReader<float>;
template class MarketReader<double>;

}  // namespace atomsmith::cli
