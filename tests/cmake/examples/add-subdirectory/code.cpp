// Codes a signal that lies in the caller's own array, without copying it.

#include <atomsmith/encode.h>

#include <array>
#include <cstdio>

int main() {
  const Eigen::MatrixXf dictionary{{10, 0}, {0, 1}};
  const atomsmith::Encoder<float> encoder(dictionary, {.sparsity = 2});

  const std::array<float, 2> samples{1, 2};
  const auto codes = encoder.encode(Eigen::Map<const Eigen::MatrixXf>(samples.data(), 2, 1));
  for (std::size_t i = 0; i < codes.values.size(); ++i) {
    std::printf("atom %d: %.3f\n", codes.indices[i], codes.values[i]);
  }
}
