cmake_minimum_required(VERSION 3.25)
project(code LANGUAGES CXX)

set(ATOMSMITH_SOURCE "${PROJECT_SOURCE_DIR}/atomsmith" CACHE PATH "A checkout of atomsmith")
add_subdirectory("${ATOMSMITH_SOURCE}" atomsmith)

add_executable(code code.cpp)
target_link_libraries(code PRIVATE atomsmith::atomsmith)
