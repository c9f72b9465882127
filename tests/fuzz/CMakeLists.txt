# Without libFuzzer the targets are only compiled, which keeps them up to date.
option(ATOMSMITH_FUZZ "Link the fuzz targets with Clang's libFuzzer" OFF)

foreach(name checkpoint matrix_market npy)
  if(ATOMSMITH_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O0)
  endif()
  target_include_directories(fuzz_${name} PRIVATE "${PROJECT_SOURCE_DIR}/native/src")
  target_link_libraries(fuzz_${name} PRIVATE atomsmith_files)
endforeach()
