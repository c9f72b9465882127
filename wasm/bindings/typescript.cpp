// Prints src/described.ts: the TypeScript types and defaults of every struct that describes itself.
// It runs in each build, so they cannot drift from the C++.

#include <emscripten/console.h>

#include <map>
#include <typeindex>

#include "atomsmith/denoising_experiment.h"
#include "atomsmith/error.h"
#include "atomsmith/impute.h"
#include "atomsmith/inpaint.h"
#include "atomsmith/learn.h"
#include "atomsmith/text.h"
#include "imaging_options.h"
#include "recovery_options.h"
#include "values.h"

namespace atomsmith::js {
namespace {

void print(const auto&... parts) { emscripten_out(text(parts...).c_str()); }

std::string json(const auto& value) {
  return val::global("JSON").call<std::string>("stringify", to_js(value));
}

class Declarations {
 public:
  /// Every field may be left out, and takes any precision.
  template <Described T>
  void options(const char* name) {
    print("\nexport interface ", name, " {");
    read_fields(T(), [&]<class Field>(const char* key, const Field& value, const char* help) {
      std::string fallback;
      if constexpr (!kIsA<Field, std::optional>) fallback = " @defaultValue `" + json(value) + "`";
      print("  /** ", help, fallback, " */\n  ", key, "?: ", type<Field>("Floats"),
            " | undefined;");
    });
    print("}");
  }

  /// Matrices have the C++ precision, unless another is named.
  template <Described T>
  void result(const char* name, const char* precision = nullptr) {
    names_[typeid(T)] = name;
    print("\nexport interface ", name, " {");
    read_fields(T(), [&]<class Field>(const char* key, const Field& /*value*/, const char* help) {
      print("  /** ", help, " */\n  ", key, kIsA<Field, std::optional> ? "?: " : ": ",
            type<Field>(precision), ";");
    });
    print("}");
  }

  template <Named T>
  void enumeration(const char* name) {
    names_[typeid(T)] = name;
    print("\nexport type ", name, " =");
    for (const char* value : names_of(T())) print("  | '", value, "'");
  }

 private:
  template <class T>
  std::string type(const char* precision) const {
    if constexpr (std::same_as<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else if constexpr (std::same_as<T, std::string>) {
      return "string";
    } else if constexpr (kIsA<T, std::optional>) {
      return type<typename T::value_type>(precision);
    } else if constexpr (kIsA<T, std::vector>) {
      return type<typename T::value_type>(precision) + "[]";
    } else if constexpr (IsMatrix<T>) {
      const char* own = std::same_as<typename T::Scalar, float> ? "Float32Array" : "Float64Array";
      return text("Matrix<", precision != nullptr ? precision : own, ">");
    } else {
      const auto found = names_.find(typeid(T));
      if (found == names_.end()) throw Error(text(typeid(T).name(), " is used but not declared"));
      return found->second;
    }
  }

  std::map<std::type_index, std::string> names_;
};

void print_types() {
  Declarations declare;
  declare.enumeration<Coder>("Coder");
  declare.enumeration<Proximity>("Proximity");
  declare.enumeration<Linkage>("Linkage");
  declare.enumeration<Start>("Start");
  declare.enumeration<Schedule>("Schedule");
  declare.enumeration<StopReason>("StopReason");
  declare.enumeration<Preset>("Preset");

  declare.options<Execution>("Execution");
  declare.options<CodingOptions>("CodingOptions");
  declare.options<StructureOptions>("StructureOptions");
  declare.options<LearnOptions>("LearnOptions");
  declare.options<ImputeOptions>("ImputeOptions");
  declare.options<DenoiseCallOptions>("DenoiseOptions");
  declare.options<InpaintOptions>("InpaintOptions");
  declare.options<DrawOptions>("ProblemOptions");
  declare.options<ScoreOptions>("ScoreOptions");
  declare.options<TrialOptions>("TrialOptions");
  declare.options<RaceOptions>("RaceOptions");
  declare.options<NoiseOptions>("NoiseOptions");
  declare.options<PsnrOptions>("PsnrOptions");
  declare.options<PaperRunOptions>("PaperRunOptions");
  declare.options<PatchOptions>("PatchOptions");

  declare.result<Progress>("Progress");
  declare.result<AlgorithmInfo>("AlgorithmInfo");
  declare.result<EpochReport>("EpochReport");
  declare.result<Learned<float>>("Learned<T extends Floats = Floats>", "T");
  declare.result<Imputed<float>>("Imputed<T extends Floats = Floats>", "T");
  declare.result<Problem>("Problem");
  declare.result<Recovery>("Recovery");
  declare.result<Trial>("Trial");
  declare.result<TrialSnapshot>("TrialSnapshot");
  declare.result<TrialSummary>("TrialSummary");
  declare.result<RaceCurve>("RaceCurve");
  declare.result<PaperSnapshot>("PaperSnapshot");
  declare.result<PaperRun>("PaperRun");
  declare.result<PatchExplanation>("PatchExplanation");
}

void print_constants() {
  print("\n/** Every learner. */");
  print("export const algorithms: readonly AlgorithmInfo[] = ", json(algorithms()), ";");

  print("\n/** The options that have a fixed default. `blockRace` is the block learners' race. */");
  print("export const defaults = {");
  const auto entry = [](const char* key, const std::string& type, const auto& options) {
    std::string keys = "never";
    read_fields(options, [&]<class Field>(const char* name, const Field&, const char*) {
      if (!kIsA<Field, std::optional>) keys += text(" | '", name, "'");
    });
    print("  ", key, ": ", json(options), " as Defaults<", type, ", ", keys, ">,");
  };
  entry("learn", "LearnOptions", LearnOptions());
  entry("denoise", "DenoiseOptions", DenoiseCallOptions());
  entry("problem", "ProblemOptions", DrawOptions());
  entry("trial", "TrialOptions", TrialOptions());
  entry("race", "RaceOptions", RaceOptions());
  entry("blockRace", "RaceOptions", block_race());
  print("};");
}

}  // namespace
}  // namespace atomsmith::js

int main() {
  using namespace atomsmith::js;
  print("// Generated from the C++ headers by wasm/bindings/typescript.cpp.\n");
  print("import type { Floats, Matrix } from './data.js';\n");
  print("type Defaults<T, K extends keyof T> = T & { [P in K]-?: NonNullable<T[P]> };");
  print_types();
  print_constants();
}
