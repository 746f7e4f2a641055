# Lossless printf: how a target's CUDA sources come to define the device function vprintf.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/layout.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/report.cmake")

# Sets, in the caller, what the flags are made of. The command's `flags` is built with the same.
function(_cuda_printf_safe_printf_constants)
  set(first_header cuda_printf_safe/before_cuda.hpp PARENT_SCOPE)
  set(second_header cuda_printf_safe/lossless_printf.hpp PARENT_SCOPE)
  set(register_cap --device-function-maxrregcount=24 PARENT_SCOPE)
endfunction()

function(_cuda_printf_safe_check_printf_setting value)
  if(NOT value MATCHES "^(lossless|builtin)$")
    message(FATAL_ERROR "CudaPrintfSafe_PRINTF is \"${value}\". Set it to lossless or builtin.")
  endif()
endfunction()

# Sets <out_var> to the value of <variable> at the end of the directory of <target>.
function(_cuda_printf_safe_variable_for target variable out_var)
  get_property(directory TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(value DIRECTORY "${directory}" DEFINITION ${variable})
  set(${out_var} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out_var> to the compile options of <target> and of what it links, under any condition.
function(_cuda_printf_safe_options_of target out_var)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  get_property(flags TARGET ${target} PROPERTY COMPILE_FLAGS)
  get_property(items TARGET ${target} PROPERTY LINK_LIBRARIES)
  string(REGEX MATCHALL "([A-Za-z0-9_.+-]+|::)+" words "${items}")
  foreach(word IN LISTS words)
    if(TARGET "${word}")
      get_property(passed TARGET "${word}" PROPERTY INTERFACE_COMPILE_OPTIONS)
      list(APPEND options ${passed})
    endif()
  endforeach()
  set(${out_var} "${options} ${flags}" PARENT_SCOPE)
endfunction()

# Sets <out_var> to whether <target> may be compiled with a flag that matches <pattern>.
function(_cuda_printf_safe_has_flag target pattern out_var)
  get_property(directory TARGET ${target} PROPERTY SOURCE_DIR)
  _cuda_printf_safe_get_flags("${directory}" flags)
  _cuda_printf_safe_options_of(${target} options)
  string(APPEND flags " ${options}")
  string(REGEX REPLACE "[ ;:>=]+" " " flags "${flags} ")
  set(${out_var} FALSE PARENT_SCOPE)
  if(flags MATCHES " --?(${pattern}) ")
    set(${out_var} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets <out_var> to whether the CUDA sources of <target> need a device link.
function(_cuda_printf_safe_is_separable target out_var)
  get_property(separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  if(NOT separable)
    set(flags "(rdc|relocatable-device-code) true|dc|device-c|fgpu-rdc")
    _cuda_printf_safe_has_flag(${target} "${flags}" separable)
  endif()
  set(${out_var} ${separable} PARENT_SCOPE)
endfunction()

# Sets <out_var> to whether the CUDA sources of <target>, which is injected, get lossless printf.
function(_cuda_printf_safe_wants_lossless target out_var)
  set(${out_var} FALSE PARENT_SCOPE)
  _cuda_printf_safe_variable_for(${target} CudaPrintfSafe_PRINTF choice)
  _cuda_printf_safe_check_printf_setting("${choice}")
  foreach(
    name
    LOADED
    ID
    VERSION
    TOOLKIT_VERSION
    TOOLKIT_ROOT
  )
    _cuda_printf_safe_variable_for(${target} CMAKE_CUDA_COMPILER_${name} CMAKE_CUDA_COMPILER_${name})
  endforeach()
  # Code that the program loads by itself is never bound to the ring.
  _cuda_printf_safe_has_flag(${target} "ptx|cubin|fatbin|optix-ir|ltoir" only_device_code)
  if(choice STREQUAL "builtin" OR only_device_code OR NOT CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()
  set(toolkit "${CMAKE_CUDA_COMPILER_VERSION}")
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    _cuda_printf_safe_get_toolkit_version(toolkit)
  endif()
  if(toolkit VERSION_LESS 12)
    _cuda_printf_safe_say_once(STATUS "using CUDA's own printf, because lossless needs CUDA 12")
  else()
    set(${out_var} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Adds to <target> the one file that defines vprintf for its separable code, with its <options>.
function(_cuda_printf_safe_add_vprintf_source target options)
  set(source "${CMAKE_BINARY_DIR}/CMakeFiles/CudaPrintfSafe/vprintf/${target}_vprintf.cu")
  string(MD5 id "${source}")
  file(
    CONFIGURE
    OUTPUT "${source}"
    CONTENT
      [[
// The compiler names a module after its first external function, or else at random.
__attribute__((visibility("hidden"))) void cuda_printf_safe_module_@id@();
void cuda_printf_safe_module_@id@() {}

// Under Clang, the copies in one device link would otherwise share a name.
#define cuda_printf_safe_binding cuda_printf_safe_binding_@id@
#include <cuda_printf_safe/detail/define_vprintf.hpp>
]]
    @ONLY
  )
  set_source_files_properties(
    "${source}"
    TARGET_DIRECTORY ${target}
    PROPERTIES COMPILE_OPTIONS "${options}" SKIP_UNITY_BUILD_INCLUSION ON
  )
  set_property(TARGET ${target} APPEND PROPERTY SOURCES "${source}")
endfunction()

# Callers then compile just as for CUDA's own, and so count on a function of at most 24 registers.
function(_cuda_printf_safe_add_vprintf_sources targets ptxas_flag)
  _cuda_printf_safe_printf_constants()
  # -maxrregcount would clash with the user's own, and under device LTO would cap every kernel.
  set(options ${ptxas_flag} ${register_cap})
  list(APPEND options ${ptxas_flag} --disable-warnings) # where ptxas only checks, it warns of the cap
  list(GET targets 0 first)
  _cuda_printf_safe_has_flag(${first} "maxrregcount (1[0-9]|2[0-3])" has_lower_cap)
  if(has_lower_cap)
    set(options "")
  endif()
  foreach(target IN LISTS targets)
    _cuda_printf_safe_add_vprintf_source(${target} "${options}")
  endforeach()
  set_property(
    TARGET ${targets}
    APPEND
    PROPERTY COMPILE_DEFINITIONS "$<$<COMPILE_LANGUAGE:CUDA>:CUDA_PRINTF_SAFE_LINKS_VPRINTF>"
  )
endfunction()

# Lets the sources of <targets> find our headers. It is an option, because the stub of Clang's
# device link gets no include directories.
function(_cuda_printf_safe_offer_headers targets)
  _cuda_printf_safe_layout()
  set(option "$<$<COMPILE_LANGUAGE:CUDA,CXX>:-I${source_dir}/include>")
  set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS "${option}")
endfunction()

# Gives the CUDA sources of <targets>, which are alike and have <traits>, the forced headers. None
# of the properties used is exported.
function(_cuda_printf_safe_inject_printf targets traits)
  _cuda_printf_safe_printf_constants()
  list(GET targets 0 first)
  _cuda_printf_safe_variable_for(${first} CMAKE_CUDA_COMPILER_ID compiler)
  if(compiler STREQUAL "Clang")
    set(options "") # it tells a host function from a device function of the same name
    set(ptxas_flag -Xcuda-ptxas)
  else()
    set(options "-Xcompiler=-include,${first_header}")
    set(ptxas_flag -Xptxas)
  endif()
  # SHELL: keeps the pair from being de-duplicated against the user's own -include.
  list(APPEND options "SHELL:-include ${second_header}")
  list(TRANSFORM options REPLACE ".+" "$<$<COMPILE_LANGUAGE:CUDA>:\\0>")
  set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS ${options})

  # A target whose CUDA sources are all under a condition must not gain one that is not.
  _cuda_printf_safe_is_separable(${first} separable)
  if(separable AND "compiles_surely" IN_LIST traits)
    _cuda_printf_safe_add_vprintf_sources("${targets}" ${ptxas_flag})
  endif()
endfunction()
