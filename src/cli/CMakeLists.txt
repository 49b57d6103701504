find_package(CLI11 2.1 QUIET)
ferrule_require(CLI11_FOUND "CLI11 2.1 or later for its command" libcli11-dev cli11)
find_package(nlohmann_json 3.9 QUIET)
ferrule_require(nlohmann_json_FOUND "nlohmann/json 3.9 or later for its command"
  nlohmann-json3-dev nlohmann_json)

add_executable(ferrule_cli
  arguments.cpp bench.cpp doctor.cpp info.cpp main.cpp ops.cpp run.cpp
  settings.cpp show.cpp workload.cpp)
ferrule_set_options(ferrule_cli)
set_target_properties(ferrule_cli PROPERTIES OUTPUT_NAME ferrule)
target_link_libraries(ferrule_cli PRIVATE ferrule CLI11::CLI11 nlohmann_json::nlohmann_json)

# The two libraries are headers that are slow to compile, and the work that takes time is libferrule's.
# So the files that use JSON are compiled as one, and the parser of the command line unoptimised.
set_target_properties(ferrule_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(ferrule_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_source_files_properties(main.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")
