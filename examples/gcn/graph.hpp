// The data of a node classification task.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <ferrule/ferrule.hpp>

struct Graph {
  ferrule::Tensor adjacency;         // Sparse, nodes x nodes.
  ferrule::Tensor features;          // Sparse, nodes x features.
  ferrule::Tensor labels;            // A class number for each node.
  ferrule::Tensor train, val, test;  // Node numbers.
};

// Reads adjacency.mtx, features.mtx (either may end in .gz), labels.npy, train.npy, val.npy and
// test.npy.
Graph read_graph(const std::filesystem::path& folder);

// Its parts, for a reader that takes only some of the nodes.
void require(bool holds, const std::filesystem::path& file, const std::string& expected);
std::filesystem::path matrix_file(const std::filesystem::path& folder, const std::string& name);
std::vector<int64_t> read_nodes(const std::filesystem::path& file, int64_t nodes,
                                const std::function<bool(int64_t)>& is_labelled);

// A made-up citation network: papers mostly cite, and use the words of, their own field.
Graph generate_graph();

// D^-1/2 (A + I) D^-1/2, where D holds the row sums of A + I.
ferrule::Tensor normalise_adjacency(const ferrule::Tensor& adjacency);

// Each row divided by its sum.
ferrule::Tensor normalise_features(const ferrule::Tensor& features);
