// A JavaScript learner is its checkpoint. Each call loads one and returns the next, so the module
// holds nothing that could leak, or be lost with a stopped worker.

#include <variant>

#include "atomsmith/impute.h"
#include "atomsmith/learn.h"
#include "call.h"

namespace atomsmith::js {
namespace {

using AnyLearner = std::variant<Learner<float>, Learner<double>>;

template <class T>
val learn_dictionary(Call& call) {
  const auto options = call.options<LearnOptions>();
  return to_js(learn(*CallSignals<T>(call), options, call.execution()));
}

template <class T>
val impute_signals(Call& call) {
  const auto options = call.options<ImputeOptions>();
  Matrix<T> table = call["signals"].matrix<T>();
  if (!call["mask"].absent()) {
    const Mask missing = call["mask"].mask(table.rows(), table.cols());
    table = (missing.array() != 0).select(std::numeric_limits<T>::quiet_NaN(), table);
  }
  return to_js(impute(table, options, call.execution()));
}

val make_dct(Call& call) {
  call.read_options();
  return to_js(overcomplete_dct<double>(call["length"].as<int>(), call["atoms"].as<int>()));
}

AnyLearner load_learner(const Call& call) {
  const std::vector<std::uint8_t> checkpoint = call["checkpoint"].bytes();
  if (checkpoint_is_double(checkpoint)) return Learner<double>::load(checkpoint);
  return Learner<float>::load(checkpoint);
}

/// A learner that has seen no signals takes the precision of the first.
AnyLearner learner_for_signals(const Call& call) {
  AnyLearner learner = load_learner(call);
  const auto* single = std::get_if<Learner<float>>(&learner);
  if (single != nullptr && !call.has_float_signals() && !single->started()) {
    return Learner<double>(single->options());
  }
  return learner;
}

/// A `LearnerState`.
template <class T>
val state_of(const Learner<T>& learner) {
  val state = val::object();
  state.set("checkpoint", typed_array<std::uint8_t>(learner.save()));
  state.set("done", learner.done());
  return state;
}

val create_learner(Call& call) { return state_of(Learner<float>(call.options<LearnOptions>())); }

val restore_learner(Call& call) {
  call.read_options();
  const auto restore = [&](auto&& learner) {
    if (!call["epochs"].absent()) learner.set_epochs(call["epochs"].as<int>());
    return state_of(learner);
  };
  return std::visit(restore, load_learner(call));
}

val step_learner(Call& call) {
  call.read_options();
  const auto step = [&]<class T>(Learner<T>&& learner) {
    const EpochReport report = learner.step(*CallSignals<T>(call), call.execution());
    val state = state_of(learner);
    state.set("report", to_js(report));
    return state;
  };
  return std::visit(step, learner_for_signals(call));
}

val feed_learner(Call& call) {
  call.read_options();
  const auto feed = [&]<class T>(Learner<T>&& learner) {
    learner.partial_fit(*CallSignals<T>(call), call.execution());
    return state_of(learner);
  };
  return std::visit(feed, learner_for_signals(call));
}

/// For a learner that is done: one of no epochs still needs the signals to start from.
val start_learner(Call& call) {
  call.read_options();
  const auto start = [&]<class T>(Learner<T>&& learner) {
    learner.fit(*CallSignals<T>(call), call.execution());
    return state_of(learner);
  };
  return std::visit(start, learner_for_signals(call));
}

val learner_result(Call& call) {
  return std::visit([](const auto& learner) { return to_js(learner.result()); },
                    load_learner(call));
}

}  // namespace

EMSCRIPTEN_BINDINGS(learning) {
  expose<learn_dictionary<float>, learn_dictionary<double>>("learn");
  expose<impute_signals<float>, impute_signals<double>>("impute");
  expose<make_dct>("overcompleteDct");
  expose<create_learner>("createLearner");
  expose<restore_learner>("restoreLearner");
  expose<start_learner>("startLearner");
  expose<step_learner>("stepLearner");
  expose<feed_learner>("feedLearner");
  expose<learner_result>("learnerResult");
}

}  // namespace atomsmith::js
