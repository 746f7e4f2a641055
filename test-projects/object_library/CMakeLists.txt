# Each way in which the objects of an object library reach a program.
cmake_minimum_required(VERSION 3.22)
project(object_library LANGUAGES CXX CUDA)
find_package(CudaPrintfSafe REQUIRED)

add_library(objects OBJECT ../greeting/greet.cu)

add_executable(links_objects ../greeting/main.cpp)
target_link_libraries(links_objects PRIVATE objects)

add_executable(lists_objects ../greeting/main.cpp $<TARGET_OBJECTS:objects>)

add_library(objects_as_sources INTERFACE)
target_sources(objects_as_sources INTERFACE $<TARGET_OBJECTS:objects>)
add_executable(inherits_objects_as_sources ../greeting/main.cpp)
target_link_libraries(inherits_objects_as_sources PRIVATE objects_as_sources)

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
  add_library(objects_as_direct INTERFACE)
  set_property(TARGET objects_as_direct PROPERTY INTERFACE_LINK_LIBRARIES_DIRECT objects)
  add_executable(inherits_objects_directly ../greeting/main.cpp)
  target_link_libraries(inherits_objects_directly PRIVATE objects_as_direct)
endif()

# Objects that are link items do not bring cudart.
find_package(CUDAToolkit REQUIRED)
add_library(objects_as_items INTERFACE)
target_link_libraries(
  objects_as_items
  INTERFACE objects $<TARGET_OBJECTS:objects> CUDA::cudart_static
)
add_executable(inherits_objects_as_items ../greeting/main.cpp)
target_link_libraries(inherits_objects_as_items PRIVATE objects_as_items)

add_executable(
  omits_objects
  ../cuda_under_condition/main.cpp
  $<$<CONFIG:Gpu>:$<TARGET_OBJECTS:objects>>
)

# Any library has objects. Tests take them to reach what a shared one hides.
add_library(lends_objects SHARED ../greeting/greet.cu)
add_library(Objects::lender ALIAS lends_objects)
add_executable(borrows_objects ../greeting/main.cpp $<TARGET_OBJECTS:Objects::lender>)

# The objects, and cudart with them, stop at the first library.
set_target_properties(objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(holds_objects SHARED)
target_link_libraries(holds_objects PUBLIC objects)
add_library(beyond_objects SHARED ../shared_library/forward.cpp)
target_link_libraries(beyond_objects PUBLIC holds_objects)
add_executable(far_from_objects ../greeting/main.cpp)
target_link_libraries(far_from_objects PRIVATE beyond_objects)

# What an object library links does not come with its objects.
add_library(wants_headers OBJECT ../greeting/main.cpp)
target_link_libraries(wants_headers PRIVATE CUDA::cudart)
add_executable(lacks_cudart $<TARGET_OBJECTS:wants_headers>)
target_link_libraries(lacks_cudart PRIVATE lends_objects)

# The project's own deferred calls are scheduled after the package's.
add_executable(links_objects_late ../greeting/main.cpp)
cmake_language(
  DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
  CALL target_link_libraries
  links_objects_late
  PRIVATE
  objects
)
