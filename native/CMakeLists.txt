find_package(Eigen3 5.0 REQUIRED NO_MODULE)
find_package(hwy 1.2 REQUIRED)
find_package(Threads REQUIRED)

set(warnings -Wall -Wextra -Wno-missing-field-initializers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(ATOMSMITH_SHARED)
  add_library(atomsmith SHARED ${sources})
else()
  add_library(atomsmith STATIC ${sources})
endif()
add_library(atomsmith::atomsmith ALIAS atomsmith)
target_compile_features(atomsmith PUBLIC cxx_std_20)
target_include_directories(atomsmith
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE src)
target_link_libraries(atomsmith PUBLIC Eigen3::Eigen PRIVATE hwy::hwy Threads::Threads)
target_compile_options(atomsmith PRIVATE ${warnings} -fno-math-errno)

# One target for each vector width. Kernels hold vectors in arrays, which rules out scalable ones.
target_compile_definitions(atomsmith PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_NEON_BF16|HWY_ALL_SVE|HWY_RVV)")

# Eigen's inline functions have the same names under any instruction-set flags, but other bodies
# and allocators. The shared library keeps its copies to itself, so a caller's flags may differ.
if(ATOMSMITH_SHARED)
  set_target_properties(atomsmith PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(APPLE)
    target_link_options(atomsmith PRIVATE "LINKER:-exported_symbol,__Z*9atomsmith*")
  else()
    target_compile_options(atomsmith PRIVATE -fno-semantic-interposition)
    target_link_options(atomsmith PRIVATE
      "LINKER:-Bsymbolic-functions"
      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map")
  endif()
endif()

if(ATOMSMITH_INSTALL)
  include(cmake/install.cmake)
endif()

if(ATOMSMITH_CLI)
  add_subdirectory(cli)
endif()
