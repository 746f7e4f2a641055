# The CUDA compiler that CMake has picked, or would pick.
include_guard(GLOBAL)

# Sets <out_var> to its path, or to nothing if there is none, and `compiler_arguments` in the caller
# to those that the user gave with it and CMake has not yet taken off.
function(_cuda_printf_safe_find_compiler out_var)
  set(CMAKE_FIND_REQUIRED OFF)
  set(arguments "")
  if(CMAKE_CUDA_COMPILER)
    set(arguments "${CMAKE_CUDA_COMPILER}")
    list(POP_FRONT arguments name)
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    get_filename_component(name "$ENV{CUDACXX}" PROGRAM PROGRAM_ARGS arguments)
    if(name STREQUAL "")
      set(name "$ENV{CUDACXX}")
    endif()
  else()
    find_program(_cuda_printf_safe_nvcc nvcc PATHS "$ENV{CUDA_PATH}/bin" NO_CACHE)
    set(name "")
    if(_cuda_printf_safe_nvcc)
      set(name "${_cuda_printf_safe_nvcc}")
    endif()
  endif()
  if(NOT name STREQUAL "" AND NOT IS_ABSOLUTE "${name}")
    find_program(_cuda_printf_safe_named_compiler NAMES "${name}" NO_CACHE)
    if(_cuda_printf_safe_named_compiler)
      set(name "${_cuda_printf_safe_named_compiler}")
    endif()
  endif()
  set(${out_var} "${name}" PARENT_SCOPE)
  set(compiler_arguments "${arguments}" PARENT_SCOPE)
endfunction()

# False while only CMake can tell: a toolchain file is still unread, Visual Studio picks the
# compiler, or it is not nvcc and so must be identified first.
function(_cuda_printf_safe_can_ask_compiler out_var)
  set(can_ask FALSE)
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(can_ask TRUE)
  elseif(
    NOT CMAKE_GENERATOR MATCHES "Visual Studio"
    AND (CMAKE_SYSTEM_LOADED OR "${CMAKE_TOOLCHAIN_FILE}$ENV{CMAKE_TOOLCHAIN_FILE}" STREQUAL "")
  )
    _cuda_printf_safe_find_compiler(compiler)
    if(compiler MATCHES "nvcc[^/]*$" OR NOT EXISTS "${compiler}")
      set(can_ask TRUE)
    endif()
  endif()
  set(${out_var} ${can_ask} PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_get_host_compiler out_var)
  if("$ENV{CUDAHOSTCXX}" STREQUAL "")
    set(${out_var} "${CMAKE_CUDA_HOST_COMPILER}" PARENT_SCOPE)
  else()
    set(${out_var} "$ENV{CUDAHOSTCXX}" PARENT_SCOPE)
  endif()
endfunction()

# The version of the toolkit that Clang uses. CMake 3.22 does not record it.
function(_cuda_printf_safe_get_toolkit_version out_var)
  set(version "${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}")
  if(version STREQUAL "")
    execute_process(
      COMMAND "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin/nvcc" --version
      OUTPUT_VARIABLE banner
      RESULT_VARIABLE ignored
    )
    if(banner MATCHES "release ([0-9]+\\.[0-9]+)")
      set(version "${CMAKE_MATCH_1}")
    endif()
  endif()
  set(${out_var} "${version}" PARENT_SCOPE)
endfunction()
