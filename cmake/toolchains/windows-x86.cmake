# apt-get install g++-mingw-w64-i686-posix libz-mingw-w64-dev
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86)
set(triple i686-w64-mingw32)
set(variant -posix)
include(${CMAKE_CURRENT_LIST_DIR}/gcc.cmake)
