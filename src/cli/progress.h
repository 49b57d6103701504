// How far an iterative solve has come, on standard error.
#pragma once

#include <chrono>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "ferrule/context.hpp"
#include "system.h"

namespace ferrule::cli {

// An interrupt hook that never interrupts. On a terminal it rewrites one line; elsewhere it adds
// lines, and less often.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // Empty before the first iteration.
  static std::string describe() {
    const std::vector<double> residuals = last_residuals();
    if (residuals.empty()) return "";
    std::ostringstream line;
    line << "solve: iteration " << residuals.size() << ", relative residual "
         << std::setprecision(3) << residuals.back();
    return line.str();
  }

  bool operator()() {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < std::chrono::milliseconds(is_terminal_ ? 100 : 1000)) return false;
    shown_ = now;
    clear();
    const std::string line = describe();
    if (!line.empty()) std::cerr << line << (is_terminal_ ? "" : "\n") << std::flush;
    width_ = is_terminal_ ? line.size() : 0;
    return false;
  }

  void clear() {
    if (width_ > 0)
      std::cerr << '\r' << std::setw(static_cast<int>(std::exchange(width_, 0))) << "" << '\r';
  }

 private:
  bool is_terminal_ = errors_go_to_terminal();
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
  size_t width_ = 0;
};

}  // namespace ferrule::cli
