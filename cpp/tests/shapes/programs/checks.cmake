# Adds the shapes and their tests. A test runs the target of its name, unless it has a COMMAND.
cmake_path(SET test_projects NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../../../test-projects")

function(add_shape name)
  add_subdirectory("${test_projects}/${name}" ${name})
endfunction()

# Adds <test>, which runs expect.cmake on `arg_COMMAND` or <target> with the definitions that follow.
function(add_expectation test target)
  if(NOT arg_COMMAND)
    set(arg_COMMAND $<TARGET_FILE:${target}>)
  endif()
  add_test(
    NAME ${test}
    COMMAND
      "${CMAKE_COMMAND}" "-DPROGRAM=${arg_COMMAND}" ${ARGN} -P
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect.cmake"
  )
  set_tests_properties(${test} PROPERTIES TIMEOUT 60)
endfunction()

# check_output(<name> [COMMAND ...] HAS regex [LACKS regex] [WARNS regex])
function(check_output name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HAS;LACKS;WARNS" COMMAND)
  add_expectation(${name} ${name} -DSTATUS=0 "-DOUT=${arg_HAS}" "-DNOT_OUT=${arg_LACKS}" "-DERR=${arg_WARNS}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
endfunction()

# check_launch(<name> [COMMAND ...] [KERNELS_IN target] [KEEPS_STATUS])
# With no GPU visible the launch is diagnosed, and the status is 70 unless the program KEEPS_STATUS.
# On a GPU the text arrives that only lossless printf gets right.
function(check_launch name)
  cmake_parse_arguments(PARSE_ARGV 1 arg KEEPS_STATUS KERNELS_IN COMMAND)
  if(NOT arg_KERNELS_IN)
    set(arg_KERNELS_IN ${name})
  endif()
  set(status 70)
  if(arg_KEEPS_STATUS)
    set(status 0)
  endif()
  set(no_gpu "was not launched: .*(no NVIDIA driver|no GPU is visible|the toolkit's stub)")

  add_expectation(
    ${name} ${name} -DSTATUS=${status} "-DERR=^cuda-printf-safe: error: kernel .* ${no_gpu}"
    -DLOSSLESS=$<TARGET_FILE:${arg_KERNELS_IN}>
  )
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)

  add_expectation(${name}_on_gpu ${name} -DSTATUS=0 "-DOUT=1099511627776 greetings" "-DSKIP=${no_gpu}")
  set_tests_properties(${name}_on_gpu PROPERTIES LABELS gpu SKIP_REGULAR_EXPRESSION "^-- Skipped")
endfunction()

function(skip_check name reason)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped")
endfunction()
