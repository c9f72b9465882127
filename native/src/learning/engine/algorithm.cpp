#include "learning/engine/algorithm.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "atomsmith/describe.h"
#include "base/check.h"

namespace atomsmith::learning {
namespace {

enum Structure : std::uint8_t { kPlain = 1, kBlocks = 2 };

template <class T>
struct Row {
  const char* name;
  const char* title;
  const char* summary;
  int structures;
  std::array<std::string_view, 2> options;  ///< The names of those that it reads, between spaces.
  bool streams;
  typename Algorithm<T>::Any (*make)(const LearnOptions&);
};

template <class Chosen>
constexpr bool kStreams = requires { &Chosen::stream; };

template <class T, class Chosen>
constexpr Row<T> row(const char* name, const char* title, const char* summary, int structures,
                     std::string_view options = "", std::string_view more = "") {
  const auto make = [](const LearnOptions& given) -> typename Algorithm<T>::Any {
    if constexpr (std::is_empty_v<Chosen>) {
      return Chosen();
    } else {
      return Chosen(given);
    }
  };
  return {name, title, summary, structures, {options, more}, kStreams<Chosen>, make};
}

constexpr std::string_view kRlsOptions = "forgetting schedule scheduleSignals literal";

template <class T>
constexpr std::array kTable{
    row<T, Auto<T>>("auto", "Auto",
                    "Mini-batch least squares with spare atoms, of which the least useful are "
                    "replaced; stops by itself.",
                    kPlain | kBlocks, "batchSize window proximity linkage"),
    row<T, Gradient<T>>("gradient", "Gradient", "Codes all signals, then takes one gradient step.",
                        kPlain, "stepSize"),
    row<T, Mod<T>>("mod", "MOD", "Codes all signals, then refits all atoms by least squares.",
                   kPlain),
    row<T, Ksvd<T>>("ksvd", "K-SVD",
                    "Codes all signals, then refits each atom and its weights in turn.", kPlain),
    row<T, ApproximateKsvd<T>>("ksvd-approx", "Approximate K-SVD",
                               "K-SVD with one power step for each atom.", kPlain),
    row<T, RlsDla<T>>("rls", "RLS-DLA",
                      "Updates all atoms after each signal, by recursive least squares.", kPlain,
                      kRlsOptions),
    row<T, ModCu<T>>("mod-cu", "MOD-CU",
                     "Recodes and refits after each signal for one epoch, then runs RLS-DLA.",
                     kPlain, kRlsOptions),
    row<T, Pure<T>>("pure", "PURE",
                    "RLS-DLA that periodically recodes the signals so far, and refits.", kPlain,
                    kRlsOptions, "period window"),
    row<T, Odl<T>>("odl", "ODL", "Coordinate descent on running sums over mini-batches.", kPlain,
                   "batchSize"),
    row<T, BlockBatch<T, Mod<T>>>("block-mod", "Block MOD",
                                  "Finds the blocks, codes by block, then refits by least squares.",
                                  kBlocks, "proximity linkage"),
    row<T, BlockBatch<T, Ksvd<T>>>("block-ksvd", "Block K-SVD",
                                   "Finds the blocks, codes by block, then refits each in turn.",
                                   kBlocks, "proximity linkage"),
    row<T, BlockRls<T>>("block-rls", "Block RLS",
                        "RLS-DLA that codes by block, and periodically finds the blocks.", kBlocks,
                        kRlsOptions, "regroupPeriod window proximity linkage"),
};

/// The table and the variant have the same order.
static_assert(kTable<float>.size() == std::variant_size_v<Algorithm<float>::Any>);

std::size_t place_of(std::string_view name) {
  std::array<const char*, kTable<float>.size()> names{};
  std::ranges::transform(kTable<float>, names.begin(), &Row<float>::name);
  return find_name(names, name, "algorithm");
}

AlgorithmInfo info_of(const Row<float>& row) {
  AlgorithmInfo info{row.name,
                     row.title,
                     row.summary,
                     (row.structures & kPlain) != 0,
                     (row.structures & kBlocks) != 0,
                     row.streams};
  for (const std::string_view names : row.options) {
    for (const auto name : std::views::split(names, ' ')) {
      info.options.emplace_back(name.begin(), name.end());
    }
  }
  return info;
}

[[noreturn]] void refuse_stream(const char* name) {
  std::string problem = text(name, " needs all signals at once. These learn from a stream:");
  for (const Row<float>& row : kTable<float>) problem += row.streams ? text(" ", row.name) : "";
  refuse("algorithm", problem);
}

}  // namespace

AlgorithmInfo find_algorithm(std::string_view name) {
  return info_of(kTable<float>[place_of(name)]);
}

template <class T>
Algorithm<T>::Algorithm(const LearnOptions& options)
    : chosen_(kTable<T>[place_of(options.algorithm)].make(options)) {}

template <class T>
void Algorithm<T>::epoch(const Training<T>& training, Chunks<T>& signals) {
  std::visit([&](auto& chosen) { chosen.epoch(training, signals); }, chosen_);
}

template <class T>
std::optional<bool> Algorithm<T>::converged() const {
  return std::visit(
      [](const auto& chosen) -> std::optional<bool> {
        if constexpr (requires { chosen.converged(); }) return chosen.converged();
        return std::nullopt;
      },
      chosen_);
}

template <class T>
StreamBatching Algorithm<T>::stream_batching(const Plan& plan) const {
  return std::visit(
      [&]<class Chosen>(const Chosen& chosen) -> StreamBatching {
        if constexpr (kStreams<Chosen>) return chosen.stream_batching(plan);
        refuse_stream(kTable<float>[chosen_.index()].name);
      },
      chosen_);
}

template <class T>
void Algorithm<T>::stream(const Training<T>& training, const Batch<T>& recent, Index count) {
  std::visit(
      [&]<class Chosen>(Chosen& chosen) {
        if constexpr (kStreams<Chosen>) chosen.stream(training, recent, count);
      },
      chosen_);
}

template <class T>
void Algorithm<T>::check(const Plan& plan) const {
  std::visit(
      [&](const auto& chosen) {
        if constexpr (requires { chosen.state; }) chosen.state.check(plan);
      },
      chosen_);
}

template class Algorithm<float>;
template class Algorithm<double>;

}  // namespace atomsmith::learning

namespace atomsmith {

std::vector<AlgorithmInfo> algorithms() {
  std::vector<AlgorithmInfo> all(learning::kTable<float>.size());
  std::ranges::transform(learning::kTable<float>, all.begin(), learning::info_of);
  return all;
}

}  // namespace atomsmith
