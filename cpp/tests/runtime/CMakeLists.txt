add_library(runtime_programs STATIC programs.cpp scenario.cpp)
target_link_libraries(runtime_programs PUBLIC test_support)
target_compile_definitions(
  runtime_programs
  PRIVATE PROGRAMS_DIR="${CMAKE_CURRENT_BINARY_DIR}/built"
)

# The fixtures that build the scenarios, one for each back end.
add_executable(build_programs build_programs.cpp)
target_link_libraries(build_programs PRIVATE runtime_programs GTest::gtest_main)
foreach(back_end IN ITEMS OnStandIn OnGpu)
  add_test(NAME Programs.Build${back_end} COMMAND build_programs --gtest_filter=*${back_end})
  set_tests_properties(
    Programs.Build${back_end}
    PROPERTIES
      FIXTURES_SETUP programs${back_end}
      FIXTURES_REQUIRED staged
      SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
      TIMEOUT 900
  )
endforeach()

cuda_printf_safe_add_suite(
  runtime_tests
  SOURCES
    contexts_test.cpp
    cuprintf_test.cpp
    documented_test.cpp
    entry_points_test.cpp
    exit_test.cpp
    fault_test.cpp
    libraries_test.cpp
    machine_test.cpp
    output_test.cpp
    refused_launch_test.cpp
    settings_test.cpp
    shaping_test.cpp
    unchanged_test.cpp
  LIBRARIES runtime_programs
  FIXTURE programsOnStandIn
  GPU_FIXTURE programsOnGpu
)

cuda_printf_safe_add_suite(linking_tests SOURCES linking_test.cpp FIXTURE staged)

cuda_printf_safe_add_suite(
  driver_constants_tests
  SOURCES driver_constants_test.cpp
  LIBRARIES cuda_printf_safe_options CUDA::toolkit
)

# The tests above once more, on the same programs linked with a sanitized runtime.
set(wrap_flags "")
foreach(wrappers IN ITEMS driver_calls.cpp cudart_calls.cpp)
  _cuda_printf_safe_link_flag("${PROJECT_SOURCE_DIR}/cpp/wrap/${wrappers}" flag)
  list(APPEND wrap_flags "${flag}")
endforeach()
function(add_sanitized_scenarios name sanitizers runtime compat)
  add_test(
    NAME Scenarios.Under${name}
    COMMAND
      "${CMAKE_CURRENT_SOURCE_DIR}/under_sanitizer.sh" "$<TARGET_FILE:runtime_tests>"
      "${CMAKE_CURRENT_BINARY_DIR}/built/stand_in" "${CMAKE_CURRENT_BINARY_DIR}/built/${name}"
      "${CMAKE_CXX_COMPILER}" -fsanitize=${sanitizers} ${wrap_flags} "$<TARGET_FILE:${runtime}>"
      "$<TARGET_FILE:${compat}>" "$<TARGET_FILE:stand_in_cudart>" "$<TARGET_FILE:stand_in_driver>"
  )
  set_tests_properties(
    Scenarios.Under${name}
    PROPERTIES FIXTURES_REQUIRED programsOnStandIn TIMEOUT 300
  )
endfunction()
add_sanitized_scenarios(AddressSanitizer address,undefined sanitized_runtime sanitized_compat)
add_sanitized_scenarios(ThreadSanitizer thread race_checked_runtime cuda_printf_safe_compat)
