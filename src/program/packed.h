// The constants that a program has folded and its kernels have packed, which the programs for other
// shapes share.
#pragma once

#include <map>
#include <string>

#include "core/call.h"

namespace ferrule::impl::program {

// A step on constants. It keeps no elements alive.
struct FoldedStep {
  uint64_t serial;
  Context context;
  // While these live, no other constant or pattern gets an address that the step's key names.
  std::vector<std::weak_ptr<const void>> sources;
  std::vector<PatternRef> patterns;
  std::vector<std::pair<std::byte*, std::weak_ptr<const void>>> results;
};

// It knows a constant by its address, so the program that owns the constant must live as long.
class PackedConstants {
 public:
  // As kernel.prepare(call).
  void prepare(Call& call, const Kernel& kernel);

  // The step with this key, as another program has it, or else the fresh one.
  FoldedStep& folded(const std::string& key, FoldedStep fresh);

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
  std::multimap<std::string, FoldedStep> folded_;
};

}  // namespace ferrule::impl::program
