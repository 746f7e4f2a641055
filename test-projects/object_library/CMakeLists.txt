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
