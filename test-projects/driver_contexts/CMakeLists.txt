# A program that ends contexts, or has several, through the driver API.
cmake_minimum_required(VERSION 3.22)
project(driver_contexts LANGUAGES CUDA)
find_package(CudaPrintfSafe REQUIRED)
add_executable(driver_contexts main.cu)
target_link_libraries(driver_contexts PRIVATE cuda)
