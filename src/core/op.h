// What an op is made of: its row of the table in spec/, its rule, and a kernel on each back end.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "ferrule/ferrule.h"

namespace ferrule::impl {

struct Call;
struct Definition;
struct Description;
struct Gradients;
struct Independence;
struct Loops;
struct View;

// src/generated/FAMILY.h names these, in namespace id, and declares the rules and the native
// kernels.
enum class OpId : uint32_t {};

// An op on one back end. It may assume a described call, a result that is not empty (of several,
// one at least), and that no input overlaps a result, unless the two are the same view and
// Op::may_overwrite says so.
struct Kernel {
  // The reason for not taking the call, or an empty string. Null takes all calls on the CPU.
  std::string (*decline)(const Call&) = nullptr;
  // The work that a plan keeps: it sets Call::state, and a sparse result's pattern where the rule
  // could not. It reads the elements of structural and constant inputs only.
  void (*prepare)(Call&) = nullptr;
  // If what `prepare` makes of a constant second input serves other shapes of the first: a number
  // that is the same for all of those.
  int (*packing)(const Call&) = nullptr;
  void (*run)(const Call&) = nullptr;
  // Of a native elementwise kernel: the vector loop that `run` comes down to, for fusing.
  Loops (*loops)(const Call&) = nullptr;
  // Otherwise the result is contiguous, and is copied if the caller's is not.
  bool any_result_strides = false;
  // Otherwise `run` gets float32 copies in place of float16 and bfloat16 tensors.
  bool takes_halves = false;
  // `run` fails as the rule's check_elements does, but perhaps after it has written to the result.
  bool checks_elements = false;
};

// Runs the `steps` of the call's rule, on any back end.
extern const Kernel kComposite;

// What an op means, whoever runs it.
struct Rule {
  // Checks what the table cannot say about shapes and attributes, and describes the result.
  void (*infer)(Description&) = nullptr;
  // Checks the inputs' elements, such as indices, before anything is written.
  void (*check_elements)(const Description&) = nullptr;
  void (*gradient)(const Call&, Gradients&) = nullptr;
  // The same for a cotangent of the second result. Only a recording calls it.
  void (*second_gradient)(const Call&, Gradients&) = nullptr;
  // Otherwise `gradient` gets float32 copies of float16 and bfloat16 tensors, so that what it
  // computes in several steps is rounded once.
  bool gradient_takes_halves = false;
  // The results once more, from simpler ops on recorded values. A recording differentiates that
  // where `gradient` is null, or knows too few of the results.
  std::vector<View> (*composed)(const Call&) = nullptr;
  // The results from calls of other ops, which run or are recorded. They may have any strides. A
  // back end that has no kernel for the op runs this.
  void (*steps)(const Call&) = nullptr;
  // The axes along which a call falls into parts that need nothing of one another.
  Independence (*independence)(const Description&) = nullptr;
  const Definition* definition = nullptr;  // Of an op that has a formula for each element.
  Kernel reference = {};  // Left empty where only another library can define the op.
};

// An op for dense inputs, or for calls that have a sparse one. Most ops have one variant for both.
struct Variant {
  const Rule* rule;
  const Kernel* native;
};

constexpr int kMaxInputs = 8;  // But for a list.
constexpr int kMaxAttributes = 10;
constexpr int kMaxChoices = 8;

enum class Layout : uint8_t { kDense, kSparse, kEither };
enum class Role : uint8_t {
  kValues,
  kState,
  kIndex,
  kIndexOrValues,
  kMask,
  kMaskOrValues,
  kUnread
};
enum class DTypeSet : uint8_t { kSingleOrDouble, kFloat, kNumber, kAny, kInteger, kBits };

struct InputSpec {
  Layout layout;
  Role role;
  bool structural;
  bool unrounded;
  bool narrow;
  OpId backward;  // The op that gives this input its gradient in one pass, or zero.
};

struct AttributeSpec {
  ferrule_attribute default_value;
  int slot;   // In the op's struct of params.
  int count;  // Of a list, or 0 for any.
  int most;
  bool variable;
  bool is_number;  // An integer or a bool stays one.
  bool is_device;  // Its type and its id.
  const char* choices[kMaxChoices];
};

// spec/README.md explains the members.
struct Op {
  ferrule_op_info info;
  InputSpec inputs[kMaxInputs];
  AttributeSpec attributes[kMaxAttributes];
  int slot_count;
  uint32_t unused_slots;  // A bit for each that only other ops with this struct have.
  OpId forward;           // The op itself, unless it is the backward op
  int operand;            // for this input of that one; otherwise -1.
  DTypeSet dtypes;
  bool view;
  bool elementwise;
  bool amends;
  bool sized_by_values;
  bool internal;
  Variant dense;
  Variant sparse;

  bool is_backward() const { return operand >= 0; }
  bool is_composite() const { return dense.native == &kComposite; }
  // Whether it changes some of its inputs.
  bool updates() const { return (info.arguments[0].flags & FERRULE_ARGUMENT_UPDATED) != 0; }
  // Whether the result may be the very view of this input.
  bool may_overwrite(int input) const { return elementwise || (amends && input == 0); }
  bool takes_list() const { return (info.arguments[0].flags & FERRULE_ARGUMENT_LIST) != 0; }
  // The argument that an input belongs to.
  int argument_of(int input) const { return input < info.input_count ? input : 0; }
  const InputSpec& input(int i) const { return inputs[argument_of(i)]; }
  bool input_has(int i, uint32_t flag) const {
    return (info.arguments[argument_of(i)].flags & flag) != 0;
  }
};

// The public ops come first.
std::span<const Op> op_table();
const Op* op_with_id(uint32_t id);

inline const Op& op_of(OpId id) { return *op_with_id(static_cast<uint32_t>(id)); }

}  // namespace ferrule::impl
