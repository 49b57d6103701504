// The elementwise engine walks the chain's tensors, and each run that it hands over is cut into
// blocks that stay in L1. On a block the links' own vector loops run one after the other, so a
// chain gives the bits that its ops give one at a time, and no code is generated.
#include "native/elementwise/chain.h"

#include "core/generated/ids.h"
#include "core/threads.h"
#include "generated/binary.h"
#include "generated/unary.h"
#include "native/elementwise/arithmetic.h"
#include "native/elementwise/formula.h"

namespace ferrule::impl {
namespace {

// For all temporaries of a block. With the tensors' parts, they fit a 32 KiB L1d.
constexpr int64_t kScratchBytes = 16384;
constexpr int64_t kLongestBlock = 512;
constexpr size_t kMostSlots = 256;

bool is_single(const View& view) { return view.distinct().size() == 1; }

// Of an op whose first input is the running value.
std::optional<Operation::Kind> arithmetic_of(const Op& op) {
  constexpr std::pair<OpId, Operation::Kind> kKinds[] = {
      {id::kAdd, Operation::kAdd},           {id::kSubtract, Operation::kSubtract},
      {id::kMultiply, Operation::kMultiply}, {id::kDivide, Operation::kDivide},
      {id::kNegative, Operation::kNegate},   {id::kAbs, Operation::kAbs},
      {id::kSquare, Operation::kSquare}};
  for (const auto& [id, kind] : kKinds) {
    if (OpId{op.info.id} == id) return kind;
  }
  return std::nullopt;
}

Operation::Kind reversed(Operation::Kind kind) {
  return kind == Operation::kSubtract ? Operation::kSubtractFrom
         : kind == Operation::kDivide ? Operation::kDivideInto
                                      : kind;
}

class FusedLoop final : public ChainKernel {
 public:
  explicit FusedLoop(const Chain& chain) : input_count_(chain.inputs.size()) {
    for (const View& input : chain.inputs) {
      values_.push_back({{input.dtype, add_slot(input.dtype, is_single(input))}});
      is_flat_ &= is_single(input) ||
                  (input.shape == chain.links[0].call->result.shape && input.is_contiguous());
    }
    for (const int output : chain.outputs) {
      const View& result = chain.links[static_cast<size_t>(output)].call->result;
      add_slot(result.dtype, false);
    }
    tensor_count_ = slots_.size();
    for (size_t link = 0; link < chain.links.size(); ++link) {
      const auto output = static_cast<size_t>(
          std::ranges::find(chain.outputs, static_cast<int>(link)) - chain.outputs.begin());
      add_link(chain.links[link],
               output < chain.outputs.size() ? static_cast<int>(input_count_ + output) : -1);
    }
    find_arithmetic(chain.links[0].call->context.isa);
    place_temporaries();
  }

  void run(const Context& context, std::span<const View> views) const override {
    const View& last = views.back();
    const int64_t count = last.size();
    if (is_flat_ && cycles_ * static_cast<double>(count) < kCyclesPerThread &&
        std::ranges::all_of(views.subspan(input_count_), &View::is_contiguous)) {
      char* starts[kMostSlots];
      for (size_t i = 0; i < views.size(); ++i) starts[i] = views[i].as<char>();
      return run_blocks(starts, count);
    }
    ElementwiseLoop loop(context, last.shape);
    for (size_t i = 0; i < views.size(); ++i) {
      if (!slots_[i].is_single)
        loop.add(views[i], i < input_count_ ? ElementwiseLoop::kRead : ElementwiseLoop::kWrite,
                 views[i].dtype);
    }
    loop.run(cycles_, ElementwiseLoop::Order::kAny, [&](const Run& run) {
      char* starts[kMostSlots];
      int next = 0;
      for (size_t i = 0; i < views.size(); ++i)
        starts[i] = slots_[i].is_single ? views[i].as<char>() : run.operand<char>(next++);
      run_blocks(starts, run.count);
    });
  }

  // `starts` has the tensors' first elements, and room for the temporaries'.
  void run_blocks(char** starts, int64_t count) const {
    alignas(64) char scratch[kScratchBytes];
    for (size_t i = tensor_count_; i < slots_.size(); ++i) starts[i] = scratch + slots_[i].offset;
    Run run;
    for (; count > 0; count -= run.count) {
      run.count = std::min(count, block_);
      const bool is_in_groups = run.count >= kArithmeticGroup;
      if (is_in_groups) run.count -= run.count % kArithmeticGroup;
      for (size_t next = 0; next < instructions_.size();) {
        const Instruction& instruction = instructions_[next];
        if (is_in_groups && instruction.arithmetic != nullptr) {
          instruction.arithmetic(instruction.operations, starts, run.count);
          next += instruction.stretch;
          continue;
        }
        ++next;
        if (instruction.loop == nullptr) {
          instruction.convert(starts[instruction.slots[0]], starts[instruction.slots[1]],
                              instruction.repeating != 0 ? 1 : run.count);
          continue;
        }
        for (int i = 0; i < instruction.slots.size(); ++i)
          run.operands[i] = starts[instruction.slots[i]];
        run.repeating = instruction.repeating;
        if (!instruction.loop(run, instruction.constants))
          redo_overflows(*instruction.op, instruction.constants, instruction.lane, run);
      }
      for (size_t i = 0; i < tensor_count_; ++i)
        starts[i] += slots_[i].is_single ? 0 : run.count * slots_[i].item_bytes;
    }
  }

