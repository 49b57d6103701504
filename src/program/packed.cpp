#include "program/packed.h"

#include "core/overlap.h"

namespace ferrule::impl::program {

const PackedConstants::Item* PackedConstants::find(const Call& call, int packing) const {
  for (auto [entry, end] = items_.equal_range(call.inputs[1].data); entry != end; ++entry) {
    const Item& item = entry->second;
    if (item.op == &call.op && item.packing == packing && item.context == call.context &&
        item.params == call.params && is_same_view(item.weight, call.inputs[1]))
      return &item;
  }
  return nullptr;
}

FoldedStep& PackedConstants::folded(const std::string& key, FoldedStep fresh) {
  for (const PackedConstants* other : others) {
    const auto known = other->folded_.find(key);
    if (known != other->folded_.end() && known->second.context == fresh.context)
      return folded_.emplace(key, known->second)->second;
  }
  return folded_.emplace(key, std::move(fresh))->second;
}

void PackedConstants::prepare(Call& call, const Kernel& kernel) {
  if (kernel.packing == nullptr || !call.is_constant(1)) return kernel.prepare(call);
  const int packing = kernel.packing(call);
  const Item* known = find(call, packing);
  if (known != nullptr) {
    call.state = known->state;
    return;
  }
  for (size_t i = 0; known == nullptr && i < others.size(); ++i)
    known = others[i]->find(call, packing);
  if (known != nullptr) {
    call.state = known->state;
  } else {
    kernel.prepare(call);
  }
  items_.emplace(call.inputs[1].data, Item{&call.op, call.context, KeptParams(call.params),
                                           call.inputs[1], packing, call.state});
}

}  // namespace ferrule::impl::program
