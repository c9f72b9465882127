find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenImageIO REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_executable(atomsmith_bench EXCLUDE_FROM_ALL ${sources})
target_include_directories(atomsmith_bench PRIVATE "${PROJECT_SOURCE_DIR}/native/src")
target_link_libraries(atomsmith_bench PRIVATE
  atomsmith_files benchmark::benchmark hwy::hwy nlohmann_json::nlohmann_json OpenImageIO::OpenImageIO)
target_compile_definitions(atomsmith_bench PRIVATE
  ATOMSMITH_SAMPLES="${PROJECT_SOURCE_DIR}/web/public/samples")
# All that is timed is in the library.
target_compile_options(atomsmith_bench PRIVATE -O1)

# What the fitters in fit/ load.
add_library(atomsmith_probe MODULE EXCLUDE_FROM_ALL fit/probe.cpp)
target_include_directories(atomsmith_probe PRIVATE "${PROJECT_SOURCE_DIR}/native/src")
target_link_libraries(atomsmith_probe PRIVATE atomsmith nlohmann_json::nlohmann_json)
target_compile_options(atomsmith_probe PRIVATE -O1)
