#include "coding/chunks.h"

#include <limits>
#include <utility>

#include "base/check.h"
#include "coding/checks.h"

namespace atomsmith::coding {

template <class T>
Chunks<T>::Chunks(const Signals<T>& signals, Index chunk_bytes)
    : signals_(signals), chunk_size_(std::max<Index>(signals.count(), 1)) {
  require(length() >= 1 && length() <= kMaxLength, "signals", "must have from 1 to ", kMaxLength,
          " values each, but have ", length());
  require(signal_count() >= 0 && signal_count() < std::numeric_limits<std::int32_t>::max(),
          "signals", "must be fewer than 2^31, but are ", signal_count());
  if (const auto& mask = signals.missing_) {
    require(mask->rows() == length() && mask->cols() == signal_count(), "mask",
            "must have the shape of the signals, ", signal_count(), " of length ", length(),
            ", but has ", mask->cols(), " of length ", mask->rows());
  }
  if (!signals.values_) chunk_size_ = chunk_bytes / static_cast<Index>(sizeof(T)) / length();
}

template <class T>
Chunks<T>::Chunks(const Signals<T>& signals, std::vector<Run> runs) : Chunks(signals) {
  runs_ = std::move(runs);
  count_ = 0;
  for (const Run& run : runs_) count_ += run.count;
}

/// Checks the signals from `first` on, and puts them in the copy from column `place` on.
template <class T>
void Chunks<T>::load(Index first, Index count, Index place) {
  if (runs_.empty()) load_run({first, count}, place);
  for (Index start = 0; const Run& run : runs_) {
    const Index from = std::max(first, start);
    const Index to = std::min(first + count, start + run.count);
    if (from < to) load_run({run.first + from - start, to - from}, place + from - first);
    start += run.count;
  }
}

template <class T>
void Chunks<T>::load_run(Run run, Index place) {
  const auto [first, count] = run;
  auto values = copy_.middleCols(place, count);
  if (signals_.values_) {
    values = signals_.values_->middleCols(first, count);
  } else {
    signals_.read_(first, count, values.data());
  }
  Mask mask;
  if (signals_.missing_) mask = signals_.missing_->middleCols(first, count);
  if (signals_.read_missing_) {
    mask.resize(length(), count);
    signals_.read_missing_(first, count, mask.data());
  }
  check_finite(Batch<T>::of(values), mask.data(), first, "signals", "signal");
  if (masked()) values = (mask.array() != 0).select(std::numeric_limits<T>::quiet_NaN(), values);
}

template <class T>
Batch<T> Chunks<T>::read_unchecked(Index chunk) {
  return is_in_place() ? Batch<T>::of(*signals_.values_) : read(chunk);
}

template <class T>
Batch<T> Chunks<T>::read(Index chunk) {
  const bool in_place = is_in_place();
  if (std::exchange(ready_, -1) != chunk) {
    if (in_place) {
      check_finite(Batch<T>::of(*signals_.values_), nullptr, 0, "signals", "signal");
    } else {
      copy_.resize(length(), first(chunk + 1) - first(chunk));
      load(first(chunk), copy_.cols(), 0);
    }
  }
  ready_ = chunk;
  return in_place ? Batch<T>::of(*signals_.values_) : Batch<T>::of(copy_, masked());
}

template <class T>
Batch<T> Chunks<T>::read_spread(Index chunk) {
  if (size() == 1) return read(0);
  ready_ = -1;
  const Index run = std::max<Index>(chunk_size_ / 512, 1);
  copy_.resize(length(), chunk_size_ + run);
  Index count = 0;
  for (std::int64_t from = chunk * run; from < signal_count(); from += size() * run) {
    const Index taken = std::min<Index>(run, signal_count() - from);
    load(from, taken, count);
    count += taken;
  }
  return Batch<T>::of(copy_.leftCols(count), masked());
}

template class Chunks<float>;
template class Chunks<double>;

}  // namespace atomsmith::coding
