// A step that runs other steps on a few edges of a graph at a time, so that it never holds a row
// for every edge unless that is a result.
#pragma once

#include <optional>

#include "program/graph.h"

namespace ferrule::impl::program {

class Program;

struct EdgeLoop {
  // How one of the step's outputs comes from a result of the blocks.
  struct Sink {
    enum class Kind : uint8_t { kStored, kSummed, kScattered };

    Kind kind;
    size_t result;
    size_t start = 0;  // Of scatter_add, the position of x among the inputs.
  };

  // A block's own copy of its rows of a tensor, without elements.
  static View copy_of_rows(const View& all, int64_t rows);

  // `views` are the step's inputs and then its outputs, and there is a program for each graph.
  void run(const Context& context, std::span<const View> views,
           std::span<const std::unique_ptr<const Program>> programs) const;

  int64_t edges = 0;
  int64_t rows = 0;  // Of a block.
  // For each argument of the graphs, which are the step's first inputs: whether a block has only
  // its own rows of it.
  std::vector<bool> is_divided;
  std::vector<Sink> sinks;
  // The input that all the scatters go by, and their number of nodes.
  std::optional<size_t> indices;
  int64_t nodes = 0;
  std::vector<Graph> graphs;  // Of a block, and of the last if that is shorter.
};

}  // namespace ferrule::impl::program
