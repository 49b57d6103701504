// Where a program's computed values lie. Two share memory only if no step needs both.
#pragma once

#include "program/graph.h"

namespace ferrule::impl::program {

struct Placement {
  // A block that each run allocates: a result, or the arena of a device.
  struct Block {
    Device device;
    int64_t bytes = 0;
  };

  struct Place {
    uint32_t value = 0;
    size_t block = 0;
    int64_t offset_bytes = 0;
  };

  // Of a graph whose buffers are assigned.
  explicit Placement(const Graph& graph);

  std::vector<Block> blocks;    // The results come first.
  std::vector<Place> places;    // For each computed value.
  int64_t most_live_bytes = 0;  // The least that any placement could need.
};

}  // namespace ferrule::impl::program
