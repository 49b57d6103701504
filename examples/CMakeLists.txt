add_executable(example-gcn gcn/main.cpp gcn/graph.cpp)
ferrule_set_options(example-gcn)
target_link_libraries(example-gcn PRIVATE Ferrule::ferrule)
