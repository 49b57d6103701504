#include "ops/bounds.h"
#include "ops/cases/tensors.h"

namespace ferrule::test {
namespace {

struct Sizes {
  int64_t sources, targets, edges;
  int64_t hub = 0;  // So many of the first edges all go to node 1, and as many come from it.

  int64_t rows(bool has_loops) const {
    return edges + (has_loops ? std::min(sources, targets) : 0);
  }
};

constexpr Sizes kSmall = {5, 4, 14};
constexpr Sizes kSquare = {6, 6, 15};
constexpr Sizes kHubs = {90, 90, 3400, 1100};

Tolerances bound(const Case& c) { return of_largest(c, 64); }

// The last node of each side has no edge.
Data edges_of(Cases& c, const Sizes& s) {
  Data index = c.indices({2, s.edges}, 0, 1, c.writable_layout());
  for (int64_t e = 0; e < s.edges; ++e) {
    index.elements[static_cast<size_t>(e)] =
        static_cast<double>(e >= s.hub && e < 2 * s.hub ? 1 : c.below(s.sources - 1));
    index.elements[static_cast<size_t>(s.edges + e)] =
        static_cast<double>(e < s.hub ? 1 : c.below(s.targets - 1));
  }
  return index;
}

Shape rows_of(int64_t count, Shape row) {
  row.insert(row.begin(), count);
  return row;
}

// Multiples of 1/8 have exact sums, so each back end finds the same kinks and ties. An odd 1/16
// keeps a sum off 0.
Data coarse(Data data, double offset = 0) {
  for (double& x : data.elements) x = std::round(x * 8) / 8 + offset;
  return data;
}

// Adds the target features, the edge features and the projection that bits 0, 1 and 2 ask for.
std::vector<Data> with_parts(Cases& c, std::vector<Data> inputs, const Sizes& s, const Shape& row,
                             bool has_loops, int parts) {
  const int64_t edges = s.rows(has_loops);
  const bool is_projected = (parts & 4) != 0;
  inputs.push_back((parts & 1) != 0 ? c.strided(rows_of(s.targets, row)) : kAbsent);
  inputs.push_back(is_projected       ? c.strided({edges, 3})
                   : (parts & 2) != 0 ? c.strided(rows_of(edges, row))
                                      : kAbsent);
  inputs.push_back(is_projected ? c.strided({element_count(row), 3}) : kAbsent);
  if (s.hub == 0) return inputs;
  for (Data& input : inputs) input = input.role == Role::kValues ? coarse(input) : input;
  inputs[0] = coarse(inputs[0], 1.0 / 128);
  return inputs;
}

const std::vector<Shape> kRows = {{1}, {3}, {8}, {16}, {37}, {2, 3}, {3, 1}, {4, 8}, {2, 32}, {0}};

const Group aggregated("aggregate", "all", bound, [](Cases& c) {
  const auto add = [&](const Sizes& s, const Shape& row, const char* reduce, int parts,
                       const std::vector<DType>& dtypes = {DType::kFloat32, DType::kFloat64}) {
    const bool has_loops = c.below(2) == 0;
    const int64_t edges = s.rows(has_loops);
    const Data weights[] = {kAbsent, c.strided({edges}),
                            row.size() == 2 ? c.strided({edges, row[0]}) : kAbsent};
    const Data biases[] = {kAbsent, c.strided({row.back()}), c.strided(rows_of(s.targets, row))};
    const Attribute slopes[] = {None(), 0.0, 0.25};
    const Attribute activations[] = {None(), None(), "tanh", s.hub == 0 ? "relu" : "silu"};
    c.add(with_parts(c,
                     {c.dense(rows_of(s.sources, row), c.writable_layout()), edges_of(c, s),
                      weights[c.below(3)], biases[c.below(3)]},
                     s, row, has_loops, parts),
          {reduce, s.targets, has_loops, slopes[parts == 0 ? 0 : c.below(3)],
           activations[c.below(4)]},
          dtypes);
  };
  for (const Shape& row : kRows) {
    for (const char* reduce : {"sum", "mean", "max", "min", "symmetric"}) {
      add(kSquare, row, reduce, 0);
      add(reduce[1] == 'y' ? kSquare : kSmall, row, reduce, static_cast<int>(1 + c.below(5)));
    }
  }
  for (const char* reduce : {"sum", "mean", "max", "min", "symmetric"}) {
    add(kHubs, {2, 9}, reduce, 0, {DType::kFloat32});
    add(kHubs, {8}, reduce, 5, {DType::kFloat32});
    add({3, 3, 0}, {4}, reduce, 3);
    add({0, 0, 0}, {4}, reduce, 3);
    c.add({c.spoiled(c.dense({6, 9})), edges_of(c, kSquare)}, {reduce});
    c.add({c.dense({6, 9}), edges_of(c, kSquare), c.dense({15})}, {reduce}, kHalves);
  }
  c.add({c.dense({3000, 48}), edges_of(c, {3000, 3000, 9000})}, {"symmetric", None(), true},
        {DType::kFloat32});
});

const Group scored("edge_scores", "all", bound, [](Cases& c) {
  const auto add = [&](const Sizes& s, const Shape& row, int query, int parts) {
    const bool has_loops = c.below(2) == 0;
    const Data queries[] = {kAbsent, c.strided(row), c.strided(rows_of(s.targets, row))};
    c.add(with_parts(c, {c.strided(rows_of(s.sources, row)), edges_of(c, s), queries[query]}, s,
                     row, has_loops, parts),
          {s.targets, has_loops, parts % 2 == 0 ? Attribute(None()) : Attribute(0.25)});
  };
  for (const Shape& row : kRows) {
    for (int query = 0; query < 3; ++query) add(kSmall, row, query, static_cast<int>(c.below(6)));
  }
  for (int query = 0; query < 3; ++query) add(kHubs, {2, 8}, query, 2 * query + 1);
  add({3, 3, 0}, {4}, 2, 5);
  add(kSmall, {}, 0, 3);
  c.add({c.dense({6, 2, 9}), edges_of(c, kSquare), c.dense({6, 2, 9})}, {}, kHalves);
});

const Group attended("graph_attention", "all", bound, [](Cases& c) {
  const auto add = [&](const Sizes& s, const Shape& row, int query, int parts, double p) {
    const bool has_loops = c.below(2) == 0;
    const Shape key = query == 0 ? Shape(row.begin(), row.end() - 1) : row;
    const Data queries[] = {kAbsent, c.strided(row), c.strided(rows_of(s.targets, row))};
    const Data biases[] = {kAbsent, c.strided(row), c.strided(rows_of(s.targets, row))};
    c.add(with_parts(c,
                     {c.strided(rows_of(s.sources, key)), edges_of(c, s),
                      c.strided(rows_of(s.sources, row)), queries[query], biases[c.below(3)]},
                     s, key, has_loops, parts),
          {s.targets, has_loops, query == 2 ? Attribute(None()) : Attribute(0.25), 0.7,
           query == 2 && parts >= 2, p, 9});
  };
  for (const Shape& row : kRows) {
    for (int query = 0; query < 3; ++query)
      add(kSmall, row, query, static_cast<int>(c.below(6)), c.below(2) == 0 ? 0 : 0.3);
  }
  for (int query = 0; query < 3; ++query) {
    add(kHubs, {5, 3}, query, 2 * query + 1, 0.2);
    add({3, 3, 0}, {2, 4}, query, 5, 0);
  }
  c.add({c.spoiled(c.dense({6, 5})), edges_of(c, kSquare), c.dense({6, 5, 2})});
  c.add({c.dense({6, 2, 9}), edges_of(c, kSquare), c.dense({6, 2, 3}), c.dense({6, 2, 9})}, {},
        kHalves);
});

const Group reduced("segment_reduce", "all", bound, [](Cases& c) {
  for (const char* reduce : {"sum", "mean", "max", "min"}) {
    for (const Shape& row : {Shape{}, {5}, {2, 3, 4}}) {
      c.add({c.dense(rows_of(9, row), c.writable_layout()), c.indices({9}, 0, 4, c.layout())},
            {5, reduce});
    }
    c.add({c.dense({0, 3}), c.indices({0}, 0, 1)}, {2, reduce});
    c.add({c.spoiled(c.dense({1500, 9})), c.indices({1500}, 0, 2)}, {2, reduce});
    c.add({c.dense({9, 20}), c.indices({9}, 0, 4)}, {4, reduce}, kHalves);
  }
});

const Group normalised("segment_softmax", "all", bound, [](Cases& c) {
  for (const Shape& row : {Shape{}, {4}, {8}, {2, 3}, {0}})
    c.add({c.strided(rows_of(9, row)), c.indices({9}, 0, 4, c.layout())}, {5});
  c.add({c.spoiled(c.dense({12, 5})), c.indices({12}, 0, 4)}, {4});
  c.add({c.spoiled(c.dense({1500, 7})), c.indices({1500}, 0, 2)}, {2});
  Data hidden = within(c.dense({1300}), -30, 30);  // A whole piece of the hub, and a whole segment.
  std::fill_n(hidden.elements.begin(), 700, -kInf);
  Data index = c.indices({1300}, 1, 2);
  std::fill_n(index.elements.begin(), 3, 0);
  c.add({hidden, index}, {2});
  c.add({c.dense({9, 4}), c.indices({9}, 0, 4)}, {4}, kHalves);
});

const Group multiplied("segment_matmul", "all", bound, [](Cases& c) {
  const auto offsets = [&](Numbers starts) {
    Data all = c.indices({std::ssize(starts)}, 0, 1, c.writable_layout());
    all.elements = std::move(starts);
    return all;
  };
  c.add({c.strided({7, 3}), offsets({0, 2, 2, 3, 7}), c.strided({4, 3, 5})});
  c.add({c.dense({0, 3}), offsets({0, 0}), c.dense({1, 3, 2})});
  c.add({c.dense({4, 0}), offsets({0, 1, 4}), c.dense({2, 0, 2})});
  c.add({c.dense({9, 18}), offsets({0, 0, 4, 9}), c.dense({3, 18, 5})}, {}, kHalves);
  c.add({c.dense({900, 20}), offsets({0, 30, 31, 800, 860, 900}), c.dense({5, 20, 33})}, {},
        {DType::kFloat32});
});

const Group by_degree("normalize_edges", "all", bound, [](Cases& c) {
  for (const bool has_loops : {false, true}) {
    for (const Sizes& s : {kSquare, Sizes{9, 9, 5}, Sizes{3, 3, 0}, kHubs})
      c.add({within(c.strided({s.rows(has_loops)}), 0.5, 2), edges_of(c, s)},
            {s.targets, has_loops});
  }
  c.add({within(c.dense({15}), 0.5, 2), edges_of(c, kSquare)}, {6}, kHalves);
});

}  // namespace
}  // namespace ferrule::test
