include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/inject_groups.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject_imported.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject_mixing.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject_printf.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject_survey.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject_target.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/runtime_objects.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets_below.cmake")

# Defines CudaPrintfSafe::runtime and, as CudaPrintfSafe_INJECT says, marks <directory> for
# injection. The work is done at the end of the configure, when all targets and links are known.
function(_cuda_printf_safe_add_runtime directory)
  _cuda_printf_safe_check_printf_setting("${CudaPrintfSafe_PRINTF}")
  if(CudaPrintfSafe_INJECT)
    set_property(GLOBAL APPEND PROPERTY _cuda_printf_safe_injected_directories "${directory}")
  endif()
  if(NOT TARGET CudaPrintfSafe::runtime)
    add_library(CudaPrintfSafe::runtime INTERFACE IMPORTED GLOBAL)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cuda_printf_safe_inject_last)
    _cuda_printf_safe_watch_for_imports()
  endif()
endfunction()

# Deferred calls run in the order of scheduling, and the project's may yet add targets and links.
function(_cuda_printf_safe_inject_last)
  cmake_language(DEFER GET_CALL_IDS pending)
  get_property(waits GLOBAL PROPERTY _cuda_printf_safe_waits)
  math(EXPR waits "0${waits} + 1")
  # Another package may want to be last too.
  if(NOT pending STREQUAL "" AND waits LESS 20)
    set_property(GLOBAL PROPERTY _cuda_printf_safe_waits ${waits})
    cmake_language(DEFER CALL _cuda_printf_safe_inject_last)
  else()
    _cuda_printf_safe_inject()
  endif()
endfunction()

# Marks <directory> and those below, except dependencies fetched into the build tree.
function(_cuda_printf_safe_mark_directory directory)
  set_property(DIRECTORY "${directory}" PROPERTY _cuda_printf_safe_marked ON)
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    set(fetched FALSE)
    foreach(root IN ITEMS "${CMAKE_BINARY_DIR}" "${FETCHCONTENT_BASE_DIR}")
      cmake_path(IS_PREFIX root "${child}" holds_child)
      cmake_path(IS_PREFIX root "${directory}" holds_parent)
      if(holds_child AND NOT holds_parent)
        set(fetched TRUE)
      endif()
    endforeach()
    if(NOT fetched)
      _cuda_printf_safe_mark_directory("${child}")
    endif()
  endforeach()
endfunction()

