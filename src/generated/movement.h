// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kTake{6};
constexpr OpId kConcatenate{120};
constexpr OpId kPad{121};
constexpr OpId kRoll{122};
constexpr OpId kTril{123};
constexpr OpId kTriu{124};
constexpr OpId kTakeAlongAxis{125};
constexpr OpId kTopk{126};
constexpr OpId kScatterAdd{127};
constexpr OpId kScatterReduce{270};
constexpr OpId kPutAlongAxis{271};
}  // namespace id

struct TakeParams {
  static constexpr int kCount = 3;
  IntParam axis = {};
  ChoiceParam reduce = {};
  BoolParam include_self = {};
};

struct ConcatenateParams {
  static constexpr int kCount = 1;
  IntParam axis = {};
};

struct PadParams {
  static constexpr int kCount = 3;
  IntsParam pad_width = {};
  ChoiceParam mode = {};
  FloatParam constant_values = {};
};

struct RollParams {
  static constexpr int kCount = 2;
  IntsParam shift = {};
  IntsParam axis = {};
};

struct TriangleParams {
  static constexpr int kCount = 1;
  IntParam k = {};
};

struct TopkParams {
  static constexpr int kCount = 3;
  IntParam k = {};
  IntParam axis = {};
  BoolParam largest = {};
};

namespace ops {
extern const Rule take;
extern const Rule sparse_take;
extern const Rule concatenate;
extern const Rule pad;
extern const Rule roll;
extern const Rule tril;
extern const Rule triu;
extern const Rule take_along_axis;
extern const Rule topk;
extern const Rule scatter_add;
extern const Rule scatter_reduce;
extern const Rule put_along_axis;
}  // namespace ops

namespace native {
extern const Kernel take;
extern const Kernel sparse_take;
extern const Kernel concatenate;
extern const Kernel pad;
extern const Kernel roll;
extern const Kernel tril;
extern const Kernel triu;
extern const Kernel take_along_axis;
extern const Kernel topk;
extern const Kernel scatter_add;
extern const Kernel scatter_reduce;
extern const Kernel put_along_axis;
}  // namespace native

}  // namespace ferrule::impl
