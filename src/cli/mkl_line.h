// What a program must link to use MKL, by the table in cmake/layouts.json, which FindMKL.cmake
// reads too.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "commands.h"

namespace ferrule::cli {

struct MklLine {
  struct Library {
    std::string name;  // As -l takes it.
    std::filesystem::path file;
    bool has_plain_name;  // With a version in the file's name, -l does not find it.
  };

  std::string system;  // As CMake names it.
  int bits = 0;
  bool is_static = false;
  bool is_ilp64 = false;
  std::filesystem::path headers;
  std::vector<Library> parts;      // The interface, the threading layer and the core.
  std::optional<Library> runtime;  // Of the threads. It is shared, even if the parts are not.
  std::vector<std::string> needs;  // The system's libraries.
  std::vector<std::filesystem::path> loaded_from;  // The folders of the shared ones.
};

// Throws if the request is impossible, or if no install has its libraries.
MklLine find_mkl_line(const LinkRequest& request);

}  // namespace ferrule::cli
