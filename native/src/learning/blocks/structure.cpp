#include "learning/blocks/structure.h"

#include "coding/batch_coder.h"
#include "learning/blocks/clustering.h"

namespace atomsmith::learning {

template <class T>
std::vector<int> group_atoms(const MatrixRef<T>& dictionary, const Rule& rule,
                             const StructureOptions& options, const Batch<T>& signals,
                             const Job& job) {
  const Codes<T> codes = coding::BatchCoder<T>(dictionary, rule.atom_by_atom()).code(signals, job);
  return cluster({codes.atoms, codes.indptr, codes.indices}, options);
}

template std::vector<int> group_atoms(const MatrixRef<float>&, const Rule&, const StructureOptions&,
                                      const Batch<float>&, const Job&);
template std::vector<int> group_atoms(const MatrixRef<double>&, const Rule&,
                                      const StructureOptions&, const Batch<double>&, const Job&);

}  // namespace atomsmith::learning
