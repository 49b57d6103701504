# Zig's Clang, which has macOS's headers but none of its frameworks. It needs `zig` on PATH (conda
# install -c conda-forge zig) and LLVM's tools (apt-get install llvm-16).
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 22.4)
set(CMAKE_C_COMPILER zig cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos.13.3)
set(CMAKE_CXX_COMPILER zig c++ -target ${CMAKE_SYSTEM_PROCESSOR}-macos.13.3)
find_program(CMAKE_AR llvm-ar-16 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-16 REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-16 REQUIRED)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/zig-rpaths.cmake)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR})  # It has no libraries, and hides the host's.
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
