# The WebAssembly build. `npm run build` configures it with emcmake, and passes the toolchain's
# folder as CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.25)
project(atomsmith_wasm LANGUAGES C CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(PACKAGE_DIR "${PROJECT_BINARY_DIR}/../package" CACHE PATH "Where the npm package's files go")

# Eigen and Highway's vector operations are only headers, so the host's copies serve. Highway gets a
# folder of its own, as its neighbours would shadow Emscripten's system headers.
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
find_path(HWY_HEADERS hwy/highway.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY "${HWY_HEADERS}/hwy" DESTINATION include)
add_library(hwy::hwy INTERFACE IMPORTED)
target_include_directories(hwy::hwy INTERFACE "${PROJECT_BINARY_DIR}/include")
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config.cmake" "")
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/hwy-config-version.cmake"
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

# Everything is compiled once, for threads. Linked without them, the same code sees a single core.
set(CMAKE_HAVE_LIBC_PTHREAD TRUE)
add_compile_options(-pthread -msimd128 -msse4.1 -fwasm-exceptions)
# Only without NDEBUG does Eigen check that rows × cols fits in 32 bits. Its assertions stay off.
add_compile_options(-UNDEBUG "-Deigen_assert(condition)=((void)0)")
add_subdirectory(.. core EXCLUDE_FROM_ALL)

# Higher levels need a newer Binaryen than conda-forge's Emscripten brings, and are no faster.
add_link_options(-O1 -sASSERTIONS=0 -fwasm-exceptions -lembind -sSTACK_SIZE=1MB
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sDYNAMIC_EXECUTION=0
  -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0 -sFILESYSTEM=0 -Wl,--compress-relocations)

function(add_glue name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC atomsmith)
  target_compile_options(${name} PRIVATE -Oz -Wall -Wextra -Wno-missing-field-initializers)
endfunction()
add_glue(values bindings/values.cpp)
add_glue(bindings bindings/call.cpp bindings/imaging.cpp bindings/learning.cpp bindings/recovery.cpp
  bindings/coding.cpp bindings/memory.cpp)
add_glue(typescript bindings/typescript.cpp)

# Eigen begins a sum at the first aligned value, so with Emscripten's 8-byte alignment the rounding
# would depend on where a matrix happens to be. This is the same allocator, aligned as native ones.
set(system "${EMSCRIPTEN_ROOT_PATH}/system/lib")
add_library(allocator OBJECT "${system}/dlmalloc.c")
target_compile_options(allocator PRIVATE -DMALLOC_ALIGNMENT=16 -DNDEBUG -fno-builtin -w)

function(add_core name)
  add_executable(${name}-core)
  target_link_libraries(${name}-core PRIVATE bindings values allocator)
  target_link_options(${name}-core PRIVATE -sMODULARIZE -sEXPORT_ES6 --no-entry ${ARGN})
  set_target_properties(${name}-core PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PACKAGE_DIR}/workers")
endfunction()
set(threads -pthread -Wno-pthreads-mem-growth "--js-library=${PROJECT_SOURCE_DIR}/bindings/cores.js")
add_core(plain -sENVIRONMENT=worker)
add_core(node -sENVIRONMENT=node ${threads})
# A browser starts no worker while its parent computes, so there the threads start with the module.
add_core(threads -sENVIRONMENT=worker ${threads} -sPTHREAD_POOL_SIZE=Module.cores-1)

# The licences of what Emscripten links in. The last holds the Apache licence, which is Highway's too.
configure_file("${EMSCRIPTEN_ROOT_PATH}/LICENSE" "${PACKAGE_DIR}/licenses/emscripten.txt" COPYONLY)
configure_file("${system}/libc/musl/COPYRIGHT" "${PACKAGE_DIR}/licenses/musl.txt" COPYONLY)
configure_file("${system}/libcxx/LICENSE.TXT" "${PACKAGE_DIR}/licenses/libcxx.txt" COPYONLY)

add_executable(print-typescript)
target_link_libraries(print-typescript PRIVATE typescript values)
target_link_options(print-typescript PRIVATE -sENVIRONMENT=node)
set_target_properties(print-typescript PROPERTIES SUFFIX .cjs)
add_custom_command(OUTPUT "${PROJECT_SOURCE_DIR}/src/described.ts"
  COMMAND node "$<TARGET_FILE:print-typescript>" > described.ts
  COMMAND "${CMAKE_COMMAND}" -E copy described.ts "${PROJECT_SOURCE_DIR}/src"
  DEPENDS print-typescript VERBATIM)
add_custom_target(described ALL DEPENDS "${PROJECT_SOURCE_DIR}/src/described.ts")
