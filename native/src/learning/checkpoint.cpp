#include "learning/checkpoint.h"

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "base/archive.h"
#include "base/check.h"
#include "learning/plan.h"

namespace atomsmith {
namespace {

constexpr std::string_view kMagic = "ATOMSMTH";
// Later versions have only added fields and choices, so earlier ones read as they are.
constexpr std::uint32_t kVersion = 2;

struct Contents {
  std::uint32_t value_size;
  ArchiveReader body;
};

Contents open(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < kMagic.size() || !std::ranges::equal(bytes.first(kMagic.size()), kMagic)) {
    throw FormatError("this is not an atomsmith checkpoint");
  }
  if (bytes.size() < kMagic.size() + 12) throw FormatError("the checkpoint is cut short");
  const auto covered = bytes.first(bytes.size() - 4);
  ArchiveReader reader(covered.subspan(kMagic.size()));
  const auto version = reader.next<std::uint32_t>();
  if (version > kVersion) {
    throw FormatError(text("the checkpoint has format version ", version,
                           ", from a newer atomsmith; this one reads up to version ", kVersion));
  }
  if (ArchiveReader(bytes.last(4)).next<std::uint32_t>() != checksum(covered)) {
    throw FormatError("the checkpoint is damaged or cut short: its checksum does not match");
  }
  return {reader.next<std::uint32_t>(), reader};
}

void expect(bool holds, const char* part) {
  if (!holds) throw FormatError(text("its ", part, " cannot be right"));
}

/// Each matrix is empty, or has the shape that the learners assume.
template <class T>
void check_state(const LearnOptions& options, const State<T>& state) {
  const auto fits = [](const Matrix<T>& matrix, Index rows, Index cols) {
    return (matrix.rows() == 0 && matrix.cols() == 0) ||
           (matrix.rows() == rows && matrix.cols() == cols && matrix.allFinite());
  };
  expect(state.waiting >= 0 && state.waiting <= state.recent.cols(), "stream");
  expect(state.seen >= 0 && state.seen < 0x1p53 && state.settled >= 0 && state.steps >= 0 &&
             std::max(state.settled, state.steps) < 1 << 30,
         "counts");
  const bool started = state.dictionary.size() > 0;
  const Index length = started ? state.dictionary.rows() : state.recent.rows();
  expect(length <= kMaxLength, "length");
  expect(state.recent.cols() == 0 || (length > 0 && state.recent.rows() == length), "stream");
  expect(!state.recent.array().isInf().any(), "stream");
  if (!started) {
    expect(state.history.empty() && state.inverse.size() + state.gram.size() + state.pull.size() +
                                            state.working.size() + state.best.size() ==
                                        0,
           "empty state");
    return;
  }

  const Plan plan(options, length);
  const Index spares = state.working.cols() - plan.atoms;
  expect(fits(state.dictionary, length, plan.atoms), "dictionary");
  expect(state.energy > 0 && std::isfinite(state.energy), "scale");
  expect(state.blocks.empty() == (plan.block_size == 0) &&
             check_blocks(state.blocks, length, plan.atoms) <= plan.block_size,
         "blocks");
  expect(std::ssize(state.tally.uses) >= plan.atoms, "usage");
  expect(fits(state.inverse, plan.atoms, plan.atoms), "RLS matrix");
  const Index moving = state.working.size() > 0 ? state.working.cols() : plan.atoms;
  expect(fits(state.gram, moving, moving) && fits(state.pull, length, state.gram.cols()),
         "running sums");
  expect(fits(state.working, length,
              plan.atoms + std::clamp<Index>(spares, 0, state.settled > 0 ? 0 : plan.atoms + 2)),
         "working atoms");
  expect(fits(state.best, length, plan.atoms), "best atoms");
  expect(state.noise >= 0, "noise level");
}

}  // namespace

std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
  // A JavaScript learner is saved and loaded in every call, so this takes 16 bytes a step. Table k
  // has the effect of a byte that k more follow.
  constexpr std::size_t kStep = 16;
  static const auto kTables = [] {
    // On the heap, as constants would add 16 kB to the WebAssembly.
    std::vector<std::array<std::uint32_t, 256>> tables(kStep);
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t crc = byte;
      for (auto& table : tables) {
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0xedb88320 * (crc & 1));
        table[byte] = crc;
      }
    }
    return tables;
  }();
  std::uint32_t crc = ~0U;
  for (; bytes.size() >= kStep; bytes = bytes.subspan(kStep)) {
    const std::uint32_t before = std::exchange(crc, 0);
    for (std::size_t i = 0; i < kStep; ++i) {
      crc ^= kTables[kStep - 1 - i][(bytes[i] ^ (i < 4 ? before >> (8 * i) : 0)) & 0xff];
    }
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ kTables[0][(crc ^ byte) & 0xff];
  return ~crc;
}

bool checkpoint_is_double(std::span<const std::uint8_t> checkpoint) {
  return open(checkpoint).value_size == sizeof(double);
}

template <class T>
std::vector<std::uint8_t> write_checkpoint(const Checkpoint<T>& checkpoint) {
  ArchiveWriter writer;
  writer.raw(kMagic.data(), kMagic.size());
  writer.write(kVersion);
  writer.write(std::uint32_t{sizeof(T)});
  writer.write(checkpoint);
  writer.write(checksum(writer.bytes()));
  return std::move(writer.bytes());
}

template <class T>
Checkpoint<T> read_checkpoint(std::span<const std::uint8_t> bytes) {
  auto [value_size, body] = open(bytes);
  if (value_size != sizeof(T)) {
    throw FormatError(text("the checkpoint holds ", 8.0 * value_size, "-bit values, not ",
                           8.0 * sizeof(T), "-bit ones"));
  }
  try {
    auto checkpoint = body.template next<Checkpoint<T>>();
    expect(body.at_end(), "size");
    check_options(checkpoint.options);
    check_state(checkpoint.options, checkpoint.state);
    return checkpoint;
  } catch (const Error& error) {
    throw FormatError(text("the checkpoint is damaged: ", error.what()));
  }
}

template std::vector<std::uint8_t> write_checkpoint(const Checkpoint<float>&);
template std::vector<std::uint8_t> write_checkpoint(const Checkpoint<double>&);
template Checkpoint<float> read_checkpoint(std::span<const std::uint8_t>);
template Checkpoint<double> read_checkpoint(std::span<const std::uint8_t>);

}  // namespace atomsmith
