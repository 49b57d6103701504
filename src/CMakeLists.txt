# The objects are a target of their own so that tests can reach what the library does not export.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  abi/*.cpp core/*.cpp generated/*.cpp io/*.cpp native/*.cpp ops/*.cpp program/*.cpp solvers/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/core/posix/[^/]*$")
else()
  list(FILTER sources EXCLUDE REGEX "/core/windows/[^/]*$")
endif()
if(FERRULE_ZLIB)
  list(FILTER sources EXCLUDE REGEX "/io/without_zlib.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/io/(input_file|gzip_writer).cpp$")
endif()
add_library(ferrule_objects OBJECT ${sources})
ferrule_set_options(ferrule_objects)
target_include_directories(ferrule_objects PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_include_directories(ferrule_objects SYSTEM PRIVATE
  ${FERRULE_HIGHWAY_INCLUDE_DIR} $<$<BOOL:${FERRULE_ZLIB}>:${ZLIB_INCLUDE_DIRS}>)
target_link_libraries(ferrule_objects PUBLIC Threads::Threads ${CMAKE_DL_LIBS} ${FERRULE_ZLIB})
target_compile_definitions(ferrule_objects PRIVATE
  FERRULE_BUILDING
  FERRULE_VERSION="${PROJECT_VERSION}"
  FERRULE_AVX512=$<BOOL:${FERRULE_AVX512}>)
# Reading these takes half of the time of most files.
target_precompile_headers(ferrule_objects PRIVATE
  <algorithm> <array> <cmath> <functional> <locale> <memory> <optional> <span> <sstream> <vector>)
target_precompile_headers(ferrule_objects PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/native/intrinsics.h)
if(NOT FERRULE_TARGETS_X86)  # GCC 12 crashes on SVE's types after a precompiled header.
  list(FILTER sources INCLUDE REGEX "/src/(native/|solvers/direct/kernels)")
  set_property(SOURCE ${sources} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endif()
if(FERRULE_SANITIZE MATCHES address)
  target_compile_definitions(ferrule_objects PRIVATE FERRULE_EXACT_ALLOCATIONS)
endif()

set_property(SOURCE core/settings.cpp PROPERTY COMPILE_DEFINITIONS
  FERRULE_DEFAULT_BACKENDS="${FERRULE_DEFAULT_BACKENDS}")
if(FERRULE_SPARSE_LIB STREQUAL OMP)  # By file, so that changing it recompiles nothing else.
  separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  list(TRANSFORM OpenMP_CXX_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE headers)
  set_property(SOURCE core/openmp.cpp PROPERTY COMPILE_OPTIONS ${flags} ${headers})
  set_property(SOURCE core/openmp.cpp PROPERTY COMPILE_DEFINITIONS FERRULE_ON_OPENMP)
  set_property(SOURCE core/openmp.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  target_link_libraries(ferrule_objects PUBLIC ${OpenMP_CXX_LIBRARIES})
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
ferrule_export_only(ferrule ferrule_)

if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  add_library(ferrule_static STATIC $<TARGET_OBJECTS:ferrule_objects>)
  add_library(Ferrule::ferrule_static ALIAS ferrule_static)
  target_include_directories(ferrule_static INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(ferrule_static INTERFACE cxx_std_20)
  if(NOT MSVC)  # There the name is the import library's.
    set_target_properties(ferrule_static PROPERTIES OUTPUT_NAME ferrule)
  endif()
  set(needs ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
  if(FERRULE_ZLIB MATCHES "libz.a$")  # Its members join ours.
    set(members ${CMAKE_CURRENT_BINARY_DIR}/zlib)
    file(MAKE_DIRECTORY ${members})
    execute_process(COMMAND ${CMAKE_AR} xo ${FERRULE_ZLIB} WORKING_DIRECTORY ${members}
                    COMMAND_ERROR_IS_FATAL ANY)
    file(GLOB members ${members}/*.o)
    target_sources(ferrule_static PRIVATE ${members})
  elseif(FERRULE_ZLIB)
    list(APPEND needs z)
  endif()
  if(FERRULE_SPARSE_LIB STREQUAL OMP)
    list(APPEND needs ${OpenMP_CXX_LIBRARIES})
  endif()
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})  # For a program in C.
  list(FILTER runtime INCLUDE REGEX "^(stdc[+][+]|c[+][+]|m)$")
  target_link_libraries(ferrule_static INTERFACE ${needs} ${runtime})
endif()

add_subdirectory(backends)

# Reference loops, tables, and the code that finds libraries or queues work on a device need no speed.
# The exceptions are what every small call passes through, and the loops that kernels share.
if(NOT MSVC AND NOT FERRULE_SANITIZE)
  file(GLOB_RECURSE cold generated/*.cpp ops/*.cpp
    backends/cuda/*.cpp backends/gpu/*.cpp backends/hip/*.cpp backends/opencl/*.cpp
    backends/doctor.cpp backends/library.cpp backends/search.cpp)
  list(FILTER cold EXCLUDE REGEX
    "/src/ops/(rules|.*/(batches|cross_entropy|csr|images|matmul|matrices|multinomial|pointwise|pooling_places|reduction|selections))[.]cpp$")
  set_property(SOURCE ${cold} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

# With the checks as calls these compile in 60% of the time, and the tests spend little in them.
if(FERRULE_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(GLOB_RECURSE sources abi/*.cpp backends/*.cpp io/*.cpp)
  set_property(SOURCE ${sources} APPEND PROPERTY
    COMPILE_OPTIONS --param=asan-instrumentation-with-call-threshold=0)
endif()
