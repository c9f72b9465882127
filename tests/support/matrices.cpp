#include "support/matrices.h"

#include <Eigen/QR>

namespace atomsmith {

Dense least_squares(const Dense& a, const Dense& b) {
  return Eigen::HouseholderQR<Dense>(a).solve(b);
}

}  // namespace atomsmith
