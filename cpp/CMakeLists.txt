include(../cmake/detail/inject_printf.cmake)
include(../cmake/detail/runtime_objects.cmake)
include(../cmake/detail/static_on_windows.cmake)

add_library(cuda_printf_safe_options INTERFACE)
target_compile_features(cuda_printf_safe_options INTERFACE cxx_std_17)
target_include_directories(cuda_printf_safe_options INTERFACE . include)
target_link_libraries(cuda_printf_safe_options INTERFACE ${CMAKE_DL_LIBS})
if(NOT MSVC)
  add_compile_options(
    -Wall
    -Wextra
    -Wpedantic
    -Wshadow
    -Wconversion
  )
endif()

file(GLOB compat_sources CONFIGURE_DEPENDS compat/*.cpp)
add_library(cuda_printf_safe_compat STATIC ${compat_sources})
target_link_libraries(cuda_printf_safe_compat PUBLIC cuda_printf_safe_options)

file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.cpp driver/*.cpp)
list(FILTER probe_sources EXCLUDE REGEX "/probe/main\\.cpp$")
add_library(cuda_printf_safe_probe STATIC ${probe_sources})
target_link_libraries(cuda_printf_safe_probe PUBLIC cuda_printf_safe_compat)

add_executable(cuda-printf-safe-helper probe/main.cpp)
target_link_libraries(cuda-printf-safe-helper PRIVATE cuda_printf_safe_probe)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# The objects that ship, made just as a user's build makes them from source.
set(runtime_dir "${CMAKE_CURRENT_BINARY_DIR}/runtime")
_cuda_printf_safe_target_compiler("${CMAKE_CURRENT_SOURCE_DIR}" compiler)
_cuda_printf_safe_compile_runtime(
  cuda_printf_safe_runtime_objects
  "${CMAKE_CURRENT_SOURCE_DIR}"
  "${runtime_dir}"
  "${CMAKE_OBJCOPY}"
  ${compiler}
)
# A project with the same compiler need not try whether they link.
_cuda_printf_safe_compiler_digest("${compiler}" digest)
set(digest_file "${runtime_dir}/compiler.md5")
file(WRITE "${digest_file}" "${digest}")
set(CUDA_PRINTF_SAFE_RUNTIME_FILES ${objects} "${digest_file}" PARENT_SCOPE)

# All that is installed, for a build that wants no tests.
add_custom_target(cuda_printf_safe_package)
add_dependencies(cuda_printf_safe_package cuda-printf-safe-helper cuda_printf_safe_runtime_objects)

set(missing "")
foreach(library IN ITEMS CLI11 fmt nlohmann_json)
  find_package(${library} QUIET)
  if(NOT ${library}_FOUND)
    list(APPEND missing ${library})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  message(
    STATUS
    "Not building the cuda-printf-safe command: it needs ${missing} "
    "(on Debian: apt install libcli11-dev libfmt-dev nlohmann-json3-dev)"
  )
else()
  add_subdirectory(inject)
  add_subdirectory(cli)
  add_dependencies(cuda_printf_safe_package cuda-printf-safe)
endif()

# The same sources file by file, for clang-tidy and editors. The tests build their own.
if(BUILD_TESTING)
  _cuda_printf_safe_runtime_sources("${CMAKE_CURRENT_SOURCE_DIR}" core core_sources)
  _cuda_printf_safe_runtime_sources("${CMAKE_CURRENT_SOURCE_DIR}" cudart cudart_sources)
  list(FILTER core_sources EXCLUDE REGEX "/compat/[^/]+$")
  add_library(
    cuda_printf_safe_runtime_parts
    STATIC
    EXCLUDE_FROM_ALL
    ${core_sources}
    ${cudart_sources}
  )
  target_link_libraries(cuda_printf_safe_runtime_parts PUBLIC cuda_printf_safe_compat)
endif()
