# CUDA sources that are only in a file set, the target's own or one that it inherits.
cmake_minimum_required(VERSION 4.4)
project(file_sets LANGUAGES CXX CUDA)
find_package(CudaPrintfSafe REQUIRED)

set(kernels BASE_DIRS ../greeting FILES ../greeting/greet.cu)

add_executable(has_file_set ../greeting/main.cpp)
target_sources(has_file_set PRIVATE FILE_SET SOURCES ${kernels})

add_library(offers_file_set INTERFACE)
target_sources(offers_file_set INTERFACE FILE_SET kernels TYPE SOURCES ${kernels})
add_executable(inherits_file_set ../greeting/main.cpp)
target_link_libraries(inherits_file_set PRIVATE offers_file_set)
