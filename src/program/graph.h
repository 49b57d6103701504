// A recorded function: buffers, and steps that each apply one op to views of them.
//
// A computed buffer is written once. A step that changes part of one makes a new buffer, which
// starts out as the old one, its base. The caller's memory is different: steps write to it in
// place, so their order matters wherever they might share it. Views are no steps at all, only other
// strides.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/call.h"
#include "core/overlap.h"

namespace ferrule::impl::program {

// A view of one of a graph's values, whose number is its symbol.
struct Ref : View {
  Ref() = default;
  // The view's shape and strides, from this element of that value on.
  Ref(const View& layout, uint32_t value, int64_t offset);

  // 0 for an input that is absent, or whose elements are not read.
  uint32_t value() const { return symbol; }
  int64_t offset() const { return offset_in_symbol(*this); }
  // The same view of another value, in which its elements lie `shift` further on.
  Ref moved(uint32_t value, int64_t shift = 0) const { return {*this, value, offset() + shift}; }
  bool operator==(const Ref& other) const;

  static int64_t offset_in_symbol(const View& view);

  PatternRef pattern_owner;
};

// A view of that shape without gaps, in the model's memory order.
View packed_like(const View& model);

enum class Origin : uint8_t {
  kComputed,
  kConstant,  // A copy that the graph owns.
  kArgument,  // The caller's memory, at another address in each call.
  kCaptured,  // The caller's memory, always at the same address.
};

struct Value {
  bool is_external() const { return origin == Origin::kArgument || origin == Origin::kCaptured; }
  int64_t bytes() const { return count * item_bytes(dtype); }

  Origin origin = Origin::kComputed;
  DType dtype = DType::kFloat32;
  Device device = {};
  int64_t count = 0;  // Of its elements.
  // Its first element while the function was recorded. A computed value has none, unless it was
  // needed then.
  std::byte* data = nullptr;
  std::shared_ptr<const void> owner = nullptr;
};

struct Output {
  Ref ref;
  uint32_t base = 0;
};

// A number that an op takes as an attribute, and that each replay computes anew.
struct Variable {
  int slot;
  Ref ref;
};

struct Blocks;
struct EdgeLoop;

struct Step {
  enum class Kind : uint8_t {
    kOp,
    kCheck,   // An op whose results are not needed, but whose indices must be in range.
    kGuard,   // The recording holds only if its two inputs are equal.
    kChain,   // Elementwise ops that run in one pass: the `links`.
    kBlocks,  // Steps that run together, a few rows at a time: the `blocks`.
    kEdges,   // Steps that gather, work on and scatter a few edges at a time: the `loop`.
  };

  bool is(OpId id) const { return kind == Kind::kOp && op->info.id == static_cast<uint32_t>(id); }

  // Calls visit(ref) for each view that it reads, but for the bases.
  template <class Self, class Visit>
  static void for_each_read(Self& step, const Visit& visit) {
    for (auto& input : step.inputs) {
      if (input.value() != 0) visit(input);
    }
    for (auto& variable : step.variables) visit(variable.ref);
  }

  Kind kind = Kind::kOp;
  bool is_users = false;  // The function called it, and not a gradient rule.
  bool follows = false;   // Of a chain: the product before it runs it, on each block of its result.
  const Op* op = nullptr;
  std::shared_ptr<const Context> context = nullptr;
  KeptParams params = {};
  std::vector<Variable> variables = {};
  std::vector<Ref> inputs = {};
  // The results, or of an op that works in place the inputs that it updates, in order.
  std::vector<Output> outputs = {};
  std::shared_ptr<const void> native_state = nullptr;  // From finding a sparse result's pattern.
  std::vector<Step> links = {};
  std::vector<int> sources = {};  // Of a link and of a chain, as in Chain::Link and Chain::outputs.
  std::shared_ptr<const Blocks> blocks = nullptr;
  std::shared_ptr<const EdgeLoop> loop = nullptr;
};

// Captured memory that the function made for itself and then wrote to. Each run works on a copy.
struct Local {
  std::byte* begin;
  std::byte* end;
  Device device;
  std::vector<uint32_t> values;
};

struct Graph {
  uint32_t add(Value value);
  // A computed value that a view without gaps covers, and that view of it.
  Ref add_like(const View& described);
  // All of a value, as a vector.
  Ref whole(uint32_t value) const;
  const Value& operator[](const Ref& ref) const { return values[ref.value()]; }

  // Whether the view has each element of its value exactly once.
  bool covers(const Ref& ref) const;
  // Whether they are one value, or were in the same memory when the function was recorded.
  bool may_alias(uint32_t a, uint32_t b) const;
  bool writes_external(const Step& step) const;
  // The view of the elements that the value had then.
  View located(const Ref& ref) const;

  std::vector<Value> values = {Value()};  // Number 0 stands for none.
  std::deque<Step> steps;
  std::vector<uint32_t> arguments;  // The value of each, or 0 for one that is constant.
  std::vector<Ref> results;
  std::vector<Local> locals;
};

constexpr int kMostBlockArguments = 24;

// What a step does to each block of rows. The graphs' arguments are its inputs and then its
// outputs.
struct Blocks {
  // The part of an argument that this block has.
  View part(const View& whole, size_t argument, int64_t block) const {
    const int64_t first = block * rows[argument];
    return rows[argument] == 0
               ? whole
               : whole.slice(0, first, std::min(rows[argument], whole.shape[0] - first));
  }

  int64_t count = 0;
  std::vector<int64_t> rows;  // For each argument; 0 if each block has all of it.
  std::vector<Graph> graphs;  // Of a block, and of the last if that is shorter.
};

// A copy by the native back end, or on the tensors' device.
Step copy_step(const Context& context, const Ref& from, const Ref& to);

// How many times each value is read: by steps, as a base, and as a result.
std::vector<int> count_uses(const Graph& graph);

}  // namespace ferrule::impl::program
