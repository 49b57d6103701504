# The objects are a target of their own so that tests can reach what the library does not export.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  abi/*.cpp core/*.cpp generated/*.cpp io/*.cpp native/*.cpp ops/*.cpp)
add_library(ferrule_objects OBJECT ${sources})
ferrule_set_options(ferrule_objects)
target_include_directories(ferrule_objects PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_include_directories(ferrule_objects SYSTEM PRIVATE
  ${FERRULE_HIGHWAY_INCLUDE_DIR} ${ZLIB_INCLUDE_DIRS})
target_link_libraries(ferrule_objects PUBLIC Threads::Threads ${FERRULE_ZLIB})
target_compile_definitions(ferrule_objects PRIVATE
  FERRULE_BUILDING
  FERRULE_VERSION="${PROJECT_VERSION}"
  FERRULE_AVX512=$<BOOL:${FERRULE_AVX512}>)
# Reading these takes half of the time of most files.
target_precompile_headers(ferrule_objects PRIVATE
  <algorithm> <array> <cmath> <functional> <locale> <memory> <optional> <span> <sstream> <vector>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_precompile_headers(ferrule_objects PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/native/intrinsics.h)
endif()
if(FERRULE_SANITIZE MATCHES address)
  target_compile_definitions(ferrule_objects PRIVATE FERRULE_EXACT_ALLOCATIONS)
endif()

# Options are set by file, so that leaving a back end out recompiles nothing else.
target_sources(ferrule_objects PRIVATE backends/listings.cpp)
set_property(SOURCE backends/listings.cpp PROPERTY COMPILE_DEFINITIONS
  FERRULE_HAS_EIGEN=$<BOOL:${FERRULE_HAS_EIGEN}>)
if(FERRULE_HAS_EIGEN)
  file(GLOB sources CONFIGURE_DEPENDS backends/eigen/*.cpp)
  target_sources(ferrule_objects PRIVATE ${sources})
  get_target_property(eigen_headers Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM eigen_headers PREPEND -isystem)
  set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${eigen_headers})
endif()

add_library(ferrule SHARED)
add_library(Ferrule::ferrule ALIAS ferrule)
ferrule_set_options(ferrule)
target_link_libraries(ferrule PRIVATE ferrule_objects)
target_include_directories(ferrule INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(ferrule INTERFACE cxx_std_20)
if(NOT SKBUILD)  # A wheel cannot hold the links.
  set_target_properties(ferrule PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # now: a library loaded later cannot capture our symbols. nodelete: the pool's workers outlive a
  # dlclose.
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(ferrule PRIVATE
    LINKER:--version-script=${exports} LINKER:--exclude-libs,ALL LINKER:-z,now LINKER:-z,nodelete)
  set_target_properties(ferrule PROPERTIES LINK_DEPENDS ${exports})
endif()
