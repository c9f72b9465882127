#include "kernels/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/product.cpp"
#include <hwy/foreach_target.h>

#include "kernels/product-inl.h"

#if HWY_ONCE
namespace atomsmith::kernels {

template <class T>
void multiply(const Padded<T>& a, Strided<T> b, Index count, T* product) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(multiply<T>)(a, b, count, product);
}

template void multiply(const Padded<float>&, Strided<float>, Index, float*);
template void multiply(const Padded<double>&, Strided<double>, Index, double*);

}  // namespace atomsmith::kernels
#endif
