cmake_minimum_required(VERSION 3.25)
project(atomsmith VERSION 0.2.0 DESCRIPTION "Dictionary learning and sparse coding" LANGUAGES CXX)

include(CMakeDependentOption)
cmake_dependent_option(ATOMSMITH_SHARED "Build a shared library" ON "UNIX;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(ATOMSMITH_CLI "Build the atomsmith command" ${PROJECT_IS_TOP_LEVEL}
  "UNIX;NOT EMSCRIPTEN" OFF)
option(ATOMSMITH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ATOMSMITH_BENCH "Add the atomsmith_bench target" OFF)
option(ATOMSMITH_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The build tree is laid out as an installation is.
include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_subdirectory(native)

if(ATOMSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(ATOMSMITH_BENCH)
  add_subdirectory(bench)
endif()
