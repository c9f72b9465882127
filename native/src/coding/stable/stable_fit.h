#pragma once

#include <functional>
#include <vector>

#include "linalg/updatable_qr.h"
#include "simd/padded.h"

namespace atomsmith::coding {

/// One signal's fit on a support that atoms join and leave, by QR in double. It works on the atoms
/// themselves, so it loses half as many digits to their coherence as a Gram matrix does.
class StableFit {
 public:
  using Values = Vector<double>;

  struct Term {
    int atom;
    double sign;  ///< That which the weight must keep, or 0 for either.
    double weight = 0;
  };

  /// `spend` hears of the operations done, and may throw to cancel. Dᵀ must outlive the fit.
  StableFit(const simd::Padded<double>& transposed, const Values& signal, double l2,
            std::function<void(double)> spend);

  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
  [[nodiscard]] Index size() const { return std::ssize(terms_); }
  [[nodiscard]] const simd::Padded<double>& transposed() const { return transposed_; }
  [[nodiscard]] const linalg::UpdatableQr& qr() const { return qr_; }

  /// x − Dw, as of the last `refit`.
  [[nodiscard]] Values residual() const { return residual_.head(transposed_.cols()); }

  /// A·values, for A = Dᵀ or a matrix like it, with zeros for the atoms of the support.
  [[nodiscard]] Values correlate(const simd::Padded<double>& a, const Values& values) const;

  /// Returns false, and changes nothing, if the atom depends on the support.
  bool join(Term term);

  /// For an atom that does depend on it: shifts weight to that atom, with Dw unchanged, until
  /// another's reaches zero and makes room. Returns false if none would.
  bool exchange(Term term);

  /// Moves the weights towards the minimiser of ½‖x − Dw‖² + λ·signsᵀw + ½·l2·‖w‖² on the support.
  /// An atom whose weight reaches zero on the way leaves.
  void refit(double lambda);

 private:
  /// The ridge is least squares too, on K more rows: √l2·I below the atoms, and zeros below x.
  [[nodiscard]] Values column_of(int atom) const;

  /// Moves the weights by up to `most` times `direction`. Returns how far they got.
  double advance(const Values& direction, double most);

  const simd::Padded<double>& transposed_;
  double l2_;
  std::function<void(double)> spend_;
  Values signal_;
  Values residual_;
  std::vector<Term> terms_;
  linalg::UpdatableQr qr_;
};

}  // namespace atomsmith::coding
