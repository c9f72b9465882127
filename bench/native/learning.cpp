#include <memory>

#include "atomsmith/learn.h"
#include "atomsmith/recovery.h"
#include "atomsmith/text.h"
#include "experiments/product_time.h"
#include "inputs.h"
#include "work.h"

namespace atomsmith::bench {
namespace {

constexpr ProblemOptions kPaperProblem;
constexpr ProblemOptions kSmallBlocks{30, 60, 2, 2000, 3};
constexpr ProblemOptions kLargeBlocks{64, 512, 2, 100'000, 4};

/// The quality is the error under OMP, or for a long run with blocks the share of them found.
template <class T>
Work learning_work(Data<T> data, const LearnOptions& options) {
  struct State : Data<T> {
    Learned<T> learned;
  };
  const auto state = std::make_shared<State>(std::move(data));
  Work work{
      .run = [=](const Execution& how) { state->learned = learn(state->signals, options, how); },
      .quality =
          [=] {
            const Matrix<T>& atoms = state->learned.dictionary;
            CodingOptions coding = options.coding;
            coding.blocks = state->learned.blocks;
            return rmse(state->signals, encode(state->signals, atoms, coding), atoms);
          },
      .product_seconds =
          [=] {
            return experiments::product_seconds<T>(state->signals.rows(), *options.atoms,
                                                   state->learned.signals_seen);
          },
      .describe =
          [=, start = overcomplete_dct<T>(state->signals.rows(), *options.atoms)](Recipe& recipe) {
            recipe.set_call("learn", options);
            recipe.add("signals", state->signals);
            recipe.add("start", start);
          }};
  if (options.coding.block_sparsity && options.epochs > 1) {
    work.quality_unit = "% found";
    work.quality = [=] {
      return score_recovery(state->dictionary.template cast<double>(),
                            state->learned.dictionary.template cast<double>(), state->blocks,
                            state->learned.blocks)
          .percent;
    };
  }
  return work;
}

std::string epochs_name(std::optional<int> epochs) { return epochs ? text("E", *epochs) : "Eauto"; }

/// The setting of the learning targets: 64×256, five atoms a patch, from the DCT.
template <class T>
void add_on_patches(const std::string& algorithm, int count, std::optional<int> epochs,
                    const Runners& runners) {
  add(text("learn/", algorithm, "/patches/N", count, "/", epochs_name(epochs), "/", kTypeName<T>),
      runners, [=] {
        return learning_work<T>({picture_patches(count).cast<T>()}, {.atoms = 256,
                                                                     .coding = {.sparsity = 5},
                                                                     .algorithm = algorithm,
                                                                     .epochs = epochs,
                                                                     .start = Start::kDct});
      });
}

template <class T>
void add_on_problem(const std::string& algorithm, const ProblemOptions& shape, int epochs,
                    const Runners& runners) {
  LearnOptions options{.atoms = shape.atoms, .algorithm = algorithm, .epochs = epochs};
  if (shape.block_size > 1) {
    options.coding.block_sparsity = shape.sparsity;
    options.structure.block_size = shape.block_size;
  } else {
    options.coding.sparsity = shape.sparsity;
  }
  add(text("learn/", algorithm, "/", shape_name(shape), "/E", epochs, "/", kTypeName<T>), runners,
      [=] { return learning_work(make_data<T>(shape, false), options); });
}

/// Finding the block structure in the codes that the true dictionary gives.
Work structure_work(const ProblemOptions& shape) {
  const Data<float> data = make_data<float>(shape, false);
  const Codes<float> codes =
      encode(data.signals, data.dictionary, {.sparsity = shape.sparsity * shape.block_size});
  const auto found = std::make_shared<std::vector<int>>();
  return {
      .run =
          [=](const Execution&) { *found = find_blocks(codes, {.block_size = shape.block_size}); },
      .quality = [=, atoms = Matrix<double>(data.dictionary.cast<double>()),
                  truth =
                      data.blocks] { return score_recovery(atoms, atoms, truth, *found).percent; },
      .quality_unit = "% found",
      .product_seconds =
          [=] {
            return experiments::product_seconds<float>(shape.length, shape.atoms, shape.signals);
          }};
}

/// The paper's Figure 1. The quality is the last curve's end: PURE at 50 dB.
Work race_work() {
  const auto curves = std::make_shared<std::vector<RaceCurve>>();
  return {.run = [=](const Execution& how) { *curves = run_race({}, how); },
          .quality = [=] { return curves->back().summary.recovered.back(); },
          .quality_unit = "% found"};
}

}  // namespace

void add_learning() {
  for (const AlgorithmInfo& learner : algorithms()) {
    if (learner.plain) {
      add_on_problem<double>(learner.name, kPaperProblem, 1, kOneThread);
      // MOD-CU takes time in the square of the number of signals.
      const bool quadratic = learner.name == "mod-cu";
      const int count = quadratic ? 500 : 40'000;
      add_on_patches<float>(learner.name, count, 2, kThreads);
      add_on_patches<double>(learner.name, count, 2, kOneThread);
    }
    if (learner.blocks) add_on_problem<float>(learner.name, kSmallBlocks, 20, kOneThread);
  }
  add_on_patches<float>("auto", 40'000, 1, {"native", "spams", "scikit-learn"});
  for (const int epochs : {3, 4, 5}) add_on_patches<float>("auto", 40'000, epochs, kOneThread);
  add_on_patches<float>("auto", 40'000, 10, kMachines + kInterfaces + Runners{"spams"});
  add_on_patches<float>("auto", 40'000, {}, kOneThread);
  add_on_patches<float>("ksvd-approx", 40'000, 10, kMachines);
  for (const char* algorithm : {"auto", "ksvd-approx"}) {
    add_on_patches<float>(algorithm, 400'000, 2, kOneThread);
  }
  add_on_problem<float>("auto", {256, 1024, 16, 10'000}, 2, kThreads);

  for (const ProblemOptions& shape : {kSmallBlocks, kLargeBlocks}) {
    add_on_problem<float>("block-mod", shape, 1, kThreads);
    add(text("structure/sac/", shape_name(shape), "/float"), kOneThread,
        [=] { return structure_work(shape); });
  }
  add("race/figure-1", {"native/all"}, race_work);
}

}  // namespace atomsmith::bench
