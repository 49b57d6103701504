// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kArgmax{5};
constexpr OpId kSum{17};
constexpr OpId kMean{140};
constexpr OpId kProd{141};
constexpr OpId kMax{142};
constexpr OpId kMin{143};
constexpr OpId kArgmin{144};
constexpr OpId kVar{145};
constexpr OpId kStd{146};
constexpr OpId kLogsumexp{147};
constexpr OpId kAny{262};
constexpr OpId kAll{263};
constexpr OpId kCountNonzero{264};
constexpr OpId kSumTo{1004};
constexpr OpId kProdBackward{11410};
}  // namespace id

struct ReductionParams {
  static constexpr int kCount = 3;
  IntsParam axis = {};
  BoolParam keepdims = {};
  FloatParam ddof = {};
};

struct SumToParams {
  static constexpr int kCount = 1;
  IntsParam shape = {};
};

namespace ops {
extern const Rule argmax;
extern const Rule sum;
extern const Rule sparse_sum;
extern const Rule mean;
extern const Rule prod;
extern const Rule max;
extern const Rule min;
extern const Rule argmin;
extern const Rule var;
extern const Rule std;
extern const Rule logsumexp;
extern const Rule any;
extern const Rule all;
extern const Rule count_nonzero;
extern const Rule sum_to;
extern const Rule sparse_sum_to;
extern const Rule prod_backward;
}  // namespace ops

namespace native {
extern const Kernel argmax;
extern const Kernel sum;
extern const Kernel sparse_sum;
extern const Kernel mean;
extern const Kernel prod;
extern const Kernel max;
extern const Kernel min;
extern const Kernel argmin;
extern const Kernel var;
extern const Kernel std;
extern const Kernel logsumexp;
extern const Kernel any;
extern const Kernel all;
extern const Kernel count_nonzero;
extern const Kernel sum_to;
extern const Kernel sparse_sum_to;
}  // namespace native

}  // namespace ferrule::impl
