cmake_minimum_required(VERSION 3.25)
project(recover LANGUAGES CXX)

find_package(atomsmith 0.1 REQUIRED)

add_executable(recover recover.cpp)
target_link_libraries(recover PRIVATE atomsmith::atomsmith)
