#include "program/graph.h"

#include <bit>

#include "core/generated/ids.h"
#include "core/overlap.h"

namespace ferrule::impl::program {
namespace {

// Where every symbol's buffer seems to start. No system maps the first page, so a stray read of a
// small one faults.
constexpr uintptr_t kSymbolAddress = 256;

}  // namespace

Ref::Ref(const View& layout, uint32_t value, int64_t offset)
    : View(layout), pattern_owner(layout.pattern) {
  symbol = value;
  data = std::bit_cast<void*>(kSymbolAddress + static_cast<uintptr_t>(offset * item_bytes(dtype)));
}

int64_t Ref::offset_in_symbol(const View& view) {
  if (view.size() == 0) return 0;
  return static_cast<int64_t>(std::bit_cast<uintptr_t>(view.data) - kSymbolAddress) /
         item_bytes(view.dtype);
}

bool Ref::operator==(const Ref& other) const {
  return symbol == other.symbol && is_same_view(*this, other);
}

View packed_like(const View& model) {
  View packed = model;
  packed.strides = row_major_strides(model.shape);
  follow_memory_order(model, packed);
  return packed;
}

uint32_t Graph::add(Value value) {
  values.push_back(std::move(value));
  return static_cast<uint32_t>(values.size() - 1);
}

Ref Graph::add_like(const View& described) {
  Ref ref(described,
          add({.dtype = described.dtype, .device = described.device, .count = described.size()}),
          0);
  ref.flags = 0;
  return ref;
}

Ref Graph::whole(uint32_t value) const {
  View vector = View::row_major(nullptr, values[value].dtype, {values[value].count});
  vector.device = values[value].device;
  return {vector, value, 0};
}

bool Graph::covers(const Ref& ref) const {
  return ref.size() == (*this)[ref].count && !overlaps_itself(ref);
}

bool Graph::may_alias(uint32_t a, uint32_t b) const {
  if (a == b) return true;
  if (!values[a].is_external() || !values[b].is_external()) return false;
  return values[a].device == values[b].device &&
         addresses(located(whole(a))).meets(addresses(located(whole(b))));
}

bool Graph::writes_external(const Step& step) const {
  return std::ranges::any_of(
      step.outputs, [&](const Output& output) { return (*this)[output.ref].is_external(); });
}

View Graph::located(const Ref& ref) const {
  View view = ref;
  view.symbol = 0;
  view.data = ref.value() == 0 ? nullptr : (*this)[ref].data + ref.offset() * item_bytes(ref.dtype);
  return view;
}

Step copy_step(const Context& context, const Ref& from, const Ref& to) {
  Step step{.op = &op_of(id::kCopy),
            .context = std::make_shared<Context>(with_own_kernels(context))};
  step.inputs.push_back(from);
  step.outputs.push_back({to});
  step.inputs[0].pattern = step.outputs[0].ref.pattern = nullptr;
  return step;
}

std::vector<int> count_uses(const Graph& graph) {
  std::vector<int> uses(graph.values.size());
  for (const Step& step : graph.steps) {
    Step::for_each_read(step, [&](const Ref& ref) { ++uses[ref.value()]; });
    for (const Output& output : step.outputs) ++uses[output.base];
  }
  for (const Ref& result : graph.results) ++uses[result.value()];
  return uses;
}

}  // namespace ferrule::impl::program
