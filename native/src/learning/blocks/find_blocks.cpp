#include "atomsmith/blocks.h"
#include "base/check.h"
#include "coding/batch_coder.h"
#include "coding/checks.h"
#include "learning/blocks/clustering.h"
#include "learning/engine/batches.h"

namespace atomsmith {
namespace {

using namespace coding;
using namespace learning;

void check_structure(const StructureOptions& options, Index atoms) {
  require(options.block_size.has_value(), "blockSize", "must be given");
  require_between("blockSize", options.block_size.value_or(0), 1, atoms);
  require(atoms <= kMaxLearnedAtoms, "atoms", "must be at most ", kMaxLearnedAtoms,
          " to be grouped, but are ", atoms);
}

template <class T>
std::vector<int> blocks_of(const Signals<T>& signals, const MatrixRef<T>& dictionary,
                           const CodingOptions& coding, const StructureOptions& options,
                           const Execution& execution) {
  check_dictionary(dictionary, "dictionary");
  check_lengths(signals.length(), signals.count(), dictionary.rows(), dictionary.cols());
  check_structure(options, dictionary.cols());
  require(coding.blocks.empty(), "blocks", "are what this call finds, and cannot be given");
  const Rule rule(coding, dictionary.rows(), dictionary.cols(),
                  coding.block_sparsity ? options.block_size.value_or(1) : 0);
  Chunks<T> chunks(signals);
  BatchCoder<T> coder(dictionary, rule.atom_by_atom());
  Codes<T> codes{.atoms = dictionary.cols()};
  for_each_batch(
      chunks, 0, signals.count(), Job(execution, "coding"),
      [&](const Batch<T>& batch, const Job& job) { append(codes, coder.code(batch, job)); });
  return cluster({codes.atoms, codes.indptr, codes.indices}, options);
}

}  // namespace

template <class T>
std::vector<int> find_blocks(const Codes<T>& codes, const StructureOptions& options) {
  check_codes(codes);
  check_structure(options, codes.atoms);
  return cluster({codes.atoms, codes.indptr, codes.indices}, options);
}

std::vector<int> find_blocks(const Signals<float>& signals, const MatrixRef<float>& dictionary,
                             const CodingOptions& coding, const StructureOptions& options,
                             const Execution& execution) {
  return blocks_of(signals, dictionary, coding, options, execution);
}

std::vector<int> find_blocks(const Signals<double>& signals, const MatrixRef<double>& dictionary,
                             const CodingOptions& coding, const StructureOptions& options,
                             const Execution& execution) {
  return blocks_of(signals, dictionary, coding, options, execution);
}

template std::vector<int> find_blocks(const Codes<float>&, const StructureOptions&);
template std::vector<int> find_blocks(const Codes<double>&, const StructureOptions&);

}  // namespace atomsmith
