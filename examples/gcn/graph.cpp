#include "graph.hpp"

#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace fr = ferrule;

namespace {

// A sparse matrix as (row, column, value) triplets, the easy form to build one in.
struct Triplets {
  Triplets() = default;

  // Files of fewer than 2^31 entries are read with 32-bit indices.
  explicit Triplets(const fr::Tensor& matrix)
      : cols(matrix.indices().to_vector<int32_t>()), values(matrix.to_vector<float>()) {
    const std::vector<int32_t> starts = matrix.indptr().to_vector<int32_t>();
    for (int32_t row = 0; row < matrix.dim(0); ++row) rows.resize(starts[row + 1], row);
  }

  void add(int32_t row, int32_t col) {
    rows.push_back(row);
    cols.push_back(col);
    values.push_back(1);
  }

  // Of magnitudes, so that signed values do not cancel.
  std::vector<float> row_sums(int64_t row_count) const {
    std::vector<float> sums(row_count);
    for (size_t i = 0; i < values.size(); ++i) sums[rows[i]] += std::abs(values[i]);
    return sums;
  }

  // Triplets may come in any order, and duplicates add up.
  fr::Tensor to_csr(const fr::Shape& shape) const {
    return fr::coo_to_csr(fr::Tensor::from(rows), fr::Tensor::from(cols), fr::Tensor::from(values),
                          shape);
  }

  std::vector<int32_t> rows;
  std::vector<int32_t> cols;
  std::vector<float> values;
};

}  // namespace

void require(bool holds, const std::filesystem::path& file, const std::string& expected) {
  if (!holds) throw std::runtime_error(file.string() + ": expected " + expected);
}

std::filesystem::path matrix_file(const std::filesystem::path& folder, const std::string& name) {
  const auto compressed = folder / (name + ".gz");
  return exists(compressed) && !exists(folder / name) ? compressed : folder / name;
}

std::vector<int64_t> read_nodes(const std::filesystem::path& file, int64_t nodes,
                                const std::function<bool(int64_t)>& is_labelled) {
  // Its own dtype, so that a mask is not taken for the numbers 0 and 1.
  const fr::DType dtype = fr::read(file).dtype();
  const fr::Tensor list = fr::read(file, fr::DType::kInt64);
  require(fr::item_bytes(dtype) > 1 && list.rank() == 1 && list.size() > 0, file,
          "a list of node numbers, not a mask");
  std::vector<int64_t> numbers = list.to_vector<int64_t>();
  for (const int64_t node : numbers) {
    require(node >= 0 && node < nodes && is_labelled(node), file,
            "numbers of labelled nodes, below " + std::to_string(nodes) + "; got " +
                std::to_string(node));
  }
  return numbers;
}

Graph read_graph(const std::filesystem::path& folder) {
  const auto read_matrix = [&](const std::string& name) {
    const auto file = matrix_file(folder, name);
    fr::Tensor matrix = fr::read(file, fr::DType::kFloat32);
    require(matrix.is_sparse(), file, "a sparse matrix, in the coordinate format");
    return matrix;
  };
  Graph graph;
  graph.adjacency = read_matrix("adjacency.mtx");
  const int64_t nodes = graph.adjacency.dim(0);
  const std::string each_node = " for each of the " + std::to_string(nodes) + " nodes";
  require(graph.adjacency.dim(1) == nodes, folder / "adjacency.mtx", "a square matrix");
  graph.features = read_matrix("features.mtx");
  require(graph.features.dim(0) == nodes, folder / "features.mtx", "a row" + each_node);
  graph.labels = fr::read(folder / "labels.npy", fr::DType::kInt64);
  require(graph.labels.shape() == fr::Shape{nodes}, folder / "labels.npy", "a class" + each_node);

  const std::vector<int64_t> labels = graph.labels.to_vector<int64_t>();
  const auto read_list = [&](const char* name) {
    return fr::Tensor::from(
        read_nodes(folder / name, nodes, [&](int64_t node) { return labels[node] >= 0; }));
  };
  graph.train = read_list("train.npy");
  graph.val = read_list("val.npy");
  graph.test = read_list("test.npy");
  return graph;
}

Graph generate_graph() {
  constexpr int32_t kNodes = 2800;
  constexpr int32_t kWords = 1400;
  constexpr int32_t kFields = 7;
  std::mt19937 random(1);  // NOLINT(*-random-generator-seed): the same graph every time.
  // One of `count` things, which with the given chance belongs to the field. Thing i is in field
  // i % kFields.
  const auto pick = [&](int32_t count, int32_t field, unsigned percent) {
    const auto any = static_cast<int32_t>(random() % count);
    return random() % 100 < percent ? any - any % kFields + field : any;
  };
  Triplets citations;
  Triplets words;
  std::vector<int64_t> labels;
  for (int32_t node = 0; node < kNodes; ++node) {
    labels.push_back(node % kFields);
    for (int i = 0; i < 2; ++i) {
      const int32_t cited = pick(kNodes, node % kFields, 80);
      citations.add(node, cited);
      citations.add(cited, node);
    }
    for (int i = 0; i < 18; ++i) words.add(node, pick(kWords, node % kFields, 30));
  }
  std::vector<int64_t> numbers(kNodes);
  std::iota(numbers.begin(), numbers.end(), 0);
  const fr::Tensor all = fr::Tensor::from(numbers);
  return {citations.to_csr({kNodes, kNodes}),
          words.to_csr({kNodes, kWords}),
          fr::Tensor::from(labels),
          all.slice(0, 0, 140),
          all.slice(0, 140, 640),
          all.slice(0, -1000, kNodes)};
}

fr::Tensor normalise_adjacency(const fr::Tensor& adjacency) {
  Triplets a(adjacency);
  for (int32_t node = 0; node < adjacency.dim(0); ++node) a.add(node, node);
  std::vector<float> scales = a.row_sums(adjacency.dim(0));
  for (float& scale : scales) scale = 1 / std::sqrt(scale);
  for (size_t i = 0; i < a.values.size(); ++i) a.values[i] *= scales[a.rows[i]] * scales[a.cols[i]];
  return a.to_csr(adjacency.shape());
}

fr::Tensor normalise_features(const fr::Tensor& features) {
  Triplets x(features);
  const std::vector<float> sums = x.row_sums(features.dim(0));
  for (size_t i = 0; i < x.values.size(); ++i) {
    if (sums[x.rows[i]] != 0) x.values[i] /= sums[x.rows[i]];
  }
  return fr::with_values(features, fr::Tensor::from(x.values));
}
