# Uses the libraries of exported_library, with neither CudaPrintfSafe nor the CUDA language.
cmake_minimum_required(VERSION 3.22)
project(exported_library_consumer LANGUAGES CXX)
find_package(Greeting REQUIRED)

foreach(kind IN ITEMS static shared)
  add_executable(consumes_${kind} ../greeting/main.cpp)
  target_link_libraries(consumes_${kind} PRIVATE Greeting::exported_${kind})
endforeach()

# Its only use of cudart is a call that the library's link options wrap.
add_executable(consumes_nothing synchronize.cpp)
target_link_libraries(consumes_nothing PRIVATE Greeting::exported_static)

# As find_library or pkg-config would give it: without its link options.
add_executable(consumes_file ../greeting/main.cpp)
target_link_libraries(
  consumes_file
  PRIVATE $<TARGET_FILE:Greeting::exported_static> CUDA::cudart_static
)
