# The oneDNN plug-in. It builds with the library, or alone, for another oneDNN:
#   cmake -S src/backends/onednn/plugin -B FOLDER && cmake --build FOLDER
if(NOT TARGET ferrule)
  cmake_minimum_required(VERSION 3.25)
  project(FerruleOnednn LANGUAGES CXX)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  foreach(module Options Layouts Onednn)
    include(../../../../cmake/${module}.cmake)
  endforeach()
  if(FERRULE_ONEDNN_PROBLEM)
    message(FATAL_ERROR "${FERRULE_ONEDNN_PROBLEM}")
  endif()
  message(STATUS "oneDNN plug-in: ${FERRULE_ONEDNN_LIBRARY}")
endif()

add_library(ferrule_onednn MODULE primitives.cpp steps.cpp)
ferrule_set_options(ferrule_onednn)
target_include_directories(ferrule_onednn SYSTEM PRIVATE ${FERRULE_ONEDNN_HEADERS})
target_link_libraries(ferrule_onednn PRIVATE ${FERRULE_ONEDNN_LIBRARY})
# It only describes work, so it need not be optimised.
target_compile_options(ferrule_onednn PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
# A build tree's own rpath is padded with empty entries, which mean the working directory.
set_target_properties(ferrule_onednn PROPERTIES
  SUFFIX .so BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${FERRULE_ONEDNN_RPATH}")
