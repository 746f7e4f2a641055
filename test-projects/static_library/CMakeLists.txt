# A C++ program whose kernels are all in static libraries.
cmake_minimum_required(VERSION 3.22)
project(static_library LANGUAGES CXX CUDA)
find_package(CudaPrintfSafe REQUIRED)

add_library(archive STATIC ../greeting/greet.cu)
add_executable(calls_archive ../greeting/main.cpp)
target_link_libraries(calls_archive archive)

# Each archive brings a copy of the runtime, and so does the program.
add_library(other_archive STATIC other.cu)
add_executable(whole_archives ../greeting/main.cpp)
target_link_libraries(
  whole_archives
  PRIVATE -Wl,--whole-archive archive other_archive -Wl,--no-whole-archive
)

# This format allows less in a link interface than CMake's own.
if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.3)
  install(TARGETS other_archive EXPORT described DESTINATION lib)
  install(PACKAGE_INFO OtherArchive EXPORT described)
endif()
