#include "atomsmith/blocks.h"
#include "atomsmith/encode.h"
#include "call.h"

namespace atomsmith::js {
namespace {

/// In the signals' precision.
template <class T>
Matrix<T> dictionary_of(const Call& call) {
  const Input dictionary = call["dictionary"];
  if constexpr (std::same_as<T, float>) {
    if (dictionary.has("data") && !dictionary["data"].is_float())
      return narrow_dictionary(dictionary.matrix<double>());
  }
  return dictionary.matrix<T>();
}

template <class T>
val encode_signals(Call& call) {
  const auto options = call.options<CodingOptions>();
  const CallSignals<T> signals(call);
  return to_js(encode(*signals, dictionary_of<T>(call), options, call.execution()));
}

val reconstruct_signals(Call& call) {
  call.read_options();
  const Input codes = call["codes"];
  const Input dictionary = call["dictionary"];
  return codes.has("values") && codes["values"].is_float()
             ? to_js(reconstruct(codes.codes<float>(), dictionary.matrix<float>()))
             : to_js(reconstruct(codes.codes<double>(), dictionary.matrix<double>()));
}

val find_blocks_in_codes(Call& call) {
  const auto options = call.options<StructureOptions>();
  return to_js(find_blocks(call["codes"].codes<double>(), options));
}

template <class T>
val find_blocks_in_signals(Call& call) {
  CodingOptions coding;
  StructureOptions structure;
  call.read_options(coding, structure);
  const CallSignals<T> signals(call);
  return to_js(find_blocks(*signals, dictionary_of<T>(call), coding, structure, call.execution()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(coding) {
  expose<encode_signals<float>, encode_signals<double>>("encode");
  expose<reconstruct_signals>("reconstruct");
  expose<find_blocks_in_codes>("findBlocksInCodes");
  expose<find_blocks_in_signals<float>, find_blocks_in_signals<double>>("findBlocksInSignals");
}

}  // namespace atomsmith::js
