# A static library on the public API, so that nothing else depends on an MPI.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ferrule_mpi STATIC ${sources})
add_library(Ferrule::mpi ALIAS ferrule_mpi)
ferrule_set_options(ferrule_mpi)
set_target_properties(ferrule_mpi PROPERTIES EXPORT_NAME mpi)
target_include_directories(ferrule_mpi PRIVATE ..)
target_link_libraries(ferrule_mpi PUBLIC ferrule MPI::MPI_CXX)
target_precompile_headers(ferrule_mpi PRIVATE <ferrule/ferrule.hpp> <mpi.h> <mutex> <numeric> <sstream>)
