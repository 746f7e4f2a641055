# ci/benchmark builds its own programs against an installed package. This only gives the C++
# among them the project's warnings and clang-tidy.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(launch_benchmark OBJECT programs/launcher.cpp)
  target_link_libraries(launch_benchmark PRIVATE cuda_printf_safe_options)
  target_compile_options(launch_benchmark PRIVATE -Wall -Wextra)
endif()

# It links the object that ships, so that it measures what users get in any build type.
find_package(benchmark QUIET)
if(benchmark_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(core_object ${CUDA_PRINTF_SAFE_RUNTIME_FILES})
  list(FILTER core_object INCLUDE REGEX "_core[.]o$")
  add_executable(format_bench format_bench.cpp)
  add_dependencies(format_bench cuda_printf_safe_runtime_objects)
  target_link_libraries(
    format_bench
    PRIVATE ${core_object} cuda_printf_safe_options benchmark::benchmark
  )
  target_compile_options(format_bench PRIVATE -O2 -Wall -Wextra)
endif()
