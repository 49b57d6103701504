// Steps that can run together a few edges at a time. edges.cpp finds them.
#pragma once

#include <map>
#include <set>

#include "program/edge_loop.h"

namespace ferrule::impl::program {

// How a step reads an input.
enum class Reading : uint8_t { kWhole, kRows, kColumns, kIndices };

struct Role {
  bool is_by_edge(size_t input) const {
    return inputs[input] == Reading::kRows || inputs[input] == Reading::kColumns;
  }

  int64_t edges = 0;  // 0 if the step cannot be in a loop.
  EdgeLoop::Sink::Kind kind = EdgeLoop::Sink::Kind::kStored;
  std::vector<Reading> inputs = {};
};

inline View with_rows(View view, int64_t rows) {
  view.shape[0] = rows;
  return view;
}

inline Ref by_rows(const Ref& input, Reading reading) {
  return reading == Reading::kColumns ? Ref(input.transposed(), input.value(), input.offset())
                                      : input;
}

class EdgeGroup {
 public:
  // Of a block's widest value. A few such fit a 512 KiB L2.
  static constexpr int64_t kBlockBytes = 128 << 10;
  static constexpr int64_t kFewestBlocks = 16;

 protected:
  EdgeGroup(const Graph& graph, int64_t edges);

  bool is_inside(const Ref& ref) const { return members_.contains(producers_[ref.value()]); }
  bool scatter_alike(size_t one, size_t other) const;
  // One member for each index that is scattered by.
  std::vector<size_t> scatters() const;
  // A loop for each of those, which computes again what it shares with the others. None if the
  // values that stay inside are too small for that to pay.
  std::vector<Step> as_loops() const;

  const Graph& graph_;
  int64_t edges_;
  std::vector<size_t> producers_;  // Of each value.
  std::map<size_t, Role> members_;

 private:
  std::set<size_t> needed_by(const std::vector<size_t>& share) const;
  Step describe_block(const std::vector<size_t>& share, int64_t rows, EdgeLoop& loop) const;
};

}  // namespace ferrule::impl::program
