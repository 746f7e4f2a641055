# Compiles the helper for the build host. try_compile cannot: it needs project(), and builds for
# the target.
include_guard(GLOBAL)

# Sets <out_var> to the helper's path, compiling it unless these sources have been compiled.
function(_cuda_printf_safe_build_helper source_dir out_var)
  # The folder's name is text, not a pattern.
  string(REGEX REPLACE "([][*?])" "[\\1]" root "${source_dir}")
  file(GLOB files RELATIVE "${source_dir}" "${root}/probe/*" "${root}/compat/*" "${root}/driver/*")
  set(digests "")
  foreach(file IN LISTS files)
    file(MD5 "${source_dir}/${file}" digest)
    string(APPEND digests ${digest})
  endforeach()
  string(MD5 digest "${digests}")
  string(SUBSTRING ${digest} 0 8 digest) # Visual Studio's paths end at 260 characters

  set(helpers_dir "${CMAKE_BINARY_DIR}/CMakeFiles/CudaPrintfSafe/helper")
  _cuda_printf_safe_helper_in("${helpers_dir}/${digest}" helper)
  if(NOT EXISTS "${helper}")
    file(REMOVE_RECURSE "${helpers_dir}")
    file(MAKE_DIRECTORY "${helpers_dir}/${digest}")
    list(FILTER files INCLUDE REGEX "\\.cpp$")
    list(REMOVE_ITEM files compat/fatbin.cpp)
    if(CMAKE_HOST_WIN32)
      _cuda_printf_safe_build_as_project("${helper}" "${source_dir}" "${files}")
    else()
      _cuda_printf_safe_compile_directly("${helper}" "${source_dir}" "${files}")
    endif()
  endif()
  set(${out_var} "${helper}" PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_helper_in directory out_var)
  set(helper "${directory}/cuda-printf-safe-helper")
  if(CMAKE_HOST_WIN32)
    string(APPEND helper .exe)
  endif()
  set(${out_var} "${helper}" PARENT_SCOPE)
endfunction()

