add_executable(${name} ../../one_line/hello.cu)
