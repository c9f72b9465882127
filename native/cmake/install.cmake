include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/atomsmith")

install(TARGETS atomsmith EXPORT atomsmith INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/atomsmith TYPE INCLUDE)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)

install(EXPORT atomsmith
  NAMESPACE atomsmith::
  FILE atomsmith-targets.cmake
  DESTINATION "${package_folder}")
configure_file(cmake/atomsmith-config.cmake.in atomsmith-config.cmake @ONLY)
write_basic_package_version_file(atomsmith-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  "${CMAKE_CURRENT_BINARY_DIR}/atomsmith-config.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/atomsmith-config-version.cmake"
  DESTINATION "${package_folder}")
