# The project shapes in one build, which saves configuring each. It takes any compiler, generator
# and linker, and `ctest` checks it. The tests labelled `gpu` are skipped without one.
#
#   cmake -S cpp/tests/shapes/programs -B build/shapes -DCMAKE_PREFIX_PATH=<installed package>
cmake_minimum_required(VERSION 3.22)
project(shapes LANGUAGES C CXX CUDA)

enable_testing()
include(checks.cmake)

find_package(CUDAToolkit REQUIRED)
set(CMAKE_BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")

# With or without the package, CMake's device link registers no kernel of Clang's new driver.
if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang" AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  string(APPEND CMAKE_CUDA_FLAGS " --no-offload-new-driver")
endif()

add_shape(static_library)
check_launch(calls_archive)
check_launch(whole_archives)

add_shape(shared_library)
check_launch(calls_shared KERNELS_IN shared)

add_shape(object_library)
check_launch(links_objects)
check_launch(lists_objects)
check_launch(inherits_objects_as_sources)
check_launch(inherits_objects_as_items)
check_launch(links_objects_late)
check_launch(borrows_objects)
check_launch(far_from_objects KERNELS_IN holds_objects)
check_launch(lacks_cudart KERNELS_IN lends_objects)
check_output(omits_objects HAS "^$")
if(TARGET inherits_objects_directly)
  check_launch(inherits_objects_directly)
endif()

if(CMAKE_VERSION VERSION_GREATER_EQUAL 4.4)
  add_shape(file_sets)
  check_launch(has_file_set)
  check_launch(inherits_file_set)
else()
  skip_check(has_file_set "it needs CMake 4.4")
endif()

add_shape(generated_sources)
check_launch(generated)
check_launch(conditional)

add_shape(dlopen_plugin)
check_launch(plugin_host KERNELS_IN plugin KEEPS_STATUS)

add_shape(hidden_symbols)
check_launch(calls_hidden KERNELS_IN hidden)
check_launch(calls_versioned KERNELS_IN versioned)
check_output(
  hidden_exports
  COMMAND "${CMAKE_NM}" --dynamic --defined-only $<TARGET_FILE:hidden>
  HAS " T greet"
  LACKS "cuda_printf_safe|__wrap_"
)

add_shape(separable_libraries)
check_launch(calls_unresolved)
check_launch(calls_resolved)
check_launch(calls_separable_shared KERNELS_IN separable_shared)

add_shape(shared_cudart)
check_launch(cudart_by_property)
check_launch(cudart_by_hand)
check_launch(cudart_behind_library KERNELS_IN needs_cudart)
check_output(only_wrapped_call HAS "cudart answered")

add_shape(driver_library)
check_launch(beside_driver_library)

add_shape(ptx_only)
check_output(reads_ptx HAS "extern .func +.[^)]*. vprintf" LACKS cuda_printf_safe)
check_output(reads_source HAS compiled_at_run_time)

add_shape(thrust_and_cub)
check_launch(thrust_and_cub KEEPS_STATUS) # Thrust looks at the error

add_shape(strict_flags)
foreach(standard IN ITEMS 11 14 17 20)
  check_launch(strict_${standard})
endforeach()

add_shape(nested_projects)
check_launch(calls_inner_project KERNELS_IN inner_kernels)

find_library(nvvm nvvm HINTS "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/nvvm/lib64")
if(nvvm AND CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
  add_shape(device_lto)
  check_launch(device_lto)
else()
  skip_check(device_lto "it needs nvcc with libnvvm, and CMake 3.25")
endif()

find_package(GTest QUIET)
if(GTest_FOUND)
  add_shape(main_in_archive)
  check_launch(kernel_test)
else()
  skip_check(kernel_test "GoogleTest is not installed")
endif()

find_package(Python3 QUIET COMPONENTS Interpreter Development.Module)
if(Python3_FOUND)
  add_shape(python_extension)
  check_launch(
    python_extension
    COMMAND
      "${CMAKE_COMMAND}" -E env "PYTHONPATH=$<TARGET_FILE_DIR:greeter>" "${Python3_EXECUTABLE}" -c
      "__import__('greeter').greet()"
    KERNELS_IN greeter
    KEEPS_STATUS
  )
else()
  skip_check(python_extension "Python's headers are not installed")
endif()

add_shape(exported_library)
include(consumer.cmake)
