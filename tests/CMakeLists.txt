find_package(GTest REQUIRED)

# A test program made of every source file in a folder. It may include the library's private headers.
function(atomsmith_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE "${PROJECT_SOURCE_DIR}/native/src" .)
  target_link_libraries(${folder}_tests PRIVATE atomsmith hwy::hwy GTest::gmock_main)
  # The work is done in the library, and optimising the tests would take longer than running them.
  target_compile_options(${folder}_tests PRIVATE -O1)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

find_package(hwy REQUIRED)
atomsmith_add_tests(core)
target_compile_definitions(core_tests PRIVATE ATOMSMITH_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/core")

if(ATOMSMITH_CLI)
  add_subdirectory(fuzz)
endif()
atomsmith_add_tests(arrays)
atomsmith_add_tests(restoration)
