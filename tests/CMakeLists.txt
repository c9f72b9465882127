find_package(GTest REQUIRED)
find_package(hwy REQUIRED)

# Tests may include the library's private headers.
add_library(test_support STATIC support/matrices.cpp)
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}/native/src" .)
target_link_libraries(test_support PUBLIC atomsmith hwy::hwy GTest::gmock_main)
# The work is done in the library, and optimising the tests would take longer than running them.
target_compile_options(test_support PUBLIC -O1)

# A program for each layer of native/src.
foreach(layer base simd linalg coding learning arrays restoration experiments)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE test_support)
  add_test(NAME ${layer} COMMAND ${layer}_tests)
endforeach()
target_compile_definitions(learning_tests PRIVATE
  ATOMSMITH_CHECKPOINTS="${CMAKE_CURRENT_SOURCE_DIR}/learning/checkpoints")

if(ATOMSMITH_CLI)
  add_subdirectory(fuzz)
endif()
