// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kNegative{60};
constexpr OpId kAbs{61};
constexpr OpId kSign{62};
constexpr OpId kSquare{63};
constexpr OpId kSqrt{64};
constexpr OpId kRsqrt{65};
constexpr OpId kReciprocal{66};
constexpr OpId kExp{67};
constexpr OpId kExpm1{68};
constexpr OpId kLog{69};
constexpr OpId kLog1p{70};
constexpr OpId kSin{71};
constexpr OpId kCos{72};
constexpr OpId kTan{73};
constexpr OpId kArctan{74};
constexpr OpId kTanh{75};
constexpr OpId kErf{76};
constexpr OpId kLgamma{77};
constexpr OpId kDigamma{78};
constexpr OpId kPolygamma{79};
constexpr OpId kLogicalNot{80};
constexpr OpId kNanToNum{81};
constexpr OpId kLog2{82};
constexpr OpId kPositive{200};
constexpr OpId kLog10{201};
constexpr OpId kSinh{202};
constexpr OpId kCosh{203};
constexpr OpId kArcsin{204};
constexpr OpId kArccos{205};
constexpr OpId kArcsinh{206};
constexpr OpId kArccosh{207};
constexpr OpId kArctanh{208};
constexpr OpId kErfc{209};
constexpr OpId kErfinv{210};
constexpr OpId kAbsBackward{10610};
constexpr OpId kSquareBackward{10630};
constexpr OpId kSqrtBackward{10640};
constexpr OpId kRsqrtBackward{10650};
constexpr OpId kReciprocalBackward{10660};
constexpr OpId kExpBackward{10670};
constexpr OpId kExpm1Backward{10680};
constexpr OpId kLogBackward{10690};
constexpr OpId kLog1pBackward{10700};
constexpr OpId kSinBackward{10710};
constexpr OpId kCosBackward{10720};
constexpr OpId kTanBackward{10730};
constexpr OpId kArctanBackward{10740};
constexpr OpId kTanhBackward{10750};
constexpr OpId kErfBackward{10760};
constexpr OpId kLgammaBackward{10770};
constexpr OpId kDigammaBackward{10780};
constexpr OpId kPolygammaBackward{10790};
constexpr OpId kNanToNumBackward{10810};
constexpr OpId kLog2Backward{10820};
constexpr OpId kLog10Backward{12010};
constexpr OpId kSinhBackward{12020};
constexpr OpId kCoshBackward{12030};
constexpr OpId kArcsinBackward{12040};
constexpr OpId kArccosBackward{12050};
constexpr OpId kArcsinhBackward{12060};
constexpr OpId kArccoshBackward{12070};
constexpr OpId kArctanhBackward{12080};
constexpr OpId kErfcBackward{12090};
constexpr OpId kErfinvBackward{12100};
}  // namespace id

struct PolygammaParams {
  static constexpr int kCount = 1;
  IntParam n = {};
};

struct NanToNumParams {
  static constexpr int kCount = 3;
  FloatParam nan = {};
  FloatParam posinf = {};
  FloatParam neginf = {};
};

namespace ops {
extern const Rule negative;
extern const Rule abs;
extern const Rule sign;
extern const Rule square;
extern const Rule sqrt;
extern const Rule rsqrt;
extern const Rule reciprocal;
extern const Rule exp;
extern const Rule expm1;
extern const Rule log;
extern const Rule log1p;
extern const Rule sin;
extern const Rule cos;
extern const Rule tan;
extern const Rule arctan;
extern const Rule tanh;
extern const Rule erf;
extern const Rule lgamma;
extern const Rule digamma;
extern const Rule polygamma;
extern const Rule logical_not;
extern const Rule nan_to_num;
extern const Rule log2;
extern const Rule positive;
extern const Rule log10;
extern const Rule sinh;
extern const Rule cosh;
extern const Rule arcsin;
extern const Rule arccos;
extern const Rule arcsinh;
extern const Rule arccosh;
extern const Rule arctanh;
extern const Rule erfc;
extern const Rule erfinv;
extern const Rule abs_backward;
extern const Rule square_backward;
extern const Rule sqrt_backward;
extern const Rule rsqrt_backward;
extern const Rule reciprocal_backward;
extern const Rule exp_backward;
extern const Rule expm1_backward;
extern const Rule log_backward;
extern const Rule log1p_backward;
extern const Rule sin_backward;
extern const Rule cos_backward;
extern const Rule tan_backward;
extern const Rule arctan_backward;
extern const Rule tanh_backward;
extern const Rule erf_backward;
extern const Rule lgamma_backward;
extern const Rule digamma_backward;
extern const Rule polygamma_backward;
extern const Rule nan_to_num_backward;
extern const Rule log2_backward;
extern const Rule log10_backward;
extern const Rule sinh_backward;
extern const Rule cosh_backward;
extern const Rule arcsin_backward;
extern const Rule arccos_backward;
extern const Rule arcsinh_backward;
extern const Rule arccosh_backward;
extern const Rule arctanh_backward;
extern const Rule erfc_backward;
extern const Rule erfinv_backward;
}  // namespace ops

namespace native {
extern const Kernel negative;
extern const Kernel abs;
extern const Kernel sign;
extern const Kernel square;
extern const Kernel sqrt;
extern const Kernel rsqrt;
extern const Kernel reciprocal;
extern const Kernel exp;
extern const Kernel expm1;
extern const Kernel log;
extern const Kernel log1p;
extern const Kernel sin;
extern const Kernel cos;
extern const Kernel tan;
extern const Kernel arctan;
extern const Kernel tanh;
extern const Kernel erf;
extern const Kernel lgamma;
extern const Kernel digamma;
extern const Kernel polygamma;
extern const Kernel logical_not;
extern const Kernel nan_to_num;
extern const Kernel log2;
extern const Kernel positive;
extern const Kernel log10;
extern const Kernel sinh;
extern const Kernel cosh;
extern const Kernel arcsin;
extern const Kernel arccos;
extern const Kernel arcsinh;
extern const Kernel arccosh;
extern const Kernel arctanh;
extern const Kernel erfc;
extern const Kernel erfinv;
}  // namespace native

}  // namespace ferrule::impl
