include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/layout.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/runtime_compile.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/runtime_link_flag.cmake")

# Sets <out_var> to the C++ compiler that links in <directory>, with the flags that pick its target
# system and standard library.
function(_cuda_printf_safe_target_compiler directory out_var)
  foreach(
    name
    CUDA_HOST_LINK_LAUNCHER
    CXX_COMPILER
    CUDA_COMPILER
    CXX_COMPILER_ARG1
    CXX_COMPILER_ID
    CXX_COMPILER_TARGET
    CUDA_COMPILER_TARGET
    CXX_COMPILER_EXTERNAL_TOOLCHAIN
    CXX_FLAGS
    CUDA_FLAGS
    SYSROOT
    SYSROOT_COMPILE
  )
    get_directory_property(${name} DIRECTORY "${directory}" DEFINITION CMAKE_${name})
  endforeach()
  # The CUDA compiler comes last: only Clang has no host link launcher.
  set(compilers ${CXX_COMPILER} ${CUDA_HOST_LINK_LAUNCHER} ${CUDA_COMPILER})
  list(GET compilers 0 command)
  separate_arguments(arguments UNIX_COMMAND "${CXX_COMPILER_ARG1}") # as in CXX="ccache g++"
  list(APPEND command ${arguments})
  if(SYSROOT_COMPILE)
    list(APPEND command "--sysroot=${SYSROOT_COMPILE}")
  elseif(SYSROOT)
    list(APPEND command "--sysroot=${SYSROOT}")
  endif()
  separate_arguments(flags UNIX_COMMAND "${CXX_FLAGS} ${CUDA_FLAGS}")
  # GCC may compile the C++ beside Clang for CUDA, and would reject Clang's flags.
  if(CXX_COMPILER_ID MATCHES "Clang" OR (NOT CXX_COMPILER AND command MATCHES "clang[^/]*$"))
    set(triples ${CXX_COMPILER_TARGET} ${CUDA_COMPILER_TARGET})
    list(TRANSFORM triples PREPEND --target=)
    list(POP_FRONT triples triple)
    list(APPEND command ${triple})
    if(CXX_COMPILER_EXTERNAL_TOOLCHAIN)
      list(APPEND command "--gcc-toolchain=${CXX_COMPILER_EXTERNAL_TOOLCHAIN}")
    endif()
    set(names "--sysroot|--target|--gcc-toolchain|--gcc-install-dir|--config|-stdlib")
    list(FILTER flags INCLUDE REGEX "^(${names})=|^--no-default-config$")
  else()
    list(FILTER flags INCLUDE REGEX "^--sysroot=")
  endif()
  set(${out_var} ${command} ${flags} PARENT_SCOPE)
endfunction()

# Sets <out_var> to what identifies the <compiler> command, or to nothing if it has arguments.
function(_cuda_printf_safe_compiler_digest compiler out_var)
  set(digest "")
  if(EXISTS "${compiler}")
    file(MD5 "${compiler}" digest)
  endif()
  set(${out_var} "${digest}" PARENT_SCOPE)
endfunction()

# The package may come from another processor, or from a newer C or C++ library than this link has.
function(_cuda_printf_safe_prebuilt_links prebuilt_dir work_dir compiler out_var)
  set(object "${prebuilt_dir}/cuda_printf_safe_core.o")
  file(TIMESTAMP "${object}" built)
  string(MD5 key "${object};${built};${compiler}")
  if(NOT DEFINED CACHE{_CudaPrintfSafe_LINK_${key}})
    file(READ "${prebuilt_dir}/compiler.md5" built_by)
    _cuda_printf_safe_compiler_digest("${compiler}" digest)
    set(status 0)
    if(digest STREQUAL "" OR NOT digest STREQUAL built_by)
      file(MAKE_DIRECTORY "${work_dir}")
      execute_process(
        COMMAND
          ${compiler} -shared -Wl,--no-undefined "${object}" -ldl -lpthread -o
          "${work_dir}/trial.so"
        RESULT_VARIABLE status
        OUTPUT_QUIET
        ERROR_QUIET
      )
    endif()
    set(_CudaPrintfSafe_LINK_${key} "${status}" CACHE INTERNAL "")
  endif()
  string(COMPARE EQUAL "${_CudaPrintfSafe_LINK_${key}}" "0" links)
  set(${out_var} ${links} PARENT_SCOPE)
endfunction()

# Defines the imported object libraries _cuda_printf_safe_<part> for the toolchain of <directory>.
# The property CUDA_PRINTF_SAFE_LINK_FLAG of each is the linker flag that goes with it.
function(_cuda_printf_safe_define_runtime_objects directory)
  _cuda_printf_safe_layout()
  _cuda_printf_safe_target_compiler("${directory}" compiler)
  set(object_dir "${CMAKE_BINARY_DIR}/CMakeFiles/CudaPrintfSafe/runtime")
  set(use_prebuilt FALSE)
  if(prebuilt_dir)
    _cuda_printf_safe_prebuilt_links("${prebuilt_dir}" "${object_dir}" "${compiler}" use_prebuilt)
  endif()
  if(use_prebuilt)
    set(object_dir "${prebuilt_dir}")
  else()
    _cuda_printf_safe_compile_runtime(
      cuda_printf_safe_runtime
      "${source_dir}"
      "${object_dir}"
      "${CMAKE_OBJCOPY}"
      ${compiler}
    )
    set_property(TARGET cuda_printf_safe_runtime PROPERTY EXCLUDE_FROM_ALL ON)
  endif()

  set(parts core cudart anchor hide)
  set(wrappers driver_calls.cpp cudart_calls.cpp)
  foreach(part wrapper IN ZIP_LISTS parts wrappers)
    set(flag "")
    if(wrapper)
      _cuda_printf_safe_link_flag("${source_dir}/wrap/${wrapper}" flag)
    endif()
    add_library(_cuda_printf_safe_${part} OBJECT IMPORTED GLOBAL)
    set_target_properties(
      _cuda_printf_safe_${part}
      PROPERTIES
        IMPORTED_OBJECTS "${object_dir}/cuda_printf_safe_${part}.o"
        CUDA_PRINTF_SAFE_LINK_FLAG "${flag}"
    )
    # Ninja follows the files, and then compiles the project's own sources meanwhile.
    if(NOT use_prebuilt AND NOT CMAKE_GENERATOR MATCHES "Ninja")
      add_dependencies(_cuda_printf_safe_${part} cuda_printf_safe_runtime)
    endif()
  endforeach()
endfunction()
