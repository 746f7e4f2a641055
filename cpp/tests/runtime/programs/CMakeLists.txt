# All the run-time scenarios in one build, which saves configuring each.
cmake_minimum_required(VERSION 3.22)
project(runtime_scenarios LANGUAGES CXX CUDA)

include(../../support/scenario_build.cmake)

# A run path finds the real cudart, and lets LD_LIBRARY_PATH put the stand-in before it.
find_package(CUDAToolkit REQUIRED)
set(CMAKE_BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")
string(APPEND CMAKE_EXE_LINKER_FLAGS " -Xlinker --enable-new-dtags")
string(APPEND CMAKE_SHARED_LINKER_FLAGS " -Xlinker --enable-new-dtags")

# The first of them are also built without us, for comparison.
set(
  scenarios
  bad_launch
  driver_api
  driver_contexts
  fault
  forking
  graph_capture
  handled_errors
  host_threads
  no_synchronize
  unrunnable_code
  waiting_kernels
)
if(NOT DEFINED CudaPrintfSafe_INJECT OR CudaPrintfSafe_INJECT)
  list(APPEND scenarios cuprintf entry_points kernel_libraries readable_output)
endif()
foreach(scenario IN LISTS scenarios)
  add_subdirectory(../../../../test-projects/${scenario} ${scenario})
endforeach()
