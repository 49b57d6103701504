# scripts/test-mpi runs these, on several counts of ranks.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(test-mpi ${sources})
ferrule_set_test_options(test-mpi)
target_link_libraries(test-mpi PRIVATE test_support Ferrule::mpi)
target_precompile_headers(test-mpi PRIVATE <gtest/gtest.h> <ferrule/ferrule.hpp> <mpi.h>)
