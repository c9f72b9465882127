#include "learning/engine/migration.h"

#include <utility>

namespace atomsmith::learning {
namespace {

template <class T>
struct FlatState {
  State<T> shared;
  RlsState<T> rls;
  Matrix<T> gram;         ///< Of ODL, or of auto.
  Matrix<T> correlation;  ///< Of ODL.
  AutoState<T> automatic;
  int settled = 0;  ///< 0 while auto searches, and then its settling steps plus 1.
  bool converged = false;

  void describe(auto&& field) {
    shared.describe(field);
    field("converged", converged, "");
    field("inverse", rls.inverse, "");
    field("gram", gram, "");
    field("pull", correlation, "");
    field("working", automatic.working, "");
    field("best", automatic.best, "");
    field("steps", automatic.steps, "");
    field("noise", automatic.noise, "");
    field("costs", automatic.costs, "");
    field("settled", settled, "");
  }
};

template <class T>
struct FlatCheckpoint {
  LearnOptions options;
  FlatState<T> state;

  void describe(auto&& field) {
    field("options", options, "");
    field("state", state, "");
  }
};

}  // namespace

template <class T>
Checkpoint<T> migrate_version_2(ArchiveReader& body) {
  auto [options, flat] = body.next<FlatCheckpoint<T>>();
  check_stored(flat.settled >= 0, "counts");
  Algorithm<T> algorithm(options);
  if (auto* rls = algorithm.template state_if<RlsState<T>>()) *rls = std::move(flat.rls);
  if (auto* odl = algorithm.template state_if<OdlState<T>>()) *odl = {flat.gram, flat.correlation};
  if (auto* automatic = algorithm.template state_if<AutoState<T>>()) {
    *automatic = std::move(flat.automatic);
    automatic->gram = std::move(flat.gram);
    if (flat.settled > 0) {
      automatic->phase = flat.converged ? Phase::kConverged : Phase::kSettling;
      automatic->settling_steps = flat.settled - 1;
    }
  }
  return {std::move(options), {std::move(flat.shared), std::move(algorithm)}};
}

template Checkpoint<float> migrate_version_2(ArchiveReader&);
template Checkpoint<double> migrate_version_2(ArchiveReader&);

}  // namespace atomsmith::learning
