# Stages an importable package in <build>/python/ferrule; under pip, fills the wheel.
execute_process(
  COMMAND ${Python_EXECUTABLE} -c
          "import nanobind, numpy; print(nanobind.cmake_dir(), numpy.get_include(), sep=';')"
  OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR
    "Ferrule's Python package needs nanobind and NumPy. Install them with\n"
    "    ${Python_EXECUTABLE} -m pip install nanobind numpy\n"
    "or name another interpreter with -DPython_EXECUTABLE.")
endif()
list(POP_FRONT folders nanobind_ROOT numpy_include_dir)
find_package(nanobind CONFIG REQUIRED)

set(stage ${PROJECT_BINARY_DIR}/python/ferrule)
function(ferrule_add_module target name library)
  nanobind_add_module(${target} NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS ${ARGN})
  ferrule_set_options(${target})
  target_link_libraries(${target} PRIVATE ${library})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY $<1:${stage}>)  # $<1:> keeps out a Release/ folder.
endfunction()

ferrule_add_module(ferrule_python _core ferrule
  src/attributes.cpp src/calls.cpp src/context.cpp src/devices.cpp src/dlpack.cpp
  src/framework.cpp src/functions.cpp src/library.cpp src/module.cpp src/numpy_reads.cpp src/tensors.cpp)
target_include_directories(ferrule_python SYSTEM PRIVATE ${numpy_include_dir})
if(TARGET Ferrule::mpi)
  ferrule_add_module(ferrule_python_mpi _mpi Ferrule::mpi src/mpi.cpp)
endif()

if(SKBUILD)
  set(programs ferrule_python)
  if(TARGET ferrule_cli)
    list(APPEND programs ferrule_cli)
  endif()
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "${FERRULE_ORIGIN};${FERRULE_PROGRAM_RPATH}")
  if(TARGET ferrule_onednn)
    install(TARGETS ferrule_onednn LIBRARY DESTINATION ferrule COMPONENT onednn)
  endif()
  if(TARGET ferrule_python_mpi)
    set_target_properties(ferrule_python_mpi PROPERTIES
      INSTALL_RPATH ${FERRULE_ORIGIN} INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ferrule_python_mpi LIBRARY DESTINATION ferrule COMPONENT mpi)
  endif()
  install(TARGETS ferrule ${programs} LIBRARY DESTINATION ferrule RUNTIME DESTINATION ferrule)
  return()
endif()

set(package ${CMAKE_CURRENT_SOURCE_DIR}/ferrule)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${package}
  ferrule/*.py ferrule/*.pyi ferrule/*.typed)
foreach(file IN LISTS files)
  add_custom_command(OUTPUT ${stage}/${file} DEPENDS ${package}/${file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${package}/${file} ${stage}/${file})
endforeach()
list(TRANSFORM files PREPEND ${stage}/)
add_custom_target(ferrule_python_files DEPENDS ${files})
add_dependencies(ferrule_python ferrule_python_files)

# The entry point of pyproject.toml, by which torch.compile finds the back end.
set(metadata ${stage}-${PROJECT_VERSION}.dist-info)
file(WRITE ${metadata}/METADATA "Metadata-Version: 2.1\nName: ferrule\nVersion: ${PROJECT_VERSION}\n")
file(WRITE ${metadata}/entry_points.txt
  "[torch_dynamo_backends]\nferrule = ferrule.torch._compiler:backend\n")
