#pragma once

#include <csignal>

namespace ferrule::impl {

// Gives the host program its signal handlers back when it ends. PoCL, and the LLVM in many OpenCL
// drivers, install their own, which take a JVM's ordinary faults for crashes.
class KeptSignals {
 public:
  KeptSignals() {
    for (int signal = 1; signal < kSignals; ++signal) sigaction(signal, nullptr, &before_[signal]);
  }
  KeptSignals(const KeptSignals&) = delete;
  KeptSignals& operator=(const KeptSignals&) = delete;

  ~KeptSignals() {
    for (int signal = 1; signal < kSignals; ++signal) {
      struct sigaction now{};
      sigaction(signal, nullptr, &now);
      if (now.sa_handler != before_[signal].sa_handler)
        sigaction(signal, &before_[signal], nullptr);
    }
  }

 private:
  static constexpr int kSignals = 32;  // The standard ones.

  struct sigaction before_[kSignals]{};
};

}  // namespace ferrule::impl
