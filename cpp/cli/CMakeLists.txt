file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cuda-printf-safe ${sources} ../base/places.cpp)
target_link_libraries(
  cuda-printf-safe
  PRIVATE cuda_printf_safe_probe CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json
)
add_dependencies(cuda-printf-safe cuda_printf_safe_inject)

_cuda_printf_safe_wrap_options(
  wrap_options
  "${CMAKE_CURRENT_SOURCE_DIR}/../wrap/driver_calls.cpp"
  "${CMAKE_CURRENT_SOURCE_DIR}/../wrap/cudart_calls.cpp"
)
list(JOIN wrap_options "," wrap_options)
set_property(SOURCE flags.cpp PROPERTY COMPILE_DEFINITIONS "WRAP_OPTIONS=\"${wrap_options}\"")

cmake_path(
  ABSOLUTE_PATH package_dir
  BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
  OUTPUT_VARIABLE package
)
cmake_path(RELATIVE_PATH package BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
_cuda_printf_safe_printf_constants()
target_compile_definitions(
  cuda-printf-safe
  PRIVATE
    "FIRST_HEADER=\"${first_header}\""
    "SECOND_HEADER=\"${second_header}\""
    "REGISTER_CAP=\"${register_cap}\""
    "PACKAGE_FROM_PROGRAM=\"${package}\""
    "INJECTION_LIBRARY=\"$<TARGET_FILE_NAME:cuda_printf_safe_inject>\""
    "VERSION=\"${PROJECT_VERSION}\""
)

install(TARGETS cuda-printf-safe RUNTIME)
install(FILES cuda-printf-safe.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
