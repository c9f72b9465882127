find_package(Eigen3 5.0 REQUIRED NO_MODULE)
find_package(hwy 1.2 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(atomsmith ${sources})
add_library(atomsmith::atomsmith ALIAS atomsmith)
target_compile_features(atomsmith PUBLIC cxx_std_20)
target_include_directories(atomsmith PUBLIC include PRIVATE src)
target_link_libraries(atomsmith PUBLIC Eigen3::Eigen PRIVATE hwy::hwy Threads::Threads)
target_compile_options(atomsmith PRIVATE -Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)

# One target for each vector width. Kernels hold vectors in arrays, which rules out scalable ones.
target_compile_definitions(atomsmith PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_NEON_BF16|HWY_ALL_SVE|HWY_RVV)")
