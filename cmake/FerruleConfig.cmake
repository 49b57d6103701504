# Ferrule::ferrule and Ferrule::ferrule_static; with the component mpi, also Ferrule::mpi.
include(${CMAKE_CURRENT_LIST_DIR}/FerruleTargets.cmake)

if(mpi IN_LIST Ferrule_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/FerruleMpiTargets.cmake)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  set(Ferrule_mpi_FOUND ${MPI_CXX_FOUND})
  if(Ferrule_mpi_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/FerruleMpiTargets.cmake)
  endif()
endif()

foreach(component IN LISTS Ferrule_FIND_COMPONENTS)
  if(Ferrule_FIND_REQUIRED_${component} AND NOT Ferrule_${component}_FOUND)
    set(Ferrule_FOUND OFF)
    string(CONCAT Ferrule_NOT_FOUND_MESSAGE "There is no component '${component}'. The only one is mpi, "
      "which needs an MPI (apt-get install libopenmpi-dev), now and when Ferrule is built.")
  endif()
endforeach()
