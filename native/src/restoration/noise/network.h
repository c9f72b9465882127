#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "atomsmith/matrix.h"

namespace atomsmith::restoration {

/// One layer of a perceptron. The weights of the first output come first.
struct Layer {
  float unit;
  std::vector<std::int16_t> weights;  ///< In that unit, which halves their share of the .wasm.
  std::vector<float> biases;
};

/// x ← Wx + b for each layer, with the SiLU x/(1 + e⁻ˣ) between them.
inline Vector<float> evaluate(std::span<const Layer> layers, Vector<float> x) {
  for (const Layer& layer : layers) {
    if (&layer != layers.data()) x = x.unaryExpr([](float v) { return v / (1 + std::exp(-v)); });
    Vector<float> y(layer.biases.size());
    for (Index i = 0; i < y.size(); ++i) {
      const auto weights = Vector<std::int16_t>::Map(&layer.weights[i * x.size()], x.size());
      y(i) = layer.biases[i] + layer.unit * weights.cast<float>().dot(x);
    }
    x = std::move(y);
  }
  return x;
}

}  // namespace atomsmith::restoration
