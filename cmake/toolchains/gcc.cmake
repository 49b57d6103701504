# One of Debian's cross compilers, for `triple`.
set(CMAKE_C_COMPILER ${triple}-gcc${variant})
set(CMAKE_CXX_COMPILER ${triple}-g++${variant})
set(CMAKE_FIND_ROOT_PATH /usr/${triple})
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
