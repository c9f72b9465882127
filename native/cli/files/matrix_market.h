#pragma once

// Matrix Market's coordinate format: a banner, comments, "rows columns entries", and then a line
// "row column value" for each entry, counted from 1.

#include <Eigen/SparseCore>
#include <array>
#include <cstdint>
#include <vector>

#include "files/code_file.h"
#include "files/file.h"

namespace atomsmith::cli {

template <class T>
class MarketWriter : public CodeWriter<T> {
 public:
  MarketWriter(OutputFile& file, Index count, Index atoms);

  void write(const Codes<T>& codes) override;
  void finish() override { write_header(); }

 private:
  /// A number and a space. Copying all of the array is faster than copying just those.
  struct Label {
    explicit Label(Index number);
    char* write(char* out) const;

    std::array<char, 15> text{};
    std::uint8_t size;
  };

  void write_header();

  OutputFile* file_;
  Index count_;
  std::vector<Label> columns_;
  std::vector<char> buffer_;
  Index rows_written_ = 0;
  Index entries_ = 0;
};

/// Entries may come in any order, so all of them are held. Those at one place add up, and a
/// zero counts as no entry, as it does in a dense file.
template <class T>
class MarketReader : public CodeReader<T> {
 public:
  explicit MarketReader(const Path& path);

  [[nodiscard]] Index count() const override { return count_; }
  [[nodiscard]] Index atoms() const override { return atoms_; }
  void read(Index first, Index count, Codes<T>& codes) override;

 private:
  using Entry = Eigen::Triplet<T, std::int32_t>;

  Index count_ = 0;
  Index atoms_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace atomsmith::cli
