include_guard(GLOBAL)

# Sets <out_var> to the one linker flag that goes with <parts>.
function(_cuda_printf_safe_flag_of_parts parts out_var)
  # A shared library may offer wrappers too, but they call its own cudart: -u names what only our
  # objects have. The wrappers refer to cudart weakly, which alone takes nothing from the static one.
  set(item -Wl,-u,cuda_printf_safe_guard)
  if("cudart" IN_LIST parts)
    string(APPEND item ,-u,cuda_printf_safe_runtime_must_be_linked,-u,cudaDriverGetVersion)
  endif()
  if("anchor" IN_LIST parts)
    string(APPEND item ,-u,cuda_printf_safe_anchor)
  endif()
  foreach(part IN LISTS parts)
    get_property(flag TARGET _cuda_printf_safe_${part} PROPERTY CUDA_PRINTF_SAFE_LINK_FLAG)
    string(REGEX REPLACE "^-Wl" "" flag "${flag}")
    string(APPEND item "${flag}")
  endforeach()
  set(${out_var} "${item}" PARENT_SCOPE)
endfunction()

# Adds the runtime to <targets>, which have <type> and <traits>. It goes through properties, which
# work with both signatures of target_link_libraries and put no target of ours into an export.
function(_cuda_printf_safe_link_runtime targets type traits)
  if(type STREQUAL "OBJECT_LIBRARY")
    return() # the target that takes its objects gets the runtime
  endif()
  set(parts core)
  if("cudart" IN_LIST traits)
    list(APPEND parts cudart)
  endif()
  # Without cudart the anchor does no harm to a program, but those who link a library would need it.
  # Nor may cudart be only a shared library's dependency: GNU ld would ask for it to be named.
  set(anchor_trait cudart_surely)
  if(type STREQUAL "EXECUTABLE" AND NOT "cuda_shared" IN_LIST traits)
    set(anchor_trait cudart)
  elseif(type STREQUAL "STATIC_LIBRARY")
    set(anchor_trait cudart_named) # only a link item is sure to reach its consumers
  endif()
  if(anchor_trait IN_LIST traits)
    list(APPEND parts anchor)
  endif()
  if(type MATCHES "SHARED|MODULE")
    list(APPEND parts hide)
  endif()
  list(
    TRANSFORM parts
    REPLACE ".+" "$<TARGET_OBJECTS:_cuda_printf_safe_\\0>"
    OUTPUT_VARIABLE objects
  )
  set_property(TARGET ${targets} APPEND PROPERTY SOURCES ${objects})

  _cuda_printf_safe_flag_of_parts("${parts}" flag)
  set(libraries -ldl,-lpthread)
  if(type STREQUAL "STATIC_LIBRARY")
    # A link item rather than a link option, which an old policy drops from private dependencies.
    # install(PACKAGE_INFO) would refuse a generator expression here.
    set_property(TARGET ${targets} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${flag},${libraries})
    return()
  endif()
  # The flag is long, and CMake parses a link item or option many times, but this property never.
  set_property(TARGET ${targets} APPEND_STRING PROPERTY LINK_FLAGS " ${flag}")
  set(items -Wl,${libraries})
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if("C" IN_LIST languages OR "Fortran" IN_LIST languages)
    list(APPEND items "$<$<LINK_LANGUAGE:C,Fortran>:-lstdc++>")
  endif()
  set_property(TARGET ${targets} APPEND PROPERTY LINK_LIBRARIES ${items})
endfunction()
