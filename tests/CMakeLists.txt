# A few executables, each of which is one test to ctest.
find_package(GTest QUIET)
ferrule_require(GTest_FOUND GoogleTest libgtest-dev gtest)

function(ferrule_set_test_options target)
  ferrule_set_options(${target})
  # Tests compile several times faster than at -O3, and spend their time in the library.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${FERRULE_SANITIZE}>:FERRULE_SANITIZED>)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
ferrule_set_test_options(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC GTest::gtest_main)
target_precompile_headers(test_support PRIVATE
  <gtest/gtest.h> <cmath> <functional> <ferrule/ferrule.hpp>)

# ferrule_add_test(NAME LIBRARY GLOB...) makes bin/test-NAME.
function(ferrule_add_test name library)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(test-${name} ${sources})
  ferrule_set_test_options(test-${name})
  # The precompiled header fits only the flags that it was made with, which include -fPIC.
  set_target_properties(test-${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(test-${name} PRIVATE -fPIC)
  target_link_libraries(test-${name} PRIVATE test_support ${library})
  target_precompile_headers(test-${name} REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

ferrule_add_test(ops ferrule ops/*.cpp ops/cases/*.cpp)
