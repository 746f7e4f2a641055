# One source folder is built twice, under two names.
cmake_minimum_required(VERSION 3.22)
project(folder_added_twice LANGUAGES CUDA)
find_package(CudaPrintfSafe REQUIRED)
foreach(name IN ITEMS first second)
  add_subdirectory(program ${name})
endforeach()
