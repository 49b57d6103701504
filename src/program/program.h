// A graph whose steps are bound: each has its kernel, what that has prepared, and its memory's
// place.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "core/chain.h"
#include "core/dispatch.h"
#include "core/plan.h"
#include "program/graph.h"
#include "program/packed.h"
#include "program/placement.h"

namespace ferrule::impl::program {

// Immutable. Many threads may run it at once.
class Program {
 public:
  // Constants are folded and packed only for a program that is kept. One for a block of edges has
  // all its values in the cache anyway.
  enum class Use : uint8_t { kOnce, kKept, kOnEdges };

  // It takes packed constants from `packed`, and adds its own.
  Program(Graph graph, const Context& context, Use use, PackedConstants& packed);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  // The arguments have the layouts of those that were recorded. Returns nothing, and has changed
  // nothing, if the recording does not hold for these: a guard fails, or they share memory in
  // another way. If `is_alone`, it uses no other thread.
  std::optional<std::vector<Array>> run(std::span<const View> arguments,
                                        bool is_alone = false) const;
  // Runs it `count` times on this thread, in the same memory. It must have no guard and write to no
  // argument. `fill` changes the arguments' elements before each run, and `use` gets the results.
  void repeat(std::span<const View> arguments, int64_t count,
              const std::function<void(int64_t)>& fill,
              const std::function<void(int64_t, std::span<const View>)>& use) const;
  bool holds_for(std::span<const View> arguments) const;
  // The seconds that each step takes, at best, on arguments that it holds for. What it would change
  // in place, it changes in copies.
  std::vector<double> time(std::span<const View> arguments) const;

  const Graph& graph() const { return graph_; }
  const Placement& placement() const { return placement_; }
  // Who runs a step; nothing if each run asks the back ends, as those that look at elements need.
  std::optional<Backend> backend_of(size_t step) const;

 private:
  struct Binding {
    std::optional<Choice> choice;  // Without one, the step is dispatched in each run.
    std::shared_ptr<const void> state;
    uint32_t constant_inputs = 0;
    Lazy<std::unique_ptr<Plan>> plan;  // For such a step, from the first run.
    std::unique_ptr<const ChainKernel> chain;
    std::vector<std::unique_ptr<const Program>> blocks;  // One for each of the step's graphs.
  };
  class Frame;
  class Run;
  using Overlaps = std::vector<std::array<int64_t, 3>>;

  // Of a graph that has been through the passes.
  Program(Graph graph, Use use, PackedConstants& packed);

  void bind(const Step& step, Binding& binding, PackedConstants& packed);
  bool can_write_directly(const Step& step, const Kernel& kernel) const;
  // With the elements of the constants, and of nothing else.
  View before_run(const Ref& ref) const;
  void find_overlaps(const std::vector<std::byte*>& addresses, Overlaps& found) const;

  Use use_;
  Graph graph_;
  Placement placement_;
  std::vector<Binding> bindings_;
  // The caller's memory that steps use, and whether they write to it. Empty if they write to none.
  std::vector<std::pair<uint32_t, bool>> externals_;
  Overlaps overlaps_;
  size_t guarded_steps_ = 0;  // Up to the last guard.
  size_t reported_step_ =
      SIZE_MAX;  // For last_run(), unless a step that is dispatched comes later.
  mutable Spares<Frame> frames_;
};

}  // namespace ferrule::impl::program
