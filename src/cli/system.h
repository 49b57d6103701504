// What the command asks of the operating system.
#pragma once

#include <filesystem>

#include "core/platform.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace ferrule::cli {

// The command's words are UTF-8, which is not what Windows takes a string for.
using impl::to_path;

// may_write sets errno if it is false.
#ifdef _WIN32
inline bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), 2) == 0; }
inline bool errors_go_to_terminal() { return _isatty(2) != 0; }
#else
inline bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }
inline bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }
#endif

}  // namespace ferrule::cli