# Under Visual Studio only MSBuild knows where cl and its headers are, so CMake does the building.
function(_cuda_printf_safe_build_as_project program source_dir sources)
  set(options "")
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    set(builder "${CMAKE_GENERATOR}")
    set(fix "Add \"Desktop development with C++\" in the Visual Studio Installer.")
    set(inherited CMAKE_GENERATOR_INSTANCE CMAKE_GENERATOR_TOOLSET)
    # The default is the host's platform, but Win32 before Visual Studio 2019.
    if(CMAKE_GENERATOR_PLATFORM MATCHES "^[xX]64")
      list(APPEND inherited CMAKE_GENERATOR_PLATFORM)
    endif()
  else()
    set(builder "The C++ compiler")
    set(fix "Use an x64 Native Tools Command Prompt, or name a C++17 compiler:")
    string(APPEND fix "\n  -DCudaPrintfSafe_HOST_CXX_COMPILER=C:/path/to/g++.exe")
    _cuda_printf_safe_known_host_cxx(CMAKE_CXX_COMPILER)
    set(inherited CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER)
  endif()
  foreach(variable IN LISTS inherited)
    if(${variable})
      string(REPLACE ";" "\\;" value "${${variable}}")
      list(APPEND options "-D${variable}=${value}")
    endif()
  endforeach()
  list(TRANSFORM sources PREPEND "${source_dir}/")

  cmake_path(GET program PARENT_PATH work_dir)
  # The empty toolchain file hides one that the environment names.
  execute_process(
    COMMAND
      "${CMAKE_COMMAND}" -G "${CMAKE_GENERATOR}" ${options} -DCMAKE_TOOLCHAIN_FILE=
      "-DSOURCES=${sources}" "-DINCLUDE_DIR=${source_dir}" "-DPROGRAM=${program}" -S
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/helper_project" -B "${work_dir}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  if(status EQUAL 0)
    execute_process(
      COMMAND "${CMAKE_COMMAND}" --build "${work_dir}"
      RESULT_VARIABLE status
      OUTPUT_VARIABLE output
      ERROR_VARIABLE output
    )
  endif()
  if(NOT status EQUAL 0)
    _cuda_printf_safe_cannot_build_helper("${builder}" "${fix}" "${status}" "${output}")
  endif()
endfunction()

# Faster than a project, which would first examine the compiler.
function(_cuda_printf_safe_compile_directly program source_dir sources)
  _cuda_printf_safe_find_host_cxx(compiler)
  list(GET compiler 0 compiler_path)
  cmake_path(GET program PARENT_PATH work_dir)

  # Most of the time goes to the standard headers, so each core gets one merged unit.
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(units "")
  set(index 0)
  foreach(source IN LISTS sources)
    math(EXPR unit "${index} % ${cores}")
    math(EXPR index "${index} + 1")
    file(APPEND "${work_dir}/unit${unit}.cpp" "#include \"${source}\"\n")
    list(APPEND units unit${unit})
  endforeach()
  list(REMOVE_DUPLICATES units)

  # The commands of one execute_process run at the same time.
  set(commands "")
  foreach(unit IN LISTS units)
    list(
      APPEND commands
      COMMAND
      ${compiler}
      -std=c++17
      -O0
      -pipe
      "-I${source_dir}"
      -c
      ${unit}.cpp
    )
  endforeach()
  _cuda_printf_safe_run_host_cxx("${work_dir}" "${compiler_path}" ${commands})
  list(TRANSFORM units APPEND .o OUTPUT_VARIABLE objects)
  set(
    commands
    COMMAND
    ${compiler}
    ${objects}
    -o
    "${program}"
    -ldl
  )
  _cuda_printf_safe_run_host_cxx("${work_dir}" "${compiler_path}" ${commands})
endfunction()

function(_cuda_printf_safe_run_host_cxx work_dir compiler)
  execute_process(
    ${ARGN}
    WORKING_DIRECTORY "${work_dir}"
    RESULTS_VARIABLE failures
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  list(REMOVE_ITEM failures 0)
  if(NOT failures STREQUAL "")
    set(fix "Name a C++17 compiler for this machine:")
    string(APPEND fix "\n  -DCudaPrintfSafe_HOST_CXX_COMPILER=/path/to/g++")
    _cuda_printf_safe_cannot_build_helper("${compiler}" "${fix}" "${failures}" "${output}")
  endif()
endfunction()

function(_cuda_printf_safe_cannot_build_helper builder fix status output)
  message(
    FATAL_ERROR
    "CudaPrintfSafe: ${builder} cannot build its helper. ${fix}\n"
    "It ended with ${status}:\n${output}"
  )
endfunction()

# The command, as a list, that the user or the project has for the build host's C++; or nothing.
function(_cuda_printf_safe_known_host_cxx out_var)
  set(command "${CudaPrintfSafe_HOST_CXX_COMPILER}")
  if(command STREQUAL "" AND CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_CROSSCOMPILING)
    separate_arguments(arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
    set(command "${CMAKE_CXX_COMPILER}" ${arguments})
  endif()
  set(${out_var} "${command}" PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_find_host_cxx out_var)
  _cuda_printf_safe_known_host_cxx(command)
  if(command STREQUAL "")
    set(CMAKE_FIND_REQUIRED OFF)
    find_program(_cuda_printf_safe_host_cxx NAMES c++ g++ clang++ NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(NOT _cuda_printf_safe_host_cxx)
      message(
        FATAL_ERROR
        "CudaPrintfSafe: no C++ compiler is on the PATH to build its helper. Name one:\n"
        "  -DCudaPrintfSafe_HOST_CXX_COMPILER=/path/to/g++"
      )
    endif()
    set(command "${_cuda_printf_safe_host_cxx}")
  endif()
  set(${out_var} "${command}" PARENT_SCOPE)
endfunction()
