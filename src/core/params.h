// An op's attributes as the library holds them. For each op, or each group of ops that share a
// rule, src/generated has a struct of these with the attributes' names, such as ConvolutionParams.
#pragma once

#include <cstring>
#include <string_view>
#include <vector>

#include "core/op.h"
#include "core/view.h"

namespace ferrule::impl {

struct Param {
  using Value = decltype(ferrule_attribute::value);

  // False of None.
  bool is_given() const { return kind != FERRULE_KIND_NONE; }

  int8_t kind = FERRULE_KIND_DEFAULT;  // A ferrule_kind. describe() puts in the default.
  int8_t position = 0;                 // Among the op's attributes; set by describe().
  int8_t choice_index = 0;             // In the op's list of words; set by describe().
  bool is_variable = false;            // In a recording: a number that may change between replays.
  int32_t count = 0;  // Of a list; of a variable number, its value in the recording.
  Value value = {};
};

// NOLINTBEGIN(google-explicit-constructor): each is written and read as its plain value.

struct IntParam : Param {
  IntParam() = default;
  IntParam(int64_t number) : Param{.kind = FERRULE_KIND_INT, .value = {.integer = number}} {}
  operator int64_t() const { return value.integer; }
};

struct FloatParam : Param {
  FloatParam() = default;
  FloatParam(double number) : Param{.kind = FERRULE_KIND_FLOAT, .value = {.real = number}} {}
  operator double() const { return value.real; }
};

struct BoolParam : Param {
  BoolParam() = default;
  BoolParam(bool flag) : Param{.kind = FERRULE_KIND_BOOL, .value = {.integer = flag ? 1 : 0}} {}
  operator bool() const { return is_given() && value.integer != 0; }
};

// An integer, a float or a bool.
struct NumberParam : Param {
  NumberParam() = default;
  NumberParam(double number) : Param(FloatParam(number)) {}
  bool is_float() const { return kind == FERRULE_KIND_FLOAT; }
  double real() const { return is_float() ? value.real : static_cast<double>(value.integer); }
};

struct ChoiceParam : Param {
  ChoiceParam() = default;
  ChoiceParam(const char* word) : Param{.kind = FERRULE_KIND_CHOICE, .value = {.choice = word}} {}
  ChoiceParam(DType dtype) : ChoiceParam(dtype_name(dtype)) {}
  operator std::string_view() const { return is_given() ? value.choice : ""; }
  bool operator==(const char* word) const { return std::string_view(*this) == word; }
  // Of an attribute that names one.
  DType dtype_or(DType otherwise) const {
    for (const DTypeTraits& traits : kDTypeTraits) {
      if (*this == traits.name) return traits.dtype;
    }
    return otherwise;
  }
};

// A list that it does not own, one number that stands for a list, or for some ops a word.
struct IntsParam : Param {
  IntsParam() = default;
  IntsParam(int64_t item) : Param(IntParam(item)) {}
  IntsParam(const Dims& items)
      : Param{.kind = FERRULE_KIND_INTS, .count = items.size(), .value = {.ints = items.begin()}} {}

  int size() const { return kind == FERRULE_KIND_INT ? 1 : count; }
  int64_t operator[](int i) const {
    return kind == FERRULE_KIND_INT ? value.integer : value.ints[i];
  }
  Dims dims() const {
    return kind == FERRULE_KIND_INT ? Dims{value.integer} : Dims(value.ints, value.ints + count);
  }
  // Empty unless it is one.
  std::string_view word() const { return kind == FERRULE_KIND_CHOICE ? value.choice : ""; }
};

struct FloatsParam : Param {
  int size() const { return count; }
  double operator[](int i) const { return value.floats[i]; }
};

// Any of the generated structs.
class Params {
 public:
  Params() = default;
  template <class Named>
    requires(Named::kCount > 0)
  Params(const Named& named) {
    static_assert(sizeof(Named) == Named::kCount * sizeof(Param));
    while (slots.size() < Named::kCount) slots.grow();
    std::memcpy(static_cast<void*>(slots.begin()), &named, sizeof named);
  }

  // Of a described call, whose op has this struct.
  template <class Named>
  Named as() const {
    assert(slots.size() == Named::kCount);
    Named named;
    std::memcpy(static_cast<void*>(&named), slots.begin(), sizeof named);
    return named;
  }

  // Words are compared by their addresses.
  bool operator==(const Params& other) const;

  SmallVector<Param, kMaxAttributes> slots;  // AttributeSpec::slot says which is where.
};

// NOLINTEND(google-explicit-constructor)

// Params with their own copy of each list. A checked word already points into the op table.
class KeptParams : public Params {
 public:
  KeptParams() = default;
  explicit KeptParams(const Params& borrowed);
  KeptParams(const KeptParams& other) : KeptParams(static_cast<const Params&>(other)) {}
  KeptParams(KeptParams&&) = default;
  KeptParams& operator=(const KeptParams& other) { return *this = KeptParams(other); }
  KeptParams& operator=(KeptParams&&) = default;
  ~KeptParams() = default;

 private:
  std::vector<std::vector<int64_t>> ints_;
  std::vector<std::vector<double>> floats_;
};

}  // namespace ferrule::impl
