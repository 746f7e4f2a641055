include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/helper.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/report.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets_below.cmake")

# Judges each choice made by targets in <directory> and below that <answer> did not cover. That
# includes variables and flags set after find_package.
function(_cuda_printf_safe_judge_targets directory answer)
  string(JSON detection GET "${answer}" detection)
  string(JSON judged_architectures GET "${answer}" architectures)
  if(judged_architectures STREQUAL "")
    get_property(judged_architectures GLOBAL PROPERTY _cuda_printf_safe_user_architectures)
  endif()
  get_property(judged_flags GLOBAL PROPERTY _cuda_printf_safe_user_flags)
  string(MD5 choice "${judged_architectures} ${judged_flags}")
  set(replacement_${choice} "")

  set(flags_directory "")
  set(last_kept "")
  _cuda_printf_safe_targets_below("${directory}" targets)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "INTERFACE_LIBRARY|UTILITY")
      continue()
    endif()
    get_property(target_directory TARGET ${target} PROPERTY SOURCE_DIR)
    if(NOT target_directory STREQUAL flags_directory)
      set(flags_directory "${target_directory}")
      _cuda_printf_safe_get_flags("${flags_directory}" directory_flags)
    endif()
    get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    get_property(old_style_options TARGET ${target} PROPERTY COMPILE_FLAGS)
    set(flags "${directory_flags} ${options} ${old_style_options}")
    # Neighbours are mostly alike, and CMake code is slow.
    if("${architectures}|${flags}" STREQUAL last_kept)
      continue()
    endif()
    set(settings "${architectures}|${flags}")
    _cuda_printf_safe_architecture_flags("${flags}" flags)

    string(MD5 choice "${architectures} ${flags}")
    if(NOT DEFINED replacement_${choice})
      _cuda_printf_safe_ask_helper(
        verdict
        judge
        "--detection=${detection}"
        "--architectures=${architectures}"
        "--architectures-from=CUDA_ARCHITECTURES of target ${target}"
        "--flags=${flags}"
        "--flags-from=the compile options of target ${target}"
      )
      _cuda_printf_safe_report("${verdict}")
      string(JSON replacement_${choice} GET "${verdict}" architectures)
    endif()
    if(replacement_${choice} STREQUAL "")
      set(last_kept "${settings}")
    else()
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${replacement_${choice}}")
    endif()
  endforeach()
endfunction()
