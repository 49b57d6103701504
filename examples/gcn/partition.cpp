// Renumbers a graph with METIS, so that each rank's nodes follow one another and have few
// neighbours on other ranks. It runs beforehand, in one process, which must hold the graph.
#include <metis.h>

#include <algorithm>
#include <charconv>
#include <iostream>
#include <numeric>

#include <ferrule/ferrule.hpp>

#include "graph.hpp"

namespace fr = ferrule;

namespace {

// The part of each node. The parts have about as many entries.
std::vector<idx_t> partition(const fr::Tensor& adjacency, idx_t parts) {
  const fr::Tensor edges = fr::add(adjacency, fr::transpose(adjacency));
  if (!std::in_range<idx_t>(edges.nnz() + edges.dim(0)))
    throw std::runtime_error("the graph is too large for this METIS");
  const auto starts = fr::astype(edges.indptr(), fr::DType::kInt64).to_vector<int64_t>();
  const auto columns = fr::astype(edges.indices(), fr::DType::kInt64).to_vector<int64_t>();
  auto nodes = static_cast<idx_t>(edges.dim(0));
  std::vector<idx_t> offsets = {0};
  std::vector<idx_t> neighbours;
  std::vector<idx_t> weights;
  for (idx_t node = 0; node < nodes; ++node) {
    std::remove_copy(columns.begin() + starts[node], columns.begin() + starts[node + 1],
                     std::back_inserter(neighbours), node);
    weights.push_back(static_cast<idx_t>(neighbours.size()) - offsets.back() + 1);
    offsets.push_back(static_cast<idx_t>(neighbours.size()));
  }
  idx_t options[METIS_NOPTIONS];
  METIS_SetDefaultOptions(options);
  options[METIS_OPTION_OBJTYPE] = METIS_OBJTYPE_VOL;  // The rows that are sent, not the edges cut.
  std::vector<idx_t> part_of(nodes);
  idx_t constraints = 1;
  idx_t volume = 0;
  if (METIS_PartGraphKway(&nodes, &constraints, offsets.data(), neighbours.data(), weights.data(),
                          nullptr, nullptr, &parts, nullptr, nullptr, options, &volume,
                          part_of.data()) != METIS_OK)
    throw std::runtime_error("METIS failed");
  return part_of;
}

void renumber(const Graph& graph, int parts, const std::filesystem::path& folder) {
  const std::vector<idx_t> part_of = partition(graph.adjacency, parts);
  std::vector<int64_t> split(parts + 1);
  for (const idx_t part : part_of) ++split[part + 1];
  std::partial_sum(split.begin(), split.end(), split.begin());
  std::vector<int64_t> next = split;
  std::vector<int64_t> old_numbers(part_of.size());
  std::vector<int64_t> new_numbers;
  for (const idx_t part : part_of) {
    old_numbers[next[part]] = std::ssize(new_numbers);
    new_numbers.push_back(next[part]++);
  }
  const fr::Tensor order = fr::Tensor::from(old_numbers);
  const fr::Tensor numbers = fr::Tensor::from(new_numbers);
  fr::write(folder / "adjacency.mtx",
            fr::take(fr::take(graph.adjacency, order, {.axis = 0}), order, {.axis = 1}));
  fr::write(folder / "features.mtx", fr::take(graph.features, order, {.axis = 0}));
  fr::write(folder / "labels.npy", fr::take(graph.labels, order));
  fr::write(folder / "train.npy", fr::take(numbers, graph.train));
  fr::write(folder / "val.npy", fr::take(numbers, graph.val));
  fr::write(folder / "test.npy", fr::take(numbers, graph.test));
  fr::write(folder / "order.npy", order);
  fr::write(folder / "split.npy", fr::Tensor::from(split));
}

}  // namespace

int main(int argc, char** argv) try {
  int parts = 0;
  const std::string_view word = argc == 4 ? argv[2] : "";
  if (std::from_chars(word.data(), word.data() + word.size(), parts).ptr !=
          word.data() + word.size() ||
      parts < 2) {
    std::cerr << "usage: example-partition GRAPH_DIR RANKS NEW_DIR\n\n"
                 "Writes the graph again for example-gcn-mpi on 2 ranks or more, with order.npy "
                 "(each node's old\n"
                 "number) and split.npy (where each rank's nodes start).\n";
    return 2;
  }
  const Graph graph = read_graph(argv[1]);
  require(parts <= graph.adjacency.dim(0), argv[1], "a node for each rank");
  const std::filesystem::path folder = argv[3];
  require(create_directory(folder), folder, "a new folder");
  try {
    renumber(graph, parts, folder);
  } catch (...) {
    remove_all(folder);
    throw;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "example-partition: " << error.what() << '\n';
  return 1;
}
