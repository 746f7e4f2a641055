# Whose choice CMAKE_CUDA_ARCHITECTURES holds, and replacing it with ours.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/targets_below.cmake")

# Sets `architectures` to the user's choice (nothing if there is none) and `architectures_from` to
# its name, in the caller.
function(_cuda_printf_safe_get_user_architectures compiler)
  set(value "${CMAKE_CUDA_ARCHITECTURES}")
  set(from CMAKE_CUDA_ARCHITECTURES)
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  get_property(applied GLOBAL PROPERTY _cuda_printf_safe_applied)
  _cuda_printf_safe_architectures_hide_cache(hides_cache)

  if(hides_cache)
    if(value STREQUAL "${applied}")
      set(value "${_CudaPrintfSafe_REPLACED}")
    endif()
  elseif(help STREQUAL "Chosen by CudaPrintfSafe" AND value STREQUAL "${_CudaPrintfSafe_CHOSEN}")
    set(value "${_CudaPrintfSafe_REPLACED}")
  elseif(help STREQUAL "CUDA architectures" AND NOT value STREQUAL "$ENV{CUDAARCHS}")
    _cuda_printf_safe_is_default_architecture("${compiler}" "${value}" is_default)
    if(is_default)
      set(value "")
    endif()
  endif()

  if(value STREQUAL "")
    set(value "$ENV{CUDAARCHS}")
  endif()
  if(NOT value STREQUAL "" AND value STREQUAL "$ENV{CUDAARCHS}")
    set(from CUDAARCHS)
  endif()
  set(architectures "${value}" PARENT_SCOPE)
  set(architectures_from ${from} PARENT_SCOPE)
endfunction()

# Whether a normal variable hides the cache entry. Their values may be equal, so change one.
function(_cuda_printf_safe_architectures_hide_cache out_var)
  set(hides FALSE)
  if(DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
    set(cached "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
    set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY VALUE unhidden)
    string(COMPARE NOTEQUAL "${CMAKE_CUDA_ARCHITECTURES}" unhidden hides)
    set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY VALUE "${cached}")
  elseif(DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(hides TRUE)
  endif()
  set(${out_var} ${hides} PARENT_SCOPE)
endfunction()

# Whether CMake would cache <value> by itself. Projects copy its help string, so that is no proof.
function(_cuda_printf_safe_is_default_architecture compiler value out_var)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    # CMake takes the first of these that compiles.
    set(defaults 75 52 30 20)
  elseif("${CMAKE_CUDA_COMPILER_VERSION} ${value}" MATCHES "^1[12]\\.[^ ]* 52$|^13\\.[^ ]* 75$")
    # The usual cases save a run of nvcc and of its host compiler.
    set(defaults ${value})
  else()
    set(host_option "")
    if(CMAKE_CUDA_HOST_COMPILER)
      set(host_option "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
    elseif(MSVC)
      # nvcc needs cl even for a dry run, and Visual Studio keeps it off the PATH.
      cmake_path(GET CMAKE_LINKER PARENT_PATH tools_dir)
      set(host_option "-ccbin=${tools_dir}")
    endif()
    execute_process(
      COMMAND
        "${compiler}" ${host_option} --dryrun -E "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/smoke_test.cu"
      OUTPUT_VARIABLE steps
      ERROR_VARIABLE steps
      RESULT_VARIABLE ignored
    )
    # Any toolkit's, if nvcc cannot find its host compiler from here.
    set(defaults "75;52;35;30;20")
    if(steps MATCHES "__CUDA_ARCH__=([0-9]+)0")
      set(defaults ${CMAKE_MATCH_1})
    endif()
  endif()
  if(value IN_LIST defaults)
    set(${out_var} TRUE PARENT_SCOPE)
  else()
    set(${out_var} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets CMAKE_CUDA_ARCHITECTURES as <answer> says: in the cache, or in the caller if hidden there.
function(_cuda_printf_safe_apply_architectures answer)
  string(JSON refusal GET "${answer}" error)
  if(NOT refusal STREQUAL "")
    return()
  endif()
  string(JSON chosen GET "${answer}" architectures)
  get_property(asked GLOBAL PROPERTY _cuda_printf_safe_user_architectures)
  set(previous "${CMAKE_CUDA_ARCHITECTURES}")
  _cuda_printf_safe_architectures_hide_cache(hides_cache)

  if(NOT chosen STREQUAL "")
    set_property(GLOBAL PROPERTY _cuda_printf_safe_applied "${chosen}")
    set(_CudaPrintfSafe_REPLACED "${asked}" CACHE INTERNAL "What our choice stands for")
    if(hides_cache)
      set(CMAKE_CUDA_ARCHITECTURES "${chosen}" PARENT_SCOPE)
    else()
      set(CMAKE_CUDA_ARCHITECTURES "${chosen}" CACHE STRING "Chosen by CudaPrintfSafe" FORCE)
      set(_CudaPrintfSafe_CHOSEN "${chosen}" CACHE INTERNAL "Our last choice")
    endif()
    _cuda_printf_safe_update_earlier_targets("${previous}" "${chosen}")
  elseif(NOT hides_cache AND "${asked}" STREQUAL "$ENV{CUDAARCHS}")
    # It must still count as the user's when a later configure runs without the variable.
    set(CMAKE_CUDA_ARCHITECTURES "${asked}" CACHE STRING "Taken from CUDAARCHS" FORCE)
    _cuda_printf_safe_update_earlier_targets("${previous}" "${asked}")
  endif()
endfunction()

# Targets copy the variable when they are created.
function(_cuda_printf_safe_update_earlier_targets previous current)
  if(previous STREQUAL current)
    return()
  endif()
  _cuda_printf_safe_targets_below("${CMAKE_SOURCE_DIR}" targets)
  foreach(target IN LISTS targets)
    get_property(value TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    if("${value}" STREQUAL previous)
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${current}")
    endif()
  endforeach()
endfunction()

# Hands a normal variable to the calling scope, without making one out of the cache entry.
macro(_cuda_printf_safe_return_architectures)
  _cuda_printf_safe_architectures_hide_cache(_cuda_printf_safe_hides_cache)
  if(_cuda_printf_safe_hides_cache)
    set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}" PARENT_SCOPE)
  endif()
endmacro()
