find_package(CLI11 2.6 REQUIRED)
find_package(fmt REQUIRED)
find_package(indicators REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenImageIO 3.0 REQUIRED)
find_package(TIFF 4.5 REQUIRED)

add_compile_options(${warnings})

add_library(atomsmith_images MODULE images/codec.cpp images/no_data.cpp)
target_compile_features(atomsmith_images PRIVATE cxx_std_20)
target_include_directories(atomsmith_images PRIVATE . ../include)
target_link_libraries(atomsmith_images PRIVATE
  OpenImageIO::OpenImageIO TIFF::TIFF Eigen3::Eigen fmt::fmt)

file(GLOB file_sources CONFIGURE_DEPENDS files/*.cpp)
add_library(atomsmith_files STATIC ${file_sources})
target_include_directories(atomsmith_files PUBLIC .)
target_link_libraries(atomsmith_files PUBLIC atomsmith fmt::fmt PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(atomsmith_files PRIVATE
  "ATOMSMITH_IMAGE_MODULE=\"$<TARGET_FILE_NAME:atomsmith_images>\"")

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(atomsmith_cli ${sources})
add_dependencies(atomsmith_cli atomsmith_images)
target_link_libraries(atomsmith_cli PRIVATE
  atomsmith_files CLI11::CLI11 indicators::indicators nlohmann_json::nlohmann_json)
target_compile_definitions(atomsmith_cli PRIVATE "ATOMSMITH_VERSION=\"${PROJECT_VERSION}\"")
# Only the files and the library have hot loops, and the rest compiles in half the time this way.
target_compile_options(atomsmith_cli PRIVATE $<$<CONFIG:Release>:-O1>)

# The command finds the library and the image module relative to itself, built or installed.
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(atomsmith_cli PROPERTIES
  OUTPUT_NAME atomsmith
  BUILD_RPATH "${origin}/../lib"
  INSTALL_RPATH "${origin}/${to_libraries}")

if(ATOMSMITH_INSTALL)
  install(TARGETS atomsmith_cli atomsmith_images LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
