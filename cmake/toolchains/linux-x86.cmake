# apt-get install g++-i686-linux-gnu qemu-user
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(triple i686-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-i386 -L /usr/${triple})
include(${CMAKE_CURRENT_LIST_DIR}/gcc.cmake)
