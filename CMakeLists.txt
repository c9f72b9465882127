cmake_minimum_required(VERSION 3.25)
project(atomsmith VERSION 0.1.0 DESCRIPTION "Dictionary learning and sparse coding" LANGUAGES CXX)

option(ATOMSMITH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_subdirectory(native)

if(ATOMSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