 private:
  // A block's worth of elements: of a tensor, which come first, or of a temporary.
  struct Slot {
    int64_t item_bytes;
    bool is_single;      // One element stands for all.
    int64_t offset = 0;  // Of a temporary, in the scratch memory.
  };

  struct Instruction {
    Loop loop = nullptr;  // Or else it converts.
    Converter convert = nullptr;
    SmallVector<int, kMaxOperands> slots = {};  // The result is last.
    uint32_t repeating = 0;
    Constants constants = {};
    const Op* op = nullptr;
    DType lane = DType::kFloat32;
    // If it starts a stretch of plain arithmetic: that in registers, and its count of instructions.
    Arithmetic arithmetic = nullptr;
    std::vector<Operation> operations = {};
    size_t stretch = 1;
  };

  int add_slot(DType dtype, bool is_single) {
    slots_.push_back({item_bytes(dtype), is_single});
    return static_cast<int>(slots_.size()) - 1;
  }

  int add_conversion(Isa isa, int from, DType have, DType wanted, int to) {
    const bool is_single = slots_[static_cast<size_t>(from)].is_single;
    if (to < 0) to = add_slot(wanted, is_single);
    instructions_.push_back({.convert = converter_for(isa, have, wanted),
                             .slots = {from, to},
                             .repeating = is_single ? 1U : 0U});
    cycles_ += 0.1;
    return to;
  }

  // The slot that has a value in this dtype.
  int slot_as(Isa isa, int value, DType dtype) {
    std::vector<std::pair<DType, int>>& forms = values_[static_cast<size_t>(value)];
    const auto known = std::ranges::find(forms, dtype, &std::pair<DType, int>::first);
    if (known != forms.end()) return known->second;
    return forms
        .emplace_back(dtype, add_conversion(isa, forms[0].second, forms[0].first, dtype, -1))
        .second;
  }

  // `stored` is the slot of the tensor that gets the result, or -1.
  void add_link(const Chain::Link& link, int stored) {
    const Call& call = *link.call;
    const Isa isa = call.context.isa;
    const DType dtype = call.result.dtype;
    if (call.is(id::kAstype)) {
      const auto [have, from] = values_[static_cast<size_t>(link.sources[0])][0];
      values_.push_back({{dtype, add_conversion(isa, from, have, dtype, stored)}});
      return;
    }
    const Loops loops = call.variant->native->loops(call);
    const auto [loop, lane] = loop_for(*loops.formula, loops.dtype);
    std::vector<int> sources = link.sources;
    if (call.op.is_backward()) std::ranges::rotate(sources, sources.end() - 1);
    if (loops.swaps) std::swap(sources[0], sources[1]);
    Instruction instruction{
        .loop = loop, .constants = constants_of(call), .op = &call.op, .lane = lane};
    for (const int source : sources) {
      const int slot = slot_as(isa, source, lane);
      if (slots_[static_cast<size_t>(slot)].is_single)
        instruction.repeating |= 1U << instruction.slots.size();
      instruction.slots.push_back(slot);
    }
    const DType made = loops.formula->is_predicate ? DType::kBool : lane;
    const int result = made == dtype && stored >= 0 ? stored : add_slot(made, false);
    instruction.slots.push_back(result);
    instructions_.push_back(instruction);
    cycles_ += loops.formula->cycles * static_cast<double>(item_bytes(lane)) / 4;
    // A 16-bit float is rounded after each link, as it would be in memory.
    values_.push_back(
        {{dtype, made == dtype ? result : add_conversion(isa, result, made, dtype, stored)}});
  }

  // For each slot, the last instruction that names it.
  std::vector<size_t> last_uses() const {
    std::vector<size_t> last(slots_.size());
    for (size_t i = 0; i < instructions_.size(); ++i) {
      for (const int slot : instructions_[i].slots) last[static_cast<size_t>(slot)] = i;
    }
    return last;
  }

