#include "coding/prepared_dictionary.h"

#include "simd/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coding/prepared_dictionary.cpp"
#include <hwy/foreach_target.h>

#include "coding/normalisation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace atomsmith::coding::HWY_NAMESPACE {

template <class T>
void fill_gram_columns(PreparedDictionary<T>& atoms, Index first, Index count) {
  const T* scale = atoms.normalisation.scale.data();
  const Padded<T>& transposed = atoms.transposed;
  Padded<T>& gram = atoms.gram;
  // For long atoms, copying an entry across the diagonal is cheaper than computing it again.
  const bool mirrors = atoms.length() >= 128;
  const Index top = mirrors ? first : 0;
  simd::multiply<T>({.a = transposed.col(0) + top,
                     .a_stride = transposed.stride(),
                     .b = transposed.strided().transposed().from(0, first),
                     .out = gram.col(first) + top,
                     .out_stride = gram.stride(),
                     .rows = atoms.count() - top,
                     .depth = atoms.length(),
                     .count = count});
  for (Index j = first; j < first + count; ++j) {
    scale_column(gram.col(j) + top, scale + top, scale[j], atoms.count() - top);
  }
  for (Index i = first + count; mirrors && i < atoms.count(); ++i) {
    for (Index j = first; j < first + count; ++j) gram(j, i) = gram(i, j);
  }
}

}  // namespace atomsmith::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace atomsmith::coding {

template <class T>
void update_normalisation(PreparedDictionary<T>& atoms) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(compute_normalisation<T>)(atoms, nullptr, atoms.normalisation);
}

template <class T>
void fill_gram(PreparedDictionary<T>& atoms, Index first, Index count) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(fill_gram_columns<T>)(atoms, first, count);
}

template void update_normalisation(PreparedDictionary<float>&);
template void update_normalisation(PreparedDictionary<double>&);
template void fill_gram(PreparedDictionary<float>&, Index, Index);
template void fill_gram(PreparedDictionary<double>&, Index, Index);

}  // namespace atomsmith::coding
#endif
