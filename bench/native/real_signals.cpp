#include <filesystem>
#include <memory>

#include "atomsmith/learn.h"
#include "atomsmith/text.h"
#include "files/arrays.h"
#include "inputs.h"
#include "work.h"

namespace atomsmith::bench {
namespace {

struct SignalSet {
  const char* name;
  Matrix<float> (*load)();
  int atoms;
  int sparsity;
};

Matrix<float> load_signals(const char* file) {
  cli::NpyReader reader(std::filesystem::path(real_folder()) / "signals" / file);
  return cli::load_matrix<float>(reader);
}

/// Windows of the first lead, in the recorder's own units.
Matrix<float> ecg_windows() {
  constexpr Index kLength = 128;
  constexpr Index kHop = 16;
  const Vector<float> lead = load_signals("ecg.npy").row(0);
  return Matrix<float>::NullaryExpr(kLength, (lead.size() - kLength) / kHop + 1,
                                    [&](Index m, Index n) { return lead(n * kHop + m); });
}

Matrix<float> centred_ecg_windows() {
  const Matrix<float> windows = ecg_windows();
  return windows.rowwise() - windows.colwise().mean();
}

/// The library is sorted by mineral, so each half takes every other spectrum.
Matrix<float> mineral_spectra() {
  const Matrix<float> all = load_signals("minerals.npy");
  const Index half = all.cols() / 2;
  return Matrix<float>::NullaryExpr(
      all.rows(), 2 * half, [&](Index m, Index n) { return all(m, 2 * (n % half) + n / half); });
}

/// Learns from the first half of the signals. The quality is the error of the second under OMP.
Work unseen_error_work(const SignalSet& set, const char* algorithm) {
  struct State {
    Matrix<float> training;
    Matrix<float> unseen;
    Matrix<float> dictionary;
  };
  const Matrix<float> all = set.load();
  const auto state =
      std::make_shared<State>(State{all.leftCols(all.cols() / 2), all.rightCols(all.cols() / 2)});
  const LearnOptions options{
      .atoms = set.atoms, .coding = {.sparsity = set.sparsity}, .algorithm = algorithm};
  return {.run =
              [=](const Execution& how) {
                state->dictionary = learn(state->training, options, how).dictionary;
              },
          .quality =
              [=] {
                return rmse(state->unseen, encode(state->unseen, state->dictionary, options.coding),
                            state->dictionary);
              },
          .describe =
              [=, start = Matrix<float>(all.leftCols(set.atoms).colwise().normalized())](
                  Recipe& recipe) {
                LearnOptions for_peers = options;
                for_peers.epochs = 20;
                recipe.set_call("learn", for_peers);
                recipe.add("signals", state->training);
                recipe.add("unseen", state->unseen);
                recipe.add("start", start);
              }};
}

}  // namespace

void add_real_signals() {
  if (real_folder() == nullptr) return;
  for (const SignalSet& set : {SignalSet{"ecg", ecg_windows, 128, 5},
                               {"centred-ecg", centred_ecg_windows, 128, 5},
                               {"minerals", mineral_spectra, 40, 5}}) {
    for (const char* algorithm : {"auto", "odl", "ksvd"}) {
      const Runners peers = algorithm == std::string("odl") ? Runners{"scikit-learn"} : Runners{};
      add(text("learn/", algorithm, "/signals/", set.name), kOneThread + peers,
          [=] { return unseen_error_work(set, algorithm); });
    }
  }
}

}  // namespace atomsmith::bench