  void find_arithmetic(Isa isa) {
    const std::vector<size_t> last_use = last_uses();
    const auto with = [&](Operation::Kind kind, int slot) {
      return Operation{kind, slots_[static_cast<size_t>(slot)].is_single,
                       static_cast<int16_t>(slot)};
    };
    for (size_t first = 0, end = 0; first < instructions_.size();
         first = std::max(end, first + 1)) {
      Instruction& head = instructions_[first];
      std::vector<Operation> operations;
      int held = -1;
      for (end = first; end < instructions_.size(); ++end) {
        const Instruction& next = instructions_[end];
        const bool fits = next.op != nullptr && next.lane == head.lane && is_floating(next.lane);
        const std::optional<Operation::Kind> kind = fits ? arithmetic_of(*next.op) : std::nullopt;
        if (!kind) break;
        const int a = next.slots[0];
        const int b = next.slots[next.slots.size() - 2];
        if (held != a && held != b) {
          operations.push_back(with(Operation::kLoad, held = a));
        } else if ((a != b || next.slots.size() == 2) &&
                   static_cast<size_t>(held) >= tensor_count_ &&
                   last_use[static_cast<size_t>(held)] == end) {
          operations.pop_back();  // Nothing reads what that has stored.
        }
        operations.push_back(held == a ? with(*kind, b) : with(reversed(*kind), a));
        operations.push_back(with(Operation::kStore, held = next.slots.back()));
      }
      if (end < first + 2) continue;
      tune_for_memory(operations, static_cast<int>(input_count_));
      head.arithmetic = arithmetic_for(isa, head.lane);
      head.operations = std::move(operations);
      head.stretch = end - first;
    }
  }

  // Temporaries share a register once they are dead. None is its own instruction's input, which a
  // derivative may have to read again.
  void place_temporaries() {
    std::vector<size_t> last_use = last_uses();
    // A stretch of arithmetic reads a single element again for each group.
    for (size_t slot = 0; slot < slots_.size(); ++slot) {
      if (slots_[slot].is_single) last_use[slot] = SIZE_MAX;
    }
    int64_t widest = 1;
    std::vector<size_t> busy_until;
    for (size_t i = 0; i < instructions_.size(); ++i) {
      const auto result = static_cast<size_t>(instructions_[i].slots.back());
      if (result < tensor_count_) continue;
      const auto free = static_cast<size_t>(
          std::ranges::find_if(busy_until, [&](size_t until) { return until < i; }) -
          busy_until.begin());
      if (free == busy_until.size()) busy_until.push_back(0);
      busy_until[free] = last_use[result];
      slots_[result].offset = static_cast<int64_t>(free);
      widest = std::max(widest, slots_[result].item_bytes);
    }
    block_ = std::min(kLongestBlock, kScratchBytes / std::max<int64_t>(std::ssize(busy_until), 1) /
                                         widest / 16 * 16);
    for (Slot& slot : slots_) slot.offset *= block_ * widest;
    values_ = {};
  }

  size_t input_count_;
  size_t tensor_count_ = 0;
  bool is_flat_ = true;
  double cycles_ = 0;  // For an element.
  int64_t block_ = 0;
  std::vector<Slot> slots_;
  std::vector<Instruction> instructions_;
  // While it is bound: for each input and link the slots that have it, first in its own dtype.
  std::vector<std::vector<std::pair<DType, int>>> values_;
};

}  // namespace

bool is_native_link(const Call& call) {
  if (call.is(id::kAstype))
    return call.inputs[0].dtype != call.result.dtype && !is_single(call.inputs[0]);
  const Kernel* kernel = call.variant->native;
  // A chain checks no elements, and power has to check integer exponents.
  const bool is_checked =
      call.variant->rule->check_elements != nullptr && !is_floating(call.result.dtype);
  return kernel != nullptr && kernel->loops != nullptr && !is_checked &&
         kernel->loops(call).formula != nullptr;
}

bool fits_native_chain(std::span<const View> inputs, size_t outputs) {
  constexpr size_t kMostInputs = 24;
  const auto tensors =
      static_cast<size_t>(std::ssize(inputs) - std::ranges::count_if(inputs, is_single));
  return tensors + outputs <= kMaxOperands && inputs.size() <= kMostInputs;
}

Follower::Follower(const ChainKernel& chain, std::span<const View> views, int64_t cols)
    : chain_(chain), views_(views), cols_(cols) {
  for (size_t i = 0; i < views.size(); ++i) {
    if (const int64_t count = views[i].distinct().size(); count > 1)
      (count == views.back().size() ? are_whole_ : are_vectors_) |= uint64_t{1} << i;
  }
}

void Follower::run_block(int64_t row, int64_t col, int64_t rows, int64_t cols) const {
  const int64_t together = cols == cols_ && are_vectors_ == 0 ? rows : 1;
  char* starts[kMostSlots];
  for (const int64_t end = row + rows; row < end; row += together) {
    for (size_t i = 0; i < views_.size(); ++i) {
      const int64_t first = (are_whole_ >> i & 1) != 0     ? row * cols_ + col
                            : (are_vectors_ >> i & 1) != 0 ? col
                                                           : 0;
      starts[i] = views_[i].as<char>() + first * item_bytes(views_[i].dtype);
    }
    static_cast<const FusedLoop&>(chain_).run_blocks(starts, together * cols);
  }
}

std::unique_ptr<const ChainKernel> bind_native_chain(const Chain& chain) {
  return std::make_unique<FusedLoop>(chain);
}

}  // namespace ferrule::impl
