#include "learning/engine/checkpoint.h"

#include <cmath>
#include <string_view>
#include <utility>

#include "base/archive.h"
#include "base/crc32.h"
#include "learning/engine/migration.h"
#include "learning/engine/options.h"

namespace atomsmith::learning {
namespace {

constexpr std::string_view kMagic = "ATOMSMTH";
constexpr std::uint32_t kVersion = 3;

struct Contents {
  std::uint32_t version;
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
  if (ArchiveReader(bytes.last(4)).next<std::uint32_t>() != crc32(covered)) {
    throw FormatError("the checkpoint is damaged or cut short: its checksum does not match");
  }
  return {version, reader.next<std::uint32_t>(), reader};
}

template <class T>
Checkpoint<T> read_records(ArchiveReader& body) {
  auto options = body.next<LearnOptions>();
  Snapshot<T> snapshot{body.next<State<T>>(), Algorithm<T>(options)};
  body.read(snapshot.algorithm);
  return {std::move(options), std::move(snapshot)};
}

std::vector<std::uint8_t> bytes_of(const auto& described) {
  ArchiveWriter writer;
  writer.write(described);
  return std::move(writer.bytes());
}

template <class T>
void check_snapshot(const LearnOptions& options, const Snapshot<T>& snapshot) {
  const auto& [state, algorithm] = snapshot;
  const Index length = state.has_dictionary() ? state.dictionary.rows() : state.recent.rows();
  check_stored(state.seen >= 0 && state.seen < 0x1p53, "counts");
  check_stored(length <= kMaxLength, "length");
  check_stored(state.waiting >= 0 && state.waiting <= state.recent.cols() &&
                   (state.recent.cols() == 0 || (length > 0 && state.recent.rows() == length)) &&
                   !state.recent.array().isInf().any(),
               "stream");
  if (!state.has_dictionary()) {
    check_stored(state.history.empty() && bytes_of(algorithm) == bytes_of(Algorithm<T>(options)),
                 "empty state");
    return;
  }
  const Plan plan(options, length);
  check_stored(is_empty_or(state.dictionary, length, plan.atoms), "dictionary");
  check_stored(state.energy > 0 && std::isfinite(state.energy), "scale");
  check_stored(state.blocks.empty() == (plan.block_size == 0) &&
                   coding::check_blocks(state.blocks, length, plan.atoms) <= plan.block_size,
               "blocks");
  check_stored(std::ssize(state.tally.uses) >= plan.atoms, "usage");
  algorithm.check(plan);
}

}  // namespace

template <class T>
std::vector<std::uint8_t> write_checkpoint(const Checkpoint<T>& checkpoint) {
  ArchiveWriter writer;
  writer.raw(kMagic.data(), kMagic.size());
  writer.write(kVersion);
  writer.write(std::uint32_t{sizeof(T)});
  writer.write(checkpoint.options);
  writer.write(checkpoint.snapshot.state);
  writer.write(checkpoint.snapshot.algorithm);
  writer.write(crc32(writer.bytes()));
  return std::move(writer.bytes());
}

template <class T>
Checkpoint<T> read_checkpoint(std::span<const std::uint8_t> bytes) {
  auto [version, value_size, body] = open(bytes);
  if (value_size != sizeof(T)) {
    throw FormatError(text("the checkpoint holds ", 8.0 * value_size, "-bit values, not ",
                           8.0 * sizeof(T), "-bit ones"));
  }
  try {
    Checkpoint<T> checkpoint = version < 3 ? migrate_version_2<T>(body) : read_records<T>(body);
    check_stored(body.at_end(), "size");
    check_options(checkpoint.options);
    check_snapshot(checkpoint.options, checkpoint.snapshot);
    return checkpoint;
  } catch (const Error& error) {
    throw FormatError(text("the checkpoint is damaged: ", error.what()));
  }
}

template std::vector<std::uint8_t> write_checkpoint(const Checkpoint<float>&);
template std::vector<std::uint8_t> write_checkpoint(const Checkpoint<double>&);
template Checkpoint<float> read_checkpoint(std::span<const std::uint8_t>);
template Checkpoint<double> read_checkpoint(std::span<const std::uint8_t>);

}  // namespace atomsmith::learning

namespace atomsmith {

bool checkpoint_is_double(std::span<const std::uint8_t> checkpoint) {
  return learning::open(checkpoint).value_size == sizeof(double);
}

}  // namespace atomsmith
