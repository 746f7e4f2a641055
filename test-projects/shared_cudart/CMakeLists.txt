# Shared cudart, by the property and by hand. The other shapes have the static one.
cmake_minimum_required(VERSION 3.22)
project(shared_cudart LANGUAGES CXX CUDA)
find_package(CudaPrintfSafe REQUIRED)

find_package(CUDAToolkit REQUIRED)
add_link_options(LINKER:--as-needed)

add_library(cudart_user OBJECT ../greeting/greet.cu)

add_executable(cudart_by_property ../greeting/main.cpp $<TARGET_OBJECTS:cudart_user>)
set_target_properties(cudart_by_property PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

add_executable(cudart_by_hand ../greeting/main.cpp $<TARGET_OBJECTS:cudart_user>)
set_target_properties(cudart_by_hand PROPERTIES CUDA_RUNTIME_LIBRARY None)
target_link_libraries(cudart_by_hand PRIVATE CUDA::cudart)

# It has the runtime from an archive, takes no kernel from that, and makes only a wrapped call.
add_library(cudart_archive STATIC $<TARGET_OBJECTS:cudart_user>)
target_link_libraries(cudart_archive PRIVATE CUDA::cudart)
add_executable(only_wrapped_call ../exported_library_consumer/synchronize.cpp)
set_target_properties(only_wrapped_call PROPERTIES CUDA_RUNTIME_LIBRARY None CUDA_PRINTF_SAFE OFF)
target_link_libraries(only_wrapped_call PRIVATE cudart_archive)

# The objects stop at the shared library, so the program's link has cudart only as its dependency.
set_target_properties(cudart_user PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(needs_cudart SHARED)
set_target_properties(
  needs_cudart
  PROPERTIES CUDA_RUNTIME_LIBRARY Shared BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}"
)
target_link_libraries(needs_cudart PUBLIC cudart_user)
add_executable(cudart_behind_library ../greeting/main.cpp)
target_link_libraries(cudart_behind_library PRIVATE needs_cudart)
