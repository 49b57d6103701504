# Each dependency comes from the system; otherwise configuring stops and names the package.
function(ferrule_require found name debian conda)
  if(NOT ${found})
    message(FATAL_ERROR
      "Ferrule needs ${name}. Install it with one of\n"
      "    apt-get install ${debian}\n"
      "    conda install -c conda-forge ${conda}\n"
      "or with Homebrew, or add the prefix that has it to CMAKE_PREFIX_PATH.")
  endif()
endfunction()

find_package(Threads REQUIRED)

# ferrule_find_headers(OUT FILE [SUFFIX]...): the folder from which FILE, as in hwy/highway.h, is
# included. Such libraries have no binaries, so a cross build takes the host's. It sees them through
# a link, since the host's C library may be in the same folder.
function(ferrule_find_headers out file)
  find_path(${out} ${file} PATH_SUFFIXES ${ARGN})
  if(NOT CMAKE_CROSSCOMPILING OR ${out})
    return()
  endif()
  find_path(of_host ${file} PATHS /usr/include PATH_SUFFIXES ${ARGN} NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(of_host)
    string(REGEX REPLACE "/.*" "" folder ${file})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
    file(CREATE_LINK ${of_host}/${folder} ${PROJECT_BINARY_DIR}/headers/${folder} SYMBOLIC)
    set(${out} ${PROJECT_BINARY_DIR}/headers PARENT_SCOPE)
  endif()
endfunction()

# Only the headers are used, so that the library depends on no libhwy.
ferrule_find_headers(FERRULE_HIGHWAY_INCLUDE_DIR hwy/highway.h)
ferrule_require(FERRULE_HIGHWAY_INCLUDE_DIR "the headers of Highway 1.0.3 or later" libhwy-dev libhwy)

# zlib is linked statically where its archive can go into a shared library, for the same reason.
find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND AND CMAKE_CROSSCOMPILING)
  message(STATUS "No .gz files: zlib was not found for the target")
  set(FERRULE_ZLIB "")
  return()
endif()
ferrule_require(ZLIB_FOUND zlib zlib1g-dev zlib)
list(GET ZLIB_LIBRARIES -1 zlib_archive)
cmake_path(REPLACE_FILENAME zlib_archive libz.a)
set(FERRULE_ZLIB ZLIB::ZLIB)
if(EXISTS "${zlib_archive}" AND (CMAKE_SYSTEM_NAME STREQUAL Linux OR MINGW))
  include(CheckCXXSourceCompiles)
  block()
    set(CMAKE_REQUIRED_FLAGS -fPIC)
    set(CMAKE_REQUIRED_INCLUDES ${ZLIB_INCLUDE_DIRS})
    set(CMAKE_REQUIRED_LINK_OPTIONS -shared LINKER:--exclude-libs,ALL)
    set(CMAKE_REQUIRED_LIBRARIES ${zlib_archive})
    check_cxx_source_compiles("#include <zlib.h>
      int main() { return inflate(nullptr, 0) + deflate(nullptr, 0) + gzclose(gzopen(0, 0)); }"
      FERRULE_ZLIB_ARCHIVE_LINKS)
  endblock()
  if(FERRULE_ZLIB_ARCHIVE_LINKS)
    set(FERRULE_ZLIB ${zlib_archive})
  endif()
endif()
