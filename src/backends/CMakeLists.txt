# Options are set by file, so that leaving a back end out recompiles little else.
function(ferrule_add_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(ferrule_objects PRIVATE ${sources})
  set_property(SOURCE ${sources} TARGET_DIRECTORY ferrule_objects PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
ferrule_write_layouts(${generated}/layouts.h "${FERRULE_MKL_FOLDER}")
ferrule_add_folder(.)
ferrule_add_folder(solver)
ferrule_add_folder(vendor -I${generated})

foreach(backend MKL EIGEN ONEDNN BLAS)
  # The plug-in may be built later, so the code that loads it needs no oneDNN.
  set(is_built ${FERRULE_WITH_${backend}})
  set(options)
  if(backend STREQUAL EIGEN)
    set(is_built ${FERRULE_HAS_EIGEN})
    if(is_built)
      get_target_property(options Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
      list(TRANSFORM options PREPEND -isystem)
    endif()
  endif()
  set_property(SOURCE listings.cpp TARGET_DIRECTORY ferrule_objects APPEND PROPERTY
    COMPILE_DEFINITIONS FERRULE_HAS_${backend}=$<BOOL:${is_built}>)
  if(is_built)
    string(TOLOWER ${backend} folder)
    ferrule_add_folder(${folder} ${options})
  endif()
endforeach()

if(FERRULE_HAS_ONEDNN)
  add_subdirectory(onednn/plugin)
  add_dependencies(ferrule ferrule_onednn)
else()  # One from an earlier configuration would still be loaded.
  file(REMOVE ${PROJECT_BINARY_DIR}/lib/libferrule_onednn.so)
endif()
