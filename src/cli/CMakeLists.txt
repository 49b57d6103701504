ferrule_find_headers(FERRULE_CLI11_INCLUDE_DIR CLI/CLI.hpp)
ferrule_require(FERRULE_CLI11_INCLUDE_DIR "CLI11 2.1 or later for its command" libcli11-dev cli11)
ferrule_find_headers(FERRULE_JSON_INCLUDE_DIR nlohmann/json.hpp)
ferrule_require(FERRULE_JSON_INCLUDE_DIR "nlohmann/json 3.9 or later for its command"
  nlohmann-json3-dev nlohmann_json)

add_executable(ferrule_cli
  arguments.cpp bench.cpp doctor.cpp info.cpp link.cpp main.cpp mkl_line.cpp ops.cpp run.cpp
  settings.cpp show.cpp workload.cpp ${CMAKE_CURRENT_BINARY_DIR}/layouts.inc)
set(embed ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
set(layouts ${PROJECT_SOURCE_DIR}/cmake/layouts.json)
add_custom_command(OUTPUT layouts.inc DEPENDS ${layouts} ${embed} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=layouts.inc -DSOURCES=${layouts} -P ${embed})
ferrule_set_options(ferrule_cli)
set_target_properties(ferrule_cli PROPERTIES OUTPUT_NAME ferrule)
target_link_libraries(ferrule_cli PRIVATE ferrule)
target_include_directories(ferrule_cli PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(ferrule_cli SYSTEM PRIVATE
  ${FERRULE_CLI11_INCLUDE_DIR} ${FERRULE_JSON_INCLUDE_DIR})
if(WIN32)
  enable_language(RC)
  target_sources(ferrule_cli PRIVATE $<IF:$<BOOL:${MSVC}>,utf8.manifest,utf8.rc>)
endif()

# The two libraries are headers that are slow to compile, and the work that takes time is libferrule's.
# So the files that use JSON are compiled as one, and the parser of the command line unoptimised.
set_target_properties(ferrule_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  target_compile_options(ferrule_cli PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")
endif()
