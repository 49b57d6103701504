# A few executables, each of which is one test to ctest.
find_package(GTest QUIET)
set(FERRULE_GOOGLETEST_SOURCES /usr/src/googletest CACHE PATH "For a target that has no GoogleTest")
set(gtest ${FERRULE_GOOGLETEST_SOURCES}/googletest)
if(NOT GTest_FOUND AND EXISTS ${gtest})  # As in a cross build.
  add_library(gtest_main STATIC ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
  target_include_directories(gtest_main SYSTEM PUBLIC ${gtest}/include PRIVATE ${gtest})
  target_compile_features(gtest_main PRIVATE cxx_std_20)
  target_compile_options(gtest_main PRIVATE -O0)
  add_library(GTest::gtest_main ALIAS gtest_main)
else()
  ferrule_require(GTest_FOUND GoogleTest libgtest-dev gtest)
endif()

function(ferrule_set_test_options target)
  ferrule_set_options(${target})
  # Tests compile several times faster than at -O3, and spend their time in the library.
  if(NOT MSVC)
    # The precompiled header fits only the flags that it was made with.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1> $<$<BOOL:${UNIX}>:-fPIC>)
  endif()
  target_compile_definitions(${target} PRIVATE FERRULE_HAS_ZLIB=$<BOOL:${FERRULE_ZLIB}>)
  if(FERRULE_SANITIZE)
    target_compile_definitions(${target} PRIVATE FERRULE_SANITIZED)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
ferrule_set_test_options(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC GTest::gtest_main)
target_precompile_headers(test_support PRIVATE
  <gtest/gtest.h> <cmath> <functional> <ferrule/ferrule.hpp>)

set(filter *)
if(FERRULE_SANITIZE MATCHES thread)
  set(filter Threads.*:Fork.*:Native.*:Interrupts.*)
endif()

# ferrule_add_test(NAME LIBRARY GLOB...) makes bin/test-NAME.
function(ferrule_add_test name library)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(test-${name} ${sources})
  ferrule_set_test_options(test-${name})
  target_link_libraries(test-${name} PRIVATE test_support ${library})
  target_precompile_headers(test-${name} REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND test-${name} --gtest_filter=${filter})
endfunction()

ferrule_add_test(ops ferrule ops/*.cpp ops/cases/*.cpp)
ferrule_add_test(accuracy ferrule accuracy/*.cpp)
ferrule_add_test(api ferrule api/*.cpp)
set_property(SOURCE api/settings.cpp PROPERTY COMPILE_DEFINITIONS
  FERRULE_DEFAULT_BACKENDS="${FERRULE_DEFAULT_BACKENDS}")
set_property(SOURCE api/host.cpp PROPERTY COMPILE_DEFINITIONS
  FERRULE_ON_OPENMP=$<STREQUAL:${FERRULE_SPARSE_LIB},OMP>)
ferrule_add_test(core ferrule_objects core/*.cpp)
if(TARGET example-language AND NOT FERRULE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME example-language COMMAND example-language)
  set_tests_properties(example-language PROPERTIES
    PASS_REGULAR_EXPRESSION "A ferrule is a ring of metal that keeps a handle from splitting")
endif()
if(NOT FERRULE_SANITIZE MATCHES thread)
  foreach(backend mkl eigen onednn blas)
    add_test(NAME ops-${backend} COMMAND test-ops --gtest_brief=1
             --gtest_filter=Suite.*:Native.*:Programs.*:*/${backend})
    set(tests ops-${backend})
    if(backend MATCHES "mkl|eigen")
      add_test(NAME solve-${backend} COMMAND test-ops --gtest_brief=1 --gtest_filter=Solve.*)
      list(APPEND tests solve-${backend})
    endif()
    # OpenMP threads that spin make two tests at once ten times as slow.
    set_tests_properties(${tests} PROPERTIES
      ENVIRONMENT "FERRULE_TEST_BACKEND=${backend};OMP_WAIT_POLICY=passive" SKIP_RETURN_CODE 77)
    # Up to GCC 13 the leak check guesses the size of a loaded library's thread-local block from its
    # address, and crashes on a wrong guess.
    set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT
                 ASAN_OPTIONS=intercept_tls_get_addr=0)
  endforeach()
  # PARDISO's analysis leaks. Only the slow unwinder tells that from a handle that we did not free.
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/mkl-leaks.txt "leak:mkl_pds_lnnt_pardiso\n")
  if(TEST solve-mkl)
    set_property(TEST solve-mkl APPEND PROPERTY ENVIRONMENT
      "LSAN_OPTIONS=fast_unwind_on_malloc=0:suppressions='${CMAKE_CURRENT_BINARY_DIR}/mkl-leaks.txt'")
  endif()
endif()
if(FERRULE_ONE_ISA)  # In two halves, for two cores.
  add_test(NAME ops-rest COMMAND test-ops --gtest_filter=${filter})
  set(environment GTEST_TOTAL_SHARDS=2 $<$<BOOL:${FERRULE_TARGETS_X86}>:FERRULE_TEST_ISA=avx2>)
  set_tests_properties(ops PROPERTIES ENVIRONMENT "GTEST_SHARD_INDEX=0;${environment}")
  set_tests_properties(ops-rest PROPERTIES ENVIRONMENT "GTEST_SHARD_INDEX=1;${environment}")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT FERRULE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(gpu)
endif()

if(TARGET Ferrule::mpi)
  add_subdirectory(mpi)
endif()

enable_language(C)
add_executable(test-c-abi api/c_abi.c)
ferrule_set_test_options(test-c-abi)
set_target_properties(test-c-abi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(test-c-abi PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wpedantic>)
target_link_libraries(test-c-abi PRIVATE ferrule)
add_test(NAME c-abi COMMAND test-c-abi)

if(UNIX)
  add_executable(test-unloading api/unloading.c)
  ferrule_set_test_options(test-unloading)
  target_include_directories(test-unloading PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(test-unloading PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  add_test(NAME unloading COMMAND test-unloading $<TARGET_FILE:ferrule>)
  set_tests_properties(unloading PROPERTIES ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
endif()

# A sanitized library needs the sanitizer's runtime, as does any program that uses it.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT FERRULE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.sh
           $<TARGET_FILE:ferrule> ${PROJECT_SOURCE_DIR}/include/ferrule/ferrule.h
           ${FERRULE_SPARSE_LIB})
  set(libraries ops_jni dnnlops_jni sparseops_jni gpuops_jni)
  set(classes External Dnnl SparseOps Gpu)
  set(counts 13 19 7 39)
  foreach(library class count IN ZIP_LISTS libraries classes counts)
    if(TARGET ${library})
      add_test(NAME exports-${library} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api/jni_exports.sh
               $<TARGET_FILE:${library}> Java_org_diffkt_external_${class}_ ${count})
    endif()
  endforeach()
endif()
