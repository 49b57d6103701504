# The JNI libraries. Each holds all of Ferrule, since it is unpacked alone and under another name.
set(FERRULE_DIFFKT_DIR "" CACHE PATH "A DiffKt checkout, whose resources get its four libraries")

find_package(Java QUIET COMPONENTS Development)
if(Java_JAVAC_EXECUTABLE AND NOT JAVA_HOME)  # FindJNI does not look where the compiler is.
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(SET JAVA_HOME NORMALIZE ${javac}/../..)
endif()
if(CMAKE_CROSSCOMPILING AND UNIX AND JAVA_HOME)  # The headers are alike on all Unixes.
  find_path(JAVA_INCLUDE_PATH jni.h PATHS ${JAVA_HOME}/include NO_CMAKE_FIND_ROOT_PATH)
  find_path(JAVA_INCLUDE_PATH2 jni_md.h PATHS ${JAVA_HOME}/include/linux NO_CMAKE_FIND_ROOT_PATH)
endif()
find_package(JNI QUIET OPTIONAL_COMPONENTS JVM)
if(FERRULE_DIFFKT_DIR)
  ferrule_require(JNI_FOUND "a JDK for FERRULE_DIFFKT_DIR" default-jdk-headless openjdk)
  if(NOT IS_DIRECTORY ${FERRULE_DIFFKT_DIR}/kotlin/api/src/main)
    message(FATAL_ERROR "FERRULE_DIFFKT_DIR: got '${FERRULE_DIFFKT_DIR}', expected a DiffKt "
                        "checkout, which has kotlin/api/src/main")
  endif()
endif()
if(NOT JNI_FOUND)
  message(STATUS "No JNI libraries: no JDK was found (apt-get install default-jdk-headless)")
  return()
endif()

if(NOT CMAKE_LIBRARY_OUTPUT_DIRECTORY)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
set(cpp ${CMAKE_CURRENT_SOURCE_DIR}/src/main/cpp)

function(ferrule_use_jni target)
  ferrule_set_options(${target})
  target_include_directories(${target} PRIVATE ${cpp}
    $<TARGET_PROPERTY:ferrule_objects,INTERFACE_INCLUDE_DIRECTORIES>)
  target_include_directories(${target} SYSTEM PRIVATE ${JNI_INCLUDE_DIRS})
endfunction()

add_library(jni_common OBJECT ${cpp}/common/copies.cpp ${cpp}/common/java.cpp)
ferrule_use_jni(jni_common)
add_library(jni_diffkt OBJECT ${cpp}/diffkt/method.cpp)
ferrule_use_jni(jni_diffkt)

function(ferrule_add_jni_library name)
  add_library(${name} SHARED $<TARGET_OBJECTS:jni_common> ${ARGN})
  ferrule_use_jni(${name})
  target_link_libraries(${name} PRIVATE $<TARGET_PROPERTY:ferrule_objects,INTERFACE_LINK_LIBRARIES>)
  set_target_properties(${name} PROPERTIES PREFIX lib NO_SONAME ON SKIP_BUILD_RPATH ON
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  if(FERRULE_SPARSE_LIB STREQUAL OMP)  # The runtime need not be in the system's folders.
    set_target_properties(${name} PROPERTIES SKIP_BUILD_RPATH OFF)
  endif()
  ferrule_export_only(${name} Java_)
endfunction()

set(core $<TARGET_OBJECTS:ferrule_objects>)
ferrule_add_jni_library(ferrule_jni ${core}
  ${cpp}/api/calls.cpp ${cpp}/api/functions.cpp ${cpp}/api/handles.cpp ${cpp}/api/runtime.cpp
  ${cpp}/api/tensors.cpp)
if(WIN32)  # As System.mapLibraryName has it.
  set_target_properties(ferrule_jni PROPERTIES PREFIX "")
endif()

set(diffkt_libraries ops_jni dnnlops_jni gpuops_jni sparseops_jni)
ferrule_add_jni_library(ops_jni ${core} $<TARGET_OBJECTS:jni_diffkt> ${cpp}/diffkt/external.cpp)
ferrule_add_jni_library(dnnlops_jni ${core} $<TARGET_OBJECTS:jni_diffkt>
  ${cpp}/diffkt/dnnl_images.cpp ${cpp}/diffkt/dnnl_tensors.cpp)
ferrule_add_jni_library(gpuops_jni ${core} $<TARGET_OBJECTS:jni_diffkt>
  ${cpp}/diffkt/gpu_handles.cpp ${cpp}/diffkt/gpu_methods.cpp ${cpp}/diffkt/gpu_ops.cpp)
ferrule_add_jni_library(sparseops_jni ${core} $<TARGET_OBJECTS:jni_diffkt>
  ${cpp}/diffkt/sparse_division.cpp ${cpp}/diffkt/sparse_ops.cpp ${cpp}/diffkt/sparse_tensors.cpp)

set(jar ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ferrule-diffkt.jar)
list(TRANSFORM diffkt_libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
add_custom_command(OUTPUT ${jar} DEPENDS ${diffkt_libraries} VERBATIM
  WORKING_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${jar} --format=zip ${files})
add_custom_target(jni ALL DEPENDS ${jar} ferrule_jni)

if(FERRULE_DIFFKT_DIR)
  set(resources ${FERRULE_DIFFKT_DIR}/kotlin/api/src/main/resources)
  add_custom_target(diffkt_resources ALL DEPENDS ${diffkt_libraries} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${resources}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${resources})
endif()
