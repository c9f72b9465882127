#include <memory>

#include "atomsmith/encode.h"
#include "atomsmith/text.h"
#include "base/random.h"
#include "experiments/product_time.h"
#include "inputs.h"
#include "work.h"

namespace atomsmith::bench {
namespace {

constexpr ProblemOptions kSmall{20, 30, 3, 100'000};
constexpr ProblemOptions kMedium{64, 256, 8, 100'000};
constexpr ProblemOptions kLarge{256, 1024, 16, 10'000};
constexpr ProblemOptions kEmbedding{768, 4096, 32, 2000};

enum class Way : std::uint8_t { kPlain, kMasked, kPrepared };

template <class T>
Work coding_work(const ProblemOptions& shape, CodingOptions options, Way way) {
  struct State : Data<T> {
    Codes<T> codes;
  };
  const auto state = std::make_shared<State>(make_data<T>(shape, true));
  if (options.block_sparsity) options.blocks = state->blocks;
  Signals<T> signals(state->signals);
  if (way == Way::kMasked) {
    Random random(2);
    Mask missing(shape.length, shape.signals);
    for (std::uint8_t& entry : missing.reshaped()) entry = random.uniform() < 0.25;
    signals = {state->signals, missing};
  }
  Work work{
      .run =
          [=](const Execution& how) {
            state->codes = encode(signals, state->dictionary, options, how);
          },
      .quality = [=] { return rmse(state->signals, state->codes, state->dictionary); },
      .product_seconds =
          [=] { return experiments::product_seconds<T>(shape.length, shape.atoms, shape.signals); },
      .describe =
          [=](Recipe& recipe) {
            recipe.set_call("encode", options);
            recipe.add("signals", state->signals);
            recipe.add("dictionary", state->dictionary);
          }};
  if (way == Way::kPrepared) {
    work.run = [=, encoder = Encoder<T>(state->dictionary, options)](const Execution& how) {
      state->codes = encoder.encode(signals, how);
    };
  }
  return work;
}

template <class T>
void add_coder(const char* name, const ProblemOptions& shape, const CodingOptions& options,
               const Runners& runners, Way way = Way::kPlain) {
  add(text("encode/", name, "/", shape_name(shape), "/", kTypeName<T>), runners,
      [=] { return coding_work<T>(shape, options, way); });
}

template <class T>
void add_omp(const ProblemOptions& shape, const Runners& runners) {
  add_coder<T>("omp", shape, {.sparsity = shape.sparsity}, runners);
}

ProblemOptions with_signals(ProblemOptions shape, int signals) {
  shape.signals = signals;
  return shape;
}

}  // namespace

void add_coding() {
  const Runners peers{"spams", "scikit-learn"};
  const Runners threaded{"node/all", "chromium/all"};
  add_omp<float>(kSmall, kMachines + kInterfaces + peers + Runners{"openblas"});
  add_omp<float>(kMedium, kMachines + kInterfaces + threaded + peers + Runners{"openblas"});
  add_omp<float>(kLarge, kMachines + kInterfaces + peers + Runners{"openblas"});
  add_omp<float>(kEmbedding, kThreads + Runners{"spams"});
  for (const ProblemOptions& shape : {kSmall, kMedium, kLarge}) {
    add_omp<double>(shape, kThreads + peers);
  }
  add_omp<float>({37, 101, 5, 50'001}, {"native", "spams"});
  add_omp<float>({130, 513, 11, 10'007}, {"native", "spams"});
  for (const int signals : {1, 100, 10'000, 1'000'000}) {
    add_omp<float>(with_signals(kMedium, signals), kThreads);
  }
  add_coder<float>("omp-prepared", with_signals(kMedium, 1), {.sparsity = 8}, kOneThread,
                   Way::kPrepared);

  const CodingOptions ormp{.sparsity = 8, .coder = Coder::kOrmp};
  add_coder<float>("ormp", kMedium, ormp, kMachines + Runners{"node", "spams"});
  add_coder<double>("ormp", kMedium, ormp, {"native", "spams"});
  add_coder<float>("lasso", kMedium, {.l1 = 0.3}, kMachines + Runners{"node"} + peers);
  add_coder<double>("lasso", kMedium, {.l1 = 0.3}, {"native", "spams"});
  add_coder<float>("elastic-net", kMedium, {.l1 = 0.3, .l2 = 0.1}, kOneThread);
  add_coder<float>("omp-max-residual", kMedium, {.max_residual = 0.4}, kOneThread);
  add_coder<float>("omp-penalty", kMedium, {.penalty = 0.02}, kOneThread);
  add_coder<float>("omp-nonnegative", kMedium, {.sparsity = 8, .nonnegative = true}, kOneThread);
  add_coder<float>("omp-masked", with_signals(kMedium, 20'000), {.sparsity = 8}, kThreads,
                   Way::kMasked);

  // Block OMP, beside OMP with as many atoms on the same signals.
  for (const ProblemOptions& shape :
       {ProblemOptions{30, 60, 2, 100'000, 3}, ProblemOptions{64, 512, 2, 100'000, 4}}) {
    const CodingOptions blocks{.block_sparsity = shape.sparsity};
    add_coder<float>("block-omp", shape, blocks, kThreads);
    add_coder<double>("block-omp", shape, blocks, kOneThread);
    add_coder<float>("omp", shape, {.sparsity = shape.sparsity * shape.block_size}, kOneThread);
  }
}

}  // namespace atomsmith::bench
