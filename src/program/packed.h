// The weights that a program's kernels have packed, which the programs for other shapes share.
#pragma once

#include <map>

#include "core/call.h"

namespace ferrule::impl::program {

// It knows a constant by its address, so the program that owns the constant must live as long.
class PackedConstants {
 public:
  // As kernel.prepare(call).
  void prepare(Call& call, const Kernel& kernel);

  std::vector<const PackedConstants*> others;  // Where to look too.

 private:
  struct Item {
    const Op* op;
    Context context;
    KeptParams params;
    View weight;
    int packing;
    std::shared_ptr<const void> state;
  };

  const Item* find(const Call& call, int packing) const;

  std::multimap<const void*, Item> items_;
};

}  // namespace ferrule::impl::program
