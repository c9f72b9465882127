#pragma once

#include "atomsmith/denoise.h"

namespace atomsmith::js {

/// In C++, the function's name decides the type of the result.
struct DenoiseCallOptions : DenoiseOptions {
  bool float_output = false;

  void describe(auto&& field) {
    DenoiseOptions::describe(field);
    field("float", float_output,
          "Return floats, in the input's units. Low photon counts need that.");
  }
};

}  // namespace atomsmith::js
