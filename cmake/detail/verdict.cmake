# Gathers what the helper needs to know. Its contract is in cpp/probe/request.hpp.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/helper.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")

# Sets <out_var> to the helper's answer for the current scope, and caches the result variables.
# The global properties _cuda_printf_safe_user_architectures and _user_flags hold what was judged.
function(_cuda_printf_safe_get_verdict out_var)
  _cuda_printf_safe_find_compiler(compiler)
  _cuda_printf_safe_get_flags("${CMAKE_CURRENT_SOURCE_DIR}" flags)
  string(APPEND flags " ${compiler_arguments}")

  set(refusal "")
  set(compiler_record "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeCUDACompiler.cmake")
  if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT EXISTS "${compiler_record}")
    _cuda_printf_safe_preflight("${compiler}" "${flags}" answer)
    string(JSON refusal GET "${answer}" error)
  endif()
  if(refusal STREQUAL "")
    _cuda_printf_safe_configure("${compiler}" "${flags}" answer)
  endif()

  string(JSON gpus GET "${answer}" detected_gpus)
  string(JSON torch_list GET "${answer}" torch_arch_list)
  set(CudaPrintfSafe_DETECTED_GPUS "${gpus}" CACHE INTERNAL "Compute capabilities found")
  set(CudaPrintfSafe_TORCH_CUDA_ARCH_LIST "${torch_list}" CACHE INTERNAL "The choice, for PyTorch")
  set(${out_var} "${answer}" PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_preflight compiler flags out_var)
  _cuda_printf_safe_get_host_compiler(host_compiler)
  _cuda_printf_safe_ask_helper(
    answer
    preflight
    "--compiler=${compiler}"
    "--host-compiler=${host_compiler}"
    "--flags=${flags}"
  )
  set(${out_var} "${answer}" PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_configure compiler flags out_var)
  # nvcc is asked its own version, so that the question is the same before and after CUDA is
  # enabled and the driver is started only once.
  set(id NVIDIA)
  set(version "")
  set(toolkit_version "")
  if(CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    set(id "${CMAKE_CUDA_COMPILER_ID}")
    set(version "${CMAKE_CUDA_COMPILER_VERSION}")
    _cuda_printf_safe_get_toolkit_version(toolkit_version)
  endif()

  foreach(
    switch
    IN
    ITEMS CudaPrintfSafe_REQUIRE_GPU CudaPrintfSafe_ARCH_SPECIFIC CMAKE_CROSSCOMPILING
  )
    if(${switch})
      set(${switch} 1)
    else()
      set(${switch} 0)
    endif()
  endforeach()

  _cuda_printf_safe_get_named_gpus()
  _cuda_printf_safe_get_user_architectures("${compiler}")
  get_directory_property(options COMPILE_OPTIONS)
  _cuda_printf_safe_architecture_flags("${flags} ${options}" flags)
  _cuda_printf_safe_get_previous_detection(previous_detection)

  _cuda_printf_safe_ask_helper(
    answer
    configure
    "--compiler=${compiler}"
    "--compiler-id=${id}"
    "--compiler-version=${version}"
    "--toolkit-version=${toolkit_version}"
    "--gpus=${gpus}"
    "--inventory=${inventory}"
    "--require-gpu=${CudaPrintfSafe_REQUIRE_GPU}"
    "--arch-specific=${CudaPrintfSafe_ARCH_SPECIFIC}"
    "--cross-compiling=${CMAKE_CROSSCOMPILING}"
    "--last-detection=${previous_detection}"
    "--architectures=${architectures}"
    "--architectures-from=${architectures_from}"
    "--flags=${flags}"
  )

  string(JSON detection GET "${answer}" last_detection)
  if(NOT detection STREQUAL "")
    set(_CudaPrintfSafe_LAST_DETECTION "${detection}" CACHE INTERNAL "For when no GPU is visible")
  endif()
  set_property(GLOBAL PROPERTY _cuda_printf_safe_user_architectures "${architectures}")
  set_property(GLOBAL PROPERTY _cuda_printf_safe_user_flags "${flags}")
  set(${out_var} "${answer}" PARENT_SCOPE)
endfunction()

# What the previous configure found, however often this one asks.
function(_cuda_printf_safe_get_previous_detection out_var)
  get_property(known GLOBAL PROPERTY _cuda_printf_safe_previous_detection SET)
  if(NOT known)
    set_property(
      GLOBAL
      PROPERTY _cuda_printf_safe_previous_detection "${_CudaPrintfSafe_LAST_DETECTION}"
    )
  endif()
  get_property(detection GLOBAL PROPERTY _cuda_printf_safe_previous_detection)
  set(${out_var} "${detection}" PARENT_SCOPE)
endfunction()
