include_guard(GLOBAL)

# The runtime is three object files: `core`, and for links with cudart, `cudart` and `anchor`.
# runtime_hide.cmake adds a fourth, which has no code.
# Sets <out_var> to the sources of <part>, which lie below <source_dir>.
function(_cuda_printf_safe_runtime_sources source_dir part out_var)
  if(part STREQUAL "cudart")
    set(sources wrap/cudart_calls.cpp wrap/unwrapped_link.cpp)
  elseif(part STREQUAL "anchor")
    set(sources wrap/cudart_anchor.cpp)
  else()
    set(
      sources
      base/report.cpp
      base/run_log.cpp
      base/thread.cpp
      channel/link.cpp
      channel/reader.cpp
      channel/reader_waits.cpp
      channel/ring.cpp
      compat/code.cpp
      compat/fatbin.cpp
      compat/toolkits.cpp
      driver/driver.cpp
      driver/machine.cpp
      format/floating.cpp
      format/formatter.cpp
      format/libc.cpp
      format/plan.cpp
      format/plan_cache.cpp
      format/strings.cpp
      guard/blocking_calls.cpp
      guard/builtin_buffer.cpp
      guard/device_printf.cpp
      guard/diagnosis_fault.cpp
      guard/diagnosis_platform.cpp
      guard/diagnosis_shape.cpp
      guard/exit.cpp
      guard/failures.cpp
      guard/filter.cpp
      guard/guard.cpp
      guard/holding.cpp
      guard/images.cpp
      guard/launch_turn.cpp
      guard/launch_waits.cpp
      guard/launches.cpp
      guard/ledger.cpp
      guard/naming.cpp
      guard/observation.cpp
      guard/registry.cpp
      guard/settings.cpp
      guard/sites.cpp
      guard/teardown.cpp
      guard/wait.cpp
      output/destination.cpp
      output/json_lines.cpp
      output/layout.cpp
      output/page.cpp
      output/prefix.cpp
      output/queue.cpp
      output/sink.cpp
      output/tables.cpp
      output/thread_order.cpp
      wrap/driver_calls.cpp
    )
  endif()
  list(TRANSFORM sources PREPEND "${source_dir}/")
  set(${out_var} "${sources}" PARENT_SCOPE)
endfunction()
