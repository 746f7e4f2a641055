# Installs exported_library, and builds its consumer with this toolchain but without the package.
set(prefix "${CMAKE_BINARY_DIR}/installed")
set(consumer "${CMAKE_BINARY_DIR}/consumer")
set(config "$<IF:$<BOOL:$<CONFIG>>,$<CONFIG>,Debug>")

add_test(
  NAME install_exported_library
  COMMAND "${CMAKE_COMMAND}" --install . --config "$<CONFIG>" --prefix "${prefix}"
)
add_test(
  NAME build_consumer
  COMMAND
    "${CMAKE_CTEST_COMMAND}" --build-config ${config} --build-and-test
    "${test_projects}/exported_library_consumer" "${consumer}" --build-generator
    "${CMAKE_GENERATOR}" --build-makeprogram "${CMAKE_MAKE_PROGRAM}" --build-options
    "-DCMAKE_PREFIX_PATH=${prefix}" -DCMAKE_DISABLE_FIND_PACKAGE_CudaPrintfSafe=ON
    "-DCUDAToolkit_ROOT=${CUDAToolkit_BIN_DIR}/.." "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
    "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}"
    "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${consumer}"
    "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_$<UPPER_CASE:${config}>=${consumer}"
)
set_tests_properties(install_exported_library build_consumer PROPERTIES FIXTURES_SETUP consumer)
set_tests_properties(build_consumer PROPERTIES DEPENDS install_exported_library)

check_launch(consumes_static COMMAND "${consumer}/consumes_static" KERNELS_IN exported_static)
check_launch(
  consumes_shared
  COMMAND "${consumer}/consumes_shared"
  KERNELS_IN exported_shared
  KEEPS_STATUS
)
check_output(consumes_nothing COMMAND "${consumer}/consumes_nothing" HAS "cudart answered")
check_output(
  consumes_file
  COMMAND "${consumer}/consumes_file"
  HAS "^$"
  WARNS "^cuda-printf-safe: warning: .* without its linker flags.*fix: link its exported"
)
set_tests_properties(
  consumes_static
  consumes_static_on_gpu
  consumes_shared
  consumes_shared_on_gpu
  consumes_nothing
  consumes_file
  PROPERTIES FIXTURES_REQUIRED consumer
)
