cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

find_package(oddsmith 0.2 REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE oddsmith::oddsmith)
