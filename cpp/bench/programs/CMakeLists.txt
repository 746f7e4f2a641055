cmake_minimum_required(VERSION 3.22)
project(benchmark_programs LANGUAGES CXX CUDA)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(CudaPrintfSafe SOURCE_DIR "${FETCH_FROM}")
  FetchContent_MakeAvailable(CudaPrintfSafe)
else()
  find_package(CudaPrintfSafe REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_SHARED_MODULE_PREFIX "")

# The 5,000 kernels are in ten files, which compile side by side.
set(slices "")
foreach(slice RANGE 9)
  set(source "${PROJECT_BINARY_DIR}/slice_${slice}.cu")
  file(CONFIGURE OUTPUT "${source}" CONTENT "#define SLICE ${slice}\n#include \"slice.cuh\"\n")
  list(APPEND slices "${source}")
endforeach()

foreach(variant IN ITEMS plain ours)
  add_executable(printer_${variant} printer.cu)
  add_library(launches_${variant} MODULE launches.cu unreached_printf.cu ${slices})
  target_include_directories(launches_${variant} PRIVATE .)
endforeach()
set_target_properties(printer_plain launches_plain PROPERTIES CUDA_PRINTF_SAFE OFF)

add_executable(launcher launcher.cpp)
target_link_libraries(launcher PRIVATE ${CMAKE_DL_LIBS})
