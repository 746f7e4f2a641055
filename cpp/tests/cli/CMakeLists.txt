find_package(nlohmann_json REQUIRED)

cuda_printf_safe_add_suite(
  cli_tests
  SOURCES check_test.cpp doctor_test.cpp flags_test.cpp install_test.cpp loaded_module_test.cpp supervise_test.cpp
  LIBRARIES configure_support runtime_programs nlohmann_json::nlohmann_json
  FIXTURE staged
)
target_include_directories(cli_tests PRIVATE ../..)
add_dependencies(cli_tests stand_in_cupti)
