# CMake asks the host whether macOS has rpaths, after it has read the toolchain.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
