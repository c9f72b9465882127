#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "atomsmith/codes.h"
#include "atomsmith/execution.h"
#include "atomsmith/signals.h"

namespace atomsmith {

enum class Coder : std::uint8_t {
  kOmp,       ///< Adds the atom best correlated with the residual, then refits all chosen atoms.
  kOrmp,      ///< Adds the atom that lowers the error most.
  kLasso,     ///< Minimises ½‖x − Dw‖² + l1·‖w‖₁ + ½·l2·‖w‖², exactly, by homotopy.
  kBlockOmp,  ///< Adds the block of atoms whose span holds most of the residual.
};
constexpr auto names_of(Coder /*tag*/) { return std::array{"omp", "ormp", "lasso", "block-omp"}; }

/// How signals become codes. Give at least one stop rule; a code ends at the first that it meets.
struct CodingOptions {
  std::optional<int> sparsity;
  std::optional<double> max_residual;
  std::optional<double> penalty;
  std::optional<Coder> coder;
  std::optional<double> l1;
  double l2 = 0;
  bool nonnegative = false;
  std::vector<int> blocks;
  std::optional<int> block_sparsity;

  void describe(auto&& field) {
    field("sparsity", sparsity, "Stop rule: the most atoms in a code.");
    field("maxResidual", max_residual, "Stop rule: the residual's Euclidean norm is at most this.");
    field("penalty", penalty,
          "Stop rule: one more atom or block would lower the squared error by less than this.");
    field("coder", coder,
          "The pursuit. By default lasso with l1, block-omp with blocks, else omp.");
    field("l1", l1, "Stop rule of the lasso: the weight of the code's 1-norm.");
    field("l2", l2, "The weight of half the code's squared norm: the elastic net. Lasso only.");
    field("nonnegative", nonnegative, "Allow no negative coefficient. For omp and lasso.");
    field("blocks", blocks, "Each atom's block number. A learner holds this structure fixed.");
    field("blockSparsity", block_sparsity, "Stop rule: the most blocks in a code.");
  }
};

/// A dictionary made ready for coding, for many calls with few signals each. Several threads may
/// share one. Atoms need not have unit norm: the coefficients are for the atoms as given.
template <class T>
class Encoder {
 public:
  Encoder(const MatrixRef<T>& dictionary, const CodingOptions& options,
          const Execution& execution = {});

  [[nodiscard]] Codes<T> encode(const Signals<T>& signals, const Execution& execution = {}) const;

  /// Hands the codes to `sink` a chunk at a time and in order, so that memory stays bounded.
  void encode_chunks(const Signals<T>& signals, const std::function<void(const Codes<T>&)>& sink,
                     const Execution& execution = {}) const;

 private:
  struct Prepared;
  std::shared_ptr<const Prepared> prepared_;
};

/// Finds a sparse w with x ≈ Dw for each signal x. X is M×N and D is M×K. By default that is OMP
/// for min ‖x − Dw‖² subject to ‖w‖₀ ≤ S, which costs O(MK²) once, and O(MK + KS² + S³) for each
/// signal.
///
///     Codes<float> codes = encode(X, D, {.sparsity = 5});
///     Eigen::MatrixXf approximation = D * codes.matrix();
Codes<float> encode(const Signals<float>& signals, const MatrixRef<float>& dictionary,
                    const CodingOptions& options, const Execution& execution = {});
Codes<double> encode(const Signals<double>& signals, const MatrixRef<double>& dictionary,
                     const CodingOptions& options, const Execution& execution = {});

/// A dictionary in the precision of float signals. Throws InvalidArgument for an atom that float
/// cannot hold, which a plain cast would turn into zeros without a word.
Matrix<float> narrow_dictionary(const MatrixRef<double>& dictionary);

}  // namespace atomsmith
