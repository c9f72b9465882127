#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "learning/algorithms/gradient.h"
#include "learning/algorithms/ksvd.h"
#include "learning/algorithms/mod.h"
#include "learning/algorithms/mod_cu.h"
#include "learning/algorithms/odl.h"
#include "learning/algorithms/pure.h"
#include "learning/algorithms/rls_dla.h"
#include "learning/auto/auto.h"
#include "learning/blocks/block_batch.h"
#include "learning/blocks/block_rls.h"

namespace atomsmith::learning {

/// Throws InvalidArgument for an unknown name.
AlgorithmInfo find_algorithm(std::string_view name);

/// Any one of the learning algorithms, with its own options and state.
///
/// Each is a plain struct with `epoch`. It may also have a constructor that takes its options from
/// `LearnOptions`, a described `state` with a `check`, `converged`, and `stream` with
/// `stream_batching`. This class forwards to what is there.
template <class T>
class Algorithm {
 public:
  using Any =
      std::variant<Auto<T>, Gradient<T>, Mod<T>, Ksvd<T>, ApproximateKsvd<T>, RlsDla<T>, ModCu<T>,
                   Pure<T>, Odl<T>, BlockBatch<T, Mod<T>>, BlockBatch<T, Ksvd<T>>, BlockRls<T>>;

  explicit Algorithm(const LearnOptions& options);

  /// Passes over all the signals once, and tallies them.
  void epoch(const Training<T>& training, Chunks<T>& signals);

  /// Empty for an algorithm that only stops after a number of epochs.
  [[nodiscard]] std::optional<bool> converged() const;

  /// Throws InvalidArgument for an algorithm that needs all signals at once.
  [[nodiscard]] StreamBatching stream_batching(const Plan& plan) const;

  /// Learns from the last `count` of a stream's recent signals, and tallies them.
  void stream(const Training<T>& training, const Batch<T>& recent, Index count);

  /// Throws FormatError unless a stored state fits the plan.
  void check(const Plan& plan) const;

  /// Its state if that is of this type, or null.
  template <class Own>
  [[nodiscard]] Own* state_if() {
    Own* found = nullptr;
    with_state([&]<class S>(S& state) {
      if constexpr (std::same_as<S, Own>) found = &state;
    });
    return found;
  }

  /// The fields of its state. Its options are stored with all the others.
  void describe(auto&& field) {
    with_state([&](auto& state) { state.describe(field); });
  }

 private:
  void with_state(const auto& use) {
    std::visit(
        [&](auto& chosen) {
          if constexpr (requires { chosen.state; }) use(chosen.state);
        },
        chosen_);
  }

  Any chosen_;
};

/// All that a learner has learned, and so all that a checkpoint holds beside the options.
template <class T>
struct Snapshot {
  State<T> state;
  Algorithm<T> algorithm;
};

}  // namespace atomsmith::learning
