// Elementwise calls of one shape that feed one another, for a back end to run in one pass.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/call.h"

namespace ferrule::impl {

// It describes; no view has elements.
struct Chain {
  struct Link {
    const Call* call;
    // For each input of the call: its position in `inputs`, or past those the link that makes it.
    std::vector<int> sources;
  };

  std::vector<View> inputs;
  std::vector<Link> links;
  std::vector<int> outputs;  // The links whose results are stored.
};

class ChainKernel {
 public:
  ChainKernel() = default;
  ChainKernel(const ChainKernel&) = delete;
  ChainKernel& operator=(const ChainKernel&) = delete;
  virtual ~ChainKernel() = default;

  // The chain's inputs, and then its outputs, which share no memory with those.
  virtual void run(const Context& context, std::span<const View> views) const = 0;
};

// On a device, where a chain is one generated kernel. These are defined in src/backends/gpu.
bool is_device_link(const Call& call);
bool fits_device_chain(std::span<const View> inputs, size_t outputs, size_t links);
std::unique_ptr<const ChainKernel> bind_device_chain(const Chain& chain);

}  // namespace ferrule::impl
