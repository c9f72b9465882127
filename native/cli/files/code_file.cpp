#include "files/code_file.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "files/arrays.h"
#include "files/matrix_market.h"

namespace atomsmith::cli {
namespace {

/// Dense rows pass through a buffer that stays in the cache.
Index rows_in_buffer(Index atoms) { return std::max<Index>(1, 65536 / atoms); }

template <class T>
class DenseWriter : public CodeWriter<T> {
 public:
  DenseWriter(OutputFile& file, Index count, Index atoms)
      : file_(&file), buffer_(atoms, rows_in_buffer(atoms)) {
    write_npy_header(file, kTypeOf<T>, {count, atoms});
  }

  void write(const Codes<T>& codes) override {
    for (Index first = 0; first < codes.count(); first += buffer_.cols()) {
      const Index count = std::min(buffer_.cols(), codes.count() - first);
      buffer_.leftCols(count) = codes.matrix().middleCols(first, count);
      file_->write(std::span(buffer_.data(), count * buffer_.rows()));
    }
  }

 private:
  OutputFile* file_;
  Matrix<T> buffer_;
};

template <class T>
class DenseReader : public CodeReader<T> {
 public:
  explicit DenseReader(const Path& path)
      : reader_(open_rows(path)), buffer_(reader_.columns(), rows_in_buffer(reader_.columns())) {}

  [[nodiscard]] Index count() const override { return reader_.rows(); }
  [[nodiscard]] Index atoms() const override { return reader_.columns(); }

  void read(Index first, Index count, Codes<T>& codes) override {
    for (Index row = first; row < first + count; ++row) {
      const Index slot = (row - first) % buffer_.cols();
      if (slot == 0) {
        reader_.read_rows(row, std::min(buffer_.cols(), first + count - row), buffer_.data());
      }
      for (int atom = 0; atom < buffer_.rows(); ++atom) {
        const T value = buffer_(atom, slot);
        if (value == 0) continue;
        if (!std::isfinite(value)) {
          throw FileError(reader_.path(), "holds {} at [{}, {}]", value, row, atom);
        }
        codes.indices.push_back(atom);
        codes.values.push_back(value);
      }
      codes.indptr.push_back(static_cast<std::int32_t>(codes.values.size()));
    }
  }

 private:
  NpyReader reader_;
  Matrix<T> buffer_;
};

}  // namespace

template <class T>
std::unique_ptr<CodeWriter<T>> create_code_file(OutputFile& file, Index count, Index atoms) {
  if (extension_of(file.path()) == ".mtx") {
    return std::make_unique<MarketWriter<T>>(file, count, atoms);
  }
  return std::make_unique<DenseWriter<T>>(file, count, atoms);
}

template <class T>
std::unique_ptr<CodeReader<T>> open_code_file(const Path& path) {
  if (extension_of(path) == ".mtx") return std::make_unique<MarketReader<T>>(path);
  return std::make_unique<DenseReader<T>>(path);
}

template std::unique_ptr<CodeWriter<float>> create_code_file(OutputFile&, Index, Index);
template std::unique_ptr<CodeWriter<double>> create_code_file(OutputFile&, Index, Index);
template std::unique_ptr<CodeReader<float>> open_code_file(const Path&);
template std::unique_ptr<CodeReader<double>> open_code_file(const Path&);

}  // namespace atomsmith::cli