# Sets <out_var> to whether <target>, of <type> and with <traits>, gets the runtime.
function(_cuda_printf_safe_wants_runtime target type traits out_var)
  set(${out_var} FALSE PARENT_SCOPE)
  if(type MATCHES "STATIC|OBJECT" AND NOT traits MATCHES "compiles|requested")
    return() # the link that it ends up in is wrapped
  endif()
  get_property(choice TARGET ${target} PROPERTY CUDA_PRINTF_SAFE)
  get_property(directory TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(marked DIRECTORY "${directory}" PROPERTY _cuda_printf_safe_marked)
  if(choice OR "requested" IN_LIST traits OR (marked AND "${choice}" STREQUAL ""))
    set(${out_var} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets <out_var> to why the toolchain of <directory> cannot have the runtime, if it cannot.
function(_cuda_printf_safe_runtime_obstacle directory out_var)
  get_directory_property(system DIRECTORY "${directory}" DEFINITION CMAKE_SYSTEM_NAME)
  get_directory_property(id DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_COMPILER_ID)
  get_directory_property(version DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_COMPILER_VERSION)
  set(${out_var} "" PARENT_SCOPE)
  if(NOT system STREQUAL "Linux")
    set(${out_var} "it needs Linux" PARENT_SCOPE)
  elseif(id STREQUAL "NVIDIA" AND version VERSION_LESS 11)
    set(${out_var} "it needs CUDA 11 or later" PARENT_SCOPE)
  endif()
endfunction()

# CudaPrintfSafe::runtime is only a request. Left in place, it would reach exported targets.
function(_cuda_printf_safe_remove_requests targets)
  foreach(target IN LISTS targets)
    get_property(items TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(items MATCHES "CudaPrintfSafe::runtime")
      list(FILTER items EXCLUDE REGEX "^(\\$<LINK_ONLY:)?CudaPrintfSafe::runtime>?$")
      set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${items}")
    endif()
  endforeach()
endfunction()

# CMake names a folder by its source path, so for each further add_subdirectory() of one it lists
# the targets of the first again. Warns if any of <targets> is listed so.
function(_cuda_printf_safe_warn_of_repeated_folder targets)
  set(distinct "${targets}")
  list(REMOVE_DUPLICATES distinct)
  if(distinct STREQUAL targets)
    return()
  endif()
  foreach(target expected IN ZIP_LISTS targets distinct)
    if(NOT target STREQUAL "${expected}")
      get_property(directory TARGET ${target} PROPERTY SOURCE_DIR)
      string(
        CONCAT text
        "${directory} is added more than once, and CMake lists only the targets of the first time, "
        "so the others get no runtime. In place of each further add_subdirectory(), call a "
        "function that adds those targets."
      )
      _cuda_printf_safe_say_once(WARNING "${text}")
      return()
    endif()
  endforeach()
endfunction()

# Injects <group>, a list of like targets, of which each <takes_lossless> objects or none does. Sets
# `printf` in the caller to what their own CUDA sources get: lossless, exempt or untouched.
function(_cuda_printf_safe_inject_group group takes_lossless)
  set(printf untouched PARENT_SCOPE)
  list(GET group 0 first)
  get_property(type TARGET ${first} PROPERTY TYPE)
  _cuda_printf_safe_traits(${first} traits)
  set(wanted FALSE)
  if(traits)
    _cuda_printf_safe_wants_runtime(${first} ${type} "${traits}" wanted)
  endif()
  if(takes_lossless)
    list(APPEND traits cudart) # those objects do not link without the runtime, exempt or not
  endif()

  if(wanted OR takes_lossless)
    if(NOT TARGET _cuda_printf_safe_core)
      get_property(directory TARGET ${first} PROPERTY SOURCE_DIR)
      _cuda_printf_safe_runtime_obstacle("${directory}" obstacle)
      if(obstacle)
        _cuda_printf_safe_say_once(STATUS "the runtime is not added, because ${obstacle}")
        return()
      endif()
      _cuda_printf_safe_define_runtime_objects("${directory}")
    endif()
    _cuda_printf_safe_link_runtime("${group}" ${type} "${traits}")
  endif()

  if(NOT "compiles" IN_LIST traits)
    return()
  endif()
  get_property(choice TARGET ${first} PROPERTY CUDA_PRINTF_SAFE)
  set(gets_lossless FALSE)
  if(wanted)
    _cuda_printf_safe_wants_lossless(${first} gets_lossless)
    _cuda_printf_safe_offer_headers("${group}")
  endif()
  if(gets_lossless)
    _cuda_printf_safe_inject_printf("${group}" "${traits}")
    set(printf lossless PARENT_SCOPE)
  elseif(wanted OR NOT "${choice}" STREQUAL "")
    set(printf exempt PARENT_SCOPE)
  endif()
endfunction()

function(_cuda_printf_safe_inject)
  get_property(directories GLOBAL PROPERTY _cuda_printf_safe_injected_directories)
  foreach(directory IN LISTS directories)
    _cuda_printf_safe_mark_directory("${directory}")
  endforeach()

  _cuda_printf_safe_targets_below("${CMAKE_SOURCE_DIR}" targets)
  foreach(
    list
    OBJECT_LIBRARY
    EXECUTABLE
    STATIC_LIBRARY
    SHARED_LIBRARY
    MODULE_LIBRARY
    lossless
    exempt
  )
    set(${list}_targets "")
  endforeach()
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    list(APPEND ${type}_targets ${target})
  endforeach()

  # Object libraries come first: what they get decides what the takers of their objects need.
  set(lossless_objects "")
  foreach(
    type
    OBJECT_LIBRARY
    EXECUTABLE
    STATIC_LIBRARY
    SHARED_LIBRARY
    MODULE_LIBRARY
  )
    _cuda_printf_safe_group_alike("${${type}_targets}" ${type} "${lossless_objects}" groups)
    foreach(group IN LISTS groups)
      list(POP_FRONT ${group} takes_lossless)
      _cuda_printf_safe_inject_group("${${group}}" ${takes_lossless})
      list(APPEND ${printf}_targets ${${group}})
    endforeach()
    if(type STREQUAL "OBJECT_LIBRARY")
      set(lossless_objects "${lossless_targets}")
    endif()
  endforeach()
  _cuda_printf_safe_warn_of_repeated_folder("${lossless_targets}")
  _cuda_printf_safe_warn_of_mixing("${targets}" "${lossless_targets}" "${exempt_targets}")
  _cuda_printf_safe_remove_requests("${targets}")
endfunction()
