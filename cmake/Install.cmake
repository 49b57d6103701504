# cmake --install: the library, its headers, and the files that CMake and pkg-config find it by.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Ferrule)
install(TARGETS ferrule EXPORT FerruleTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
set(static_flags "")
if(TARGET ferrule_static)
  install(TARGETS ferrule_static EXPORT FerruleTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  get_target_property(needs ferrule_static INTERFACE_LINK_LIBRARIES)
  if(needs)
    list(TRANSFORM needs PREPEND -l REGEX "^[a-z]")
    list(JOIN needs " " static_flags)
  endif()
endif()
if(TARGET ferrule_onednn)
  # It needs the system's oneDNN, so an archive goes without.
  install(TARGETS ferrule_onednn LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT onednn)
endif()
install(DIRECTORY include/ferrule TYPE INCLUDE)
install(EXPORT FerruleTargets NAMESPACE Ferrule:: DESTINATION ${package_dir})
if(TARGET ferrule_mpi)  # It is for one MPI, so an archive goes without.
  install(TARGETS ferrule_mpi EXPORT FerruleMpiTargets COMPONENT mpi)
  install(EXPORT FerruleMpiTargets NAMESPACE Ferrule:: DESTINATION ${package_dir} COMPONENT mpi)
endif()
write_basic_package_version_file(FerruleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/FerruleConfigVersion.cmake DESTINATION ${package_dir})
install(FILES cmake/FerruleConfig.cmake cmake/FindMKL.cmake cmake/Layouts.cmake cmake/layouts.json DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

# Paths relative to the installed files, so that the tree can be moved.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ferrule.pc.in ferrule.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/ferrule.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET ferrule_cli)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(ferrule_cli PROPERTIES
    INSTALL_RPATH "${FERRULE_ORIGIN}/${lib_from_bin};${FERRULE_PROGRAM_RPATH}")
  install(TARGETS ferrule_cli)
  install(FILES src/cli/completions/ferrule DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES src/cli/completions/_ferrule DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(products)  # What is installed, and the examples: all but tests and bindings.
  foreach(target ferrule ferrule_static ferrule_onednn ferrule_mpi ferrule_cli
                 example-gcn example-language example-gcn-mpi example-partition)
    if(TARGET ${target})
      add_dependencies(products ${target})
    endif()
  endforeach()

  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  string(TOLOWER ferrule-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
         CPACK_PACKAGE_FILE_NAME)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Ferrule Unspecified /)
  include(CPack)
endif()
