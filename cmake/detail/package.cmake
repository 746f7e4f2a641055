# When the verdict is reached. It is final once CMake has picked the CUDA compiler; a call before
# that gets a forecast, about the compiler that CMake is likely to pick.
include_guard(GLOBAL)
cmake_policy(VERSION 3.22...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/../cuda_printf_safe_add_smoke_test.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/inject.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/judge_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/report.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/verdict.cmake")

# What find_package does, for <directory> and below.
function(_cuda_printf_safe_use directory required quiet)
  _cuda_printf_safe_enrol("${directory}" "${required}" "${quiet}")
  _cuda_printf_safe_can_ask_compiler(can_ask)
  set(refusal "")
  if(can_ask)
    _cuda_printf_safe_get_verdict(answer)
    string(JSON refusal GET "${answer}" error)
  endif()

  if(NOT required AND NOT refusal STREQUAL "")
    _cuda_printf_safe_withdraw("${directory}")
    # find_package itself shows the reason.
    set(CudaPrintfSafe_FOUND FALSE)
    set(CudaPrintfSafe_NOT_FOUND_MESSAGE "${refusal}")
  elseif(CMAKE_CUDA_COMPILER_LOADED)
    _cuda_printf_safe_settle("${answer}")
  else()
    # A required package's refusal waits: the project may yet name another compiler.
    set(CudaPrintfSafe_FOUND TRUE)
    if(can_ask AND refusal STREQUAL "")
      _cuda_printf_safe_add_runtime_where_enrolled()
    endif()
    _cuda_printf_safe_watch_for_cuda()
    cmake_language(DEFER DIRECTORY "${directory}" CALL _cuda_printf_safe_settle_without_cuda)
  endif()
  _cuda_printf_safe_return_results()
endfunction()

# Notes that <directory> wants the runtime, and its targets judged, once the verdict allows.
function(_cuda_printf_safe_enrol directory required quiet)
  _cuda_printf_safe_declare_settings()
  _cuda_printf_safe_set_reporting("${required}" "${quiet}")
  set_property(GLOBAL APPEND PROPERTY _cuda_printf_safe_enrolled "${directory}")
endfunction()

function(_cuda_printf_safe_withdraw directory)
  get_property(enrolled GLOBAL PROPERTY _cuda_printf_safe_enrolled)
  list(REMOVE_ITEM enrolled "${directory}")
  set_property(GLOBAL PROPERTY _cuda_printf_safe_enrolled "${enrolled}")
endfunction()

function(_cuda_printf_safe_add_runtime_where_enrolled)
  get_property(enrolled GLOBAL PROPERTY _cuda_printf_safe_enrolled)
  set_property(GLOBAL PROPERTY _cuda_printf_safe_enrolled "")
  foreach(directory IN LISTS enrolled)
    get_property(done DIRECTORY "${directory}" PROPERTY _cuda_printf_safe_served)
    if(NOT done)
      set_property(DIRECTORY "${directory}" PROPERTY _cuda_printf_safe_served TRUE)
      cmake_language(DEFER DIRECTORY "${directory}" CALL _cuda_printf_safe_finish_directory)
      _cuda_printf_safe_add_runtime("${directory}")
    endif()
  endforeach()
endfunction()

# Reports the final <answer> and acts on it.
function(_cuda_printf_safe_settle answer)
  _cuda_printf_safe_report("${answer}")
  string(JSON CudaPrintfSafe_NOT_FOUND_MESSAGE GET "${answer}" error)
  if(CudaPrintfSafe_NOT_FOUND_MESSAGE STREQUAL "")
    set(CudaPrintfSafe_FOUND TRUE)
    _cuda_printf_safe_apply_architectures("${answer}")
    _cuda_printf_safe_add_runtime_where_enrolled()
  else()
    set(CudaPrintfSafe_FOUND FALSE)
    set_property(GLOBAL PROPERTY _cuda_printf_safe_enrolled "")
  endif()
  set_property(GLOBAL PROPERTY _cuda_printf_safe_final_answer "${answer}")
  _cuda_printf_safe_return_results()
endfunction()

# Hands the results that are not in the cache to the calling scope.
macro(_cuda_printf_safe_return_results)
  set(CudaPrintfSafe_FOUND "${CudaPrintfSafe_FOUND}" PARENT_SCOPE)
  set(CudaPrintfSafe_NOT_FOUND_MESSAGE "${CudaPrintfSafe_NOT_FOUND_MESSAGE}" PARENT_SCOPE)
  _cuda_printf_safe_return_architectures()
endmacro()

# CMake has no hook for enable_language(), but its modules set these two variables: the first
# between finding the compiler and running it, the second once the language is loaded.
function(_cuda_printf_safe_watch_for_cuda)
  get_property(watching GLOBAL PROPERTY _cuda_printf_safe_watching)
  if(NOT watching)
    set_property(GLOBAL PROPERTY _cuda_printf_safe_watching TRUE)
    variable_watch(CMAKE_CUDA_COMPILER_ID_RUN _cuda_printf_safe_on_compiler_found)
    variable_watch(CMAKE_CUDA_INFORMATION_LOADED _cuda_printf_safe_on_language_loaded)
  endif()
endfunction()

# The last moment to explain a compiler or a choice on which CMake itself would fail.
function(_cuda_printf_safe_on_compiler_found variable access)
  if(NOT access STREQUAL "MODIFIED_ACCESS" OR CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()
  _cuda_printf_safe_can_ask_compiler(can_ask)
  if(can_ask)
    _cuda_printf_safe_get_verdict(answer)
    _cuda_printf_safe_report("${answer}")
    _cuda_printf_safe_apply_architectures("${answer}")
    _cuda_printf_safe_return_architectures()
  endif()
endfunction()

function(_cuda_printf_safe_on_language_loaded variable access)
  # CMake is about to show why it could not identify a compiler.
  if(access STREQUAL "MODIFIED_ACCESS" AND CMAKE_CUDA_COMPILER_ID)
    _cuda_printf_safe_get_verdict(answer)
    _cuda_printf_safe_settle("${answer}")
    _cuda_printf_safe_return_results()
  endif()
endfunction()

# At the end of a directory that never enabled CUDA, the forecast becomes final.
function(_cuda_printf_safe_settle_without_cuda)
  get_property(settled GLOBAL PROPERTY _cuda_printf_safe_final_answer SET)
  _cuda_printf_safe_can_ask_compiler(can_ask)
  if(can_ask AND NOT settled)
    _cuda_printf_safe_get_verdict(answer)
    _cuda_printf_safe_settle("${answer}")
    if(COMMAND cuda_add_library)
      string(
        CONCAT text
        "what FindCUDA compiles gets neither these architectures nor the lossless printf. Call "
        "enable_language(CUDA), and add_library() or add_executable() in place of cuda_add_*()."
      )
      _cuda_printf_safe_say_once(WARNING "${text}")
    endif()
  endif()
  _cuda_printf_safe_withdraw("${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

function(_cuda_printf_safe_finish_directory)
  get_property(answer GLOBAL PROPERTY _cuda_printf_safe_final_answer)
  if(answer)
    string(JSON refusal GET "${answer}" error)
    if(refusal STREQUAL "")
      _cuda_printf_safe_judge_targets("${CMAKE_CURRENT_SOURCE_DIR}" "${answer}")
    endif()
  endif()
endfunction()
