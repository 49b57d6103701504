// The largest values are placed first, each at the lowest offset that is free during its life. A
// result's block serves too, for values that are dead before the result is written.
#include "program/placement.h"

#include <numeric>

namespace ferrule::impl::program {
namespace {

struct Life {
  bool meets(const Life& other) const { return first <= other.last && other.first <= last; }

  size_t first = SIZE_MAX;
  size_t last = 0;
};

struct Tenant {
  int64_t begin;
  int64_t end;
  Life life;
};

// GPU runtimes align their own allocations to 256 bytes.
int64_t padded_bytes(const Value& value) {
  return round_up(value.bytes(), value.device.is_host() ? 64 : 256);
}

std::vector<Life> lives_of(const Graph& graph) {
  std::vector<Life> lives(graph.values.size());
  for (size_t number = 0; number < graph.steps.size(); ++number) {
    const auto touch = [&](const Ref& ref) {
      lives[ref.value()] = {std::min(lives[ref.value()].first, number), number};
    };
    Step::for_each_read(graph.steps[number], touch);
    for (const Output& output : graph.steps[number].outputs) touch(output.ref);
    // It writes while the product still reads.
    for (size_t i = 0; graph.steps[number].follows && i < graph.steps[number].outputs.size(); ++i) {
      Life& life = lives[graph.steps[number].outputs[i].ref.value()];
      life.first = number - 1;
    }
  }
  for (const Ref& result : graph.results) lives[result.value()].last = graph.steps.size();
  return lives;
}

// `tenants` are sorted by their offsets.
int64_t lowest_free_offset(const std::vector<Tenant>& tenants, int64_t bytes, const Life& life) {
  int64_t offset = 0;
  for (const Tenant& tenant : tenants) {
    if (tenant.begin >= offset + bytes) break;
    if (tenant.life.meets(life)) offset = std::max(offset, tenant.end);
  }
  return offset;
}

}  // namespace

Placement::Placement(const Graph& graph) {
  const std::vector<Life> lives = lives_of(graph);
  std::vector<std::vector<Tenant>> tenants;
  std::vector<bool> is_result(graph.values.size());
  for (const Ref& result : graph.results) {
    places.push_back({result.value(), blocks.size(), 0});
    is_result[result.value()] = true;
    blocks.push_back({result.device, graph[result].bytes()});
    tenants.push_back({{0, padded_bytes(graph[result]), lives[result.value()]}});
  }
  std::vector<uint32_t> order;
  std::vector<int64_t> changes(graph.steps.size() + 2);
  for (uint32_t value = 1; value < graph.values.size(); ++value) {
    if (graph.values[value].origin != Origin::kComputed || lives[value].first == SIZE_MAX) continue;
    // No device has a pebibyte either, and sums of smaller sizes cannot overflow.
    if (graph.values[value].device.is_host() || graph.values[value].bytes() >> 50 != 0)
      require_memory(graph.values[value].bytes());
    if (!is_result[value]) order.push_back(value);
    changes[lives[value].first] += graph.values[value].bytes();
    changes[lives[value].last + 1] -= graph.values[value].bytes();
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  most_live_bytes = std::ranges::max(changes);
  // Of equal ones the last go first, so that a row of them ends in step with the result.
  std::ranges::sort(order, {}, [&](uint32_t value) {
    return std::pair(-graph.values[value].bytes(), ~lives[value].first);
  });
  for (const uint32_t number : order) {
    const Value& value = graph.values[number];
    const Life& life = lives[number];
    const int64_t bytes = padded_bytes(value);
    for (size_t block = 0;; ++block) {
      if (block == blocks.size()) {
        blocks.push_back({value.device});
        tenants.emplace_back();
      }
      const bool is_arena = block >= graph.results.size();
      if (blocks[block].device != value.device ||
          (!is_arena && (blocks[block].bytes < value.bytes() ||
                         lives[graph.results[block].value()].meets(life))))
        continue;
      const int64_t offset = lowest_free_offset(tenants[block], bytes, life);
      if (!is_arena && offset + value.bytes() > blocks[block].bytes) continue;
      if (is_arena) blocks[block].bytes = std::max(blocks[block].bytes, offset + bytes);
      tenants[block].insert(std::ranges::upper_bound(tenants[block], offset, {}, &Tenant::begin),
                            {offset, offset + bytes, life});
      places.push_back({number, block, offset});
      break;
    }
  }
}

}  // namespace ferrule::impl::program
