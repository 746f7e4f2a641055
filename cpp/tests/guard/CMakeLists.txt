cuda_printf_safe_add_suite(
  guard_tests
  SOURCES fatbin_test.cpp filter_test.cpp sites_test.cpp
  LIBRARIES sanitized_runtime
)
