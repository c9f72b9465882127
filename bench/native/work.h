#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "atomsmith/execution.h"
#include "recipe.h"

namespace atomsmith::bench {

/// A job to time, with its inputs ready.
struct Work {
  std::function<void(const Execution&)> run;
  std::function<double()> quality;  ///< Of the latest run.
  const char* quality_unit = "RMSE";
  std::function<double()> product_seconds;  ///< Of the bare DᵀX for as many signals or patches.
  double pieces = 1;                        ///< The time is for one of these, such as pictures.
  std::function<void(Recipe&)> describe;
};

/// Who does a job, and how: "native" or any runner of run.ts, then "/all" for all threads in place
/// of one, or "/avx2" for one thread without AVX-512.
using Runners = std::vector<std::string>;

inline const Runners kOneThread{"native"};
inline const Runners kThreads{"native", "native/all"};
inline const Runners kMachines{"native", "native/all", "native/avx2"};
inline const Runners kInterfaces{"cli", "node", "chromium"};

inline Runners operator+(Runners first, const Runners& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Registers a benchmark for each native runner. `prepare` is called only if one of them is run.
void add(const std::string& name, const Runners& runners, const std::function<Work()>& prepare);

void add_coding();
void add_learning();
void add_imaging();
void add_real_noise();
void add_real_signals();

}  // namespace atomsmith::bench
