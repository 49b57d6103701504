// Generated from spec/ by scripts/generate.py. Do not edit.
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/convolution.h"
#include "generated/layers.h"
#include "generated/losses.h"
#include "generated/movement.h"
#include "generated/norms.h"
#include "generated/optimizers.h"
#include "generated/pooling.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/softmax.h"
#include "generated/solve.h"
#include "generated/sparse.h"
#include "generated/unary.h"

namespace ferrule::impl {
namespace {

constexpr ferrule_argument_info kMatmulArguments[] = {
    {"a", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"b", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kAddArguments[] = {
    {"a", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kReluArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kDropoutArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"p", "float", nullptr, FERRULE_KIND_FLOAT, 0},
    {"seed", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kArgmaxArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kTakeArguments[] = {
    {"a", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kCrossEntropyArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "int32 or int64 labels, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"ignore_index", "int", "-100", FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kAdamStepArguments[] = {
    {"param", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"grad", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"m", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"v", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"max_v", "dense, updated in place", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED | FERRULE_ARGUMENT_OPTIONAL},
    {"step", "int", nullptr, FERRULE_KIND_INT, 0},
    {"lr", "float", "0.001", FERRULE_KIND_FLOAT, 0},
    {"betas", "2 floats", "(0.9, 0.999)", FERRULE_KIND_FLOATS, 0},
    {"eps", "float", "1e-08", FERRULE_KIND_FLOAT, 0},
    {"weight_decay", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"maximize", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"decoupled_weight_decay", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"amsgrad", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr double kAdamStepBetas[] = {0.9, 0.999};

constexpr ferrule_argument_info kTransposeArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kCooToCsrArguments[] = {
    {"rows", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cols", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"values", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"shape", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kValuesArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kWithValuesArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"v", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kToDenseArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSubtractArguments[] = {
    {"a", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kMultiplyArguments[] = {
    {"a", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kAstypeArguments[] = {
    {"x", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"dtype", "float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool", nullptr, FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kSumArguments[] = {
    {"a", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kSpmmArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduce", "sum | mean | max | min", "\"sum\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kSddmmArguments[] = {
    {"pattern", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"b", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kFromDenseArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kCompressArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"keep", "bool", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSoftmaxArguments[] = {
    {"x", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kCopyArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"order", "K | C | F", "\"K\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kSolveArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"b", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kDivideArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kPowerArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kMaximumArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kMinimumArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kEqualArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kNotEqualArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kLessArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kLessEqualArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kGreaterArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kGreaterEqualArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kLogicalAndArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kLogicalOrArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kLogicalXorArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kWhereArguments[] = {
    {"condition", "bool", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"x", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"y", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
};

constexpr ferrule_argument_info kClipArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"a_min", "dense, or a number", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"a_max", "dense, or a number", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kNegativeArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kAbsArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSignArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSquareArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSqrtArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kRsqrtArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kReciprocalArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kExpArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kExpm1Arguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLogArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLog1pArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSinArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kCosArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kTanArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kArctanArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kTanhArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kErfArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLgammaArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kDigammaArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kPolygammaArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"n", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kLogicalNotArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kNanToNumArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"nan", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"posinf", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
    {"neginf", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kLog2Arguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLeakyReluArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"negative_slope", "float", "0.01", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kPreluArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSigmoidArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSiluArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSoftplusArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"beta", "float", "1.0", FERRULE_KIND_FLOAT, 0},
    {"threshold", "float", "20.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kGeluArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"approximate", "none | tanh", "\"none\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kLogSoftmaxArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kBinaryCrossEntropyWithLogitsArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"pos_weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kMseLossArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kHuberLossArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"delta", "float", "1.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kSgdStepArguments[] = {
    {"param", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"grad", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"velocity", "dense, updated in place", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED | FERRULE_ARGUMENT_OPTIONAL},
    {"lr", "float", "0.001", FERRULE_KIND_FLOAT, 0},
    {"momentum", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"dampening", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"weight_decay", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"nesterov", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"maximize", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"step", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kRmspropStepArguments[] = {
    {"param", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"grad", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"square_avg", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"momentum_buffer", "dense, updated in place", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED | FERRULE_ARGUMENT_OPTIONAL},
    {"grad_avg", "dense, updated in place", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED | FERRULE_ARGUMENT_OPTIONAL},
    {"lr", "float", "0.01", FERRULE_KIND_FLOAT, 0},
    {"alpha", "float", "0.99", FERRULE_KIND_FLOAT, 0},
    {"eps", "float", "1e-08", FERRULE_KIND_FLOAT, 0},
    {"weight_decay", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"momentum", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"centered", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"maximize", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kConcatenateArguments[] = {
    {"arrays", "dense, one or more", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_LIST},
    {"axis", "int", "0", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kPadArguments[] = {
    {"array", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"pad_width", "ints, or pairs of them", nullptr, FERRULE_KIND_INTS, 0},
    {"mode", "constant | edge | reflect | symmetric | wrap", "\"constant\"", FERRULE_KIND_CHOICE, 0},
    {"constant_values", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kRollArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"shift", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kTrilArguments[] = {
    {"m", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"k", "int", "0", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kTriuArguments[] = {
    {"m", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"k", "int", "0", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kTakeAlongAxisArguments[] = {
    {"arr", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "-1", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kTopkArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"k", "int", nullptr, FERRULE_KIND_INT, 0},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
    {"largest", "bool", "True", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kScatterAddArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"values", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"axis", "int", "0", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kLinearArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"activation", "relu | gelu | silu | sigmoid | tanh", "None", FERRULE_KIND_CHOICE, FERRULE_ARGUMENT_OPTIONAL | FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMeanArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kProdArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kMaxArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kMinArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kArgminArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kVarArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"ddof", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kStdArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"ddof", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kLogsumexpArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kConv1dArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"stride", "ints", "1", FERRULE_KIND_INTS, 0},
    {"padding", "ints, or pairs of them | valid | same", "0", FERRULE_KIND_INTS, 0},
    {"dilation", "ints", "1", FERRULE_KIND_INTS, 0},
    {"groups", "int", "1", FERRULE_KIND_INT, 0},
    {"activation", "relu | gelu | silu | sigmoid | tanh", "None", FERRULE_KIND_CHOICE, FERRULE_ARGUMENT_OPTIONAL | FERRULE_ARGUMENT_SAVED},
};

constexpr int64_t kConv1dStride[] = {1};

constexpr int64_t kConv1dPadding[] = {0};

constexpr int64_t kConv1dDilation[] = {1};

constexpr ferrule_argument_info kConv2dArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"stride", "ints", "1", FERRULE_KIND_INTS, 0},
    {"padding", "ints, or pairs of them | valid | same", "0", FERRULE_KIND_INTS, 0},
    {"dilation", "ints", "1", FERRULE_KIND_INTS, 0},
    {"groups", "int", "1", FERRULE_KIND_INT, 0},
    {"activation", "relu | gelu | silu | sigmoid | tanh", "None", FERRULE_KIND_CHOICE, FERRULE_ARGUMENT_OPTIONAL | FERRULE_ARGUMENT_SAVED},
};

constexpr int64_t kConv2dStride[] = {1};

constexpr int64_t kConv2dPadding[] = {0};

constexpr int64_t kConv2dDilation[] = {1};

constexpr ferrule_argument_info kConvTranspose2dArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"stride", "ints", "1", FERRULE_KIND_INTS, 0},
    {"padding", "ints, or pairs of them", "0", FERRULE_KIND_INTS, 0},
    {"output_padding", "ints", "0", FERRULE_KIND_INTS, 0},
    {"groups", "int", "1", FERRULE_KIND_INT, 0},
    {"dilation", "ints", "1", FERRULE_KIND_INTS, 0},
    {"activation", "relu | gelu | silu | sigmoid | tanh", "None", FERRULE_KIND_CHOICE, FERRULE_ARGUMENT_OPTIONAL | FERRULE_ARGUMENT_SAVED},
};

constexpr int64_t kConvTranspose2dStride[] = {1};

constexpr int64_t kConvTranspose2dPadding[] = {0};

constexpr int64_t kConvTranspose2dOutputPadding[] = {0};

constexpr int64_t kConvTranspose2dDilation[] = {1};

constexpr ferrule_argument_info kMaxPool2dArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"stride", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"padding", "ints, or pairs of them", "0", FERRULE_KIND_INTS, 0},
    {"dilation", "ints", "1", FERRULE_KIND_INTS, 0},
    {"ceil_mode", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr int64_t kMaxPool2dPadding[] = {0};

constexpr int64_t kMaxPool2dDilation[] = {1};

constexpr ferrule_argument_info kAvgPool2dArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"stride", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"padding", "ints, or pairs of them", "0", FERRULE_KIND_INTS, 0},
    {"ceil_mode", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"count_include_pad", "bool", "True", FERRULE_KIND_BOOL, 0},
    {"divisor_override", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr int64_t kAvgPool2dPadding[] = {0};

constexpr ferrule_argument_info kInterpolateArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"size", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"scale_factor", "floats", "None", FERRULE_KIND_FLOATS, FERRULE_ARGUMENT_OPTIONAL},
    {"mode", "nearest | bilinear", "\"nearest\"", FERRULE_KIND_CHOICE, 0},
    {"align_corners", "bool", "None", FERRULE_KIND_BOOL, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kEmbeddingArguments[] = {
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"padding_idx", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kAttentionArguments[] = {
    {"q", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"k", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"v", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"mask", "bool, or dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"causal", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"scale", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kBatchNormArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"eps", "float", "1e-05", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kBatchNormInferenceArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"bias", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"mean", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"var", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"eps", "float", "1e-05", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kLayerNormArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"bias", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"eps", "float", "1e-05", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kRmsNormArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"eps", "float", "1e-05", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kSpmmExtremeGradientArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"reduce", "max | min", nullptr, FERRULE_KIND_CHOICE, 0},
    {"operand", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kSparseMatmulGradientArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"b", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"operand", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kWhereMatchesArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"extreme", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"share", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSumToArguments[] = {
    {"x", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"shape", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kSampleArguments[] = {
    {"pattern", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"source", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kLookUpArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"rows", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cols", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSoftmaxGradientArguments[] = {
    {"x", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSolveBothWaysArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"b", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"c", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kConv2dFilterGradientArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"stride", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"padding", "ints, or pairs of them", nullptr, FERRULE_KIND_INTS, 0},
    {"dilation", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"groups", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kAttentionGradientArguments[] = {
    {"q", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"k", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"v", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"mask", "bool, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"causal", "bool", nullptr, FERRULE_KIND_BOOL, 0},
    {"scale", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kBatchNormGradientArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"mean", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"var", "dense", "None", FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"eps", "float", nullptr, FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kLineNormGradientArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"eps", "float", nullptr, FERRULE_KIND_FLOAT, 0},
    {"centres", "bool", nullptr, FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kWherePositiveArguments[] = {
    {"p", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"y", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kMaxPoolPlacesArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kMaxUnpoolArguments[] = {
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"places", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"shape", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kLogSoftmaxGradientArguments[] = {
    {"y", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kReluBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kCrossEntropyBackwardInputArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "int32 or int64 labels, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"ignore_index", "int", "-100", FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kCrossEntropyBackwardTargetArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "int32 or int64 labels, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"ignore_index", "int", "-100", FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kCrossEntropyBackwardWeightArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "int32 or int64 labels, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"ignore_index", "int", "-100", FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kMultiplyBackwardAArguments[] = {
    {"a", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMultiplyBackwardBArguments[] = {
    {"a", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense or sparse, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSoftmaxBackwardArguments[] = {
    {"x", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kDivideBackwardAArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kDivideBackwardBArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kPowerBackwardAArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kPowerBackwardBArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMaximumBackwardAArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMaximumBackwardBArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMinimumBackwardAArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kMinimumBackwardBArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kClipBackwardAArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"a_min", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"a_max", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kClipBackwardAMinArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"a_min", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"a_max", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kClipBackwardAMaxArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"a_min", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"a_max", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_NUMBER | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kAbsBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSquareBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSqrtBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kRsqrtBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kReciprocalBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kExpBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kExpm1BackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLogBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLog1pBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSinBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kCosBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kTanBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kArctanBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kTanhBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kErfBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLgammaBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kDigammaBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kPolygammaBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"n", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kNanToNumBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"nan", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"posinf", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
    {"neginf", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kLog2BackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kLeakyReluBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"negative_slope", "float", "0.01", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kPreluBackwardXArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kPreluBackwardWeightArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSigmoidBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSiluBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kSoftplusBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"beta", "float", "1.0", FERRULE_KIND_FLOAT, 0},
    {"threshold", "float", "20.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kGeluBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"approximate", "none | tanh", "\"none\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kLogSoftmaxBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "-1", FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kBinaryCrossEntropyWithLogitsBackwardInputArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"pos_weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kBinaryCrossEntropyWithLogitsBackwardTargetArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"pos_weight", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kMseLossBackwardInputArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kMseLossBackwardTargetArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
};

constexpr ferrule_argument_info kHuberLossBackwardInputArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"delta", "float", "1.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kHuberLossBackwardTargetArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"target", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"delta", "float", "1.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kProdBackwardArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kMaxPool2dBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"stride", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"padding", "ints, or pairs of them", "0", FERRULE_KIND_INTS, 0},
    {"dilation", "ints", "1", FERRULE_KIND_INTS, 0},
    {"ceil_mode", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr int64_t kMaxPool2dBackwardPadding[] = {0};

constexpr int64_t kMaxPool2dBackwardDilation[] = {1};

constexpr ferrule_argument_info kAvgPool2dBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"kernel_size", "ints", nullptr, FERRULE_KIND_INTS, 0},
    {"stride", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"padding", "ints, or pairs of them", "0", FERRULE_KIND_INTS, 0},
    {"ceil_mode", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"count_include_pad", "bool", "True", FERRULE_KIND_BOOL, 0},
    {"divisor_override", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr int64_t kAvgPool2dBackwardPadding[] = {0};

constexpr ferrule_argument_info kInterpolateBackwardArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"size", "ints", "None", FERRULE_KIND_INTS, FERRULE_ARGUMENT_OPTIONAL},
    {"scale_factor", "floats", "None", FERRULE_KIND_FLOATS, FERRULE_ARGUMENT_OPTIONAL},
    {"mode", "nearest | bilinear", "\"nearest\"", FERRULE_KIND_CHOICE, 0},
    {"align_corners", "bool", "None", FERRULE_KIND_BOOL, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr ferrule_argument_info kAttentionBackwardMaskArguments[] = {
    {"q", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"k", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"v", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"mask", "bool, or dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED | FERRULE_ARGUMENT_OPTIONAL},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"causal", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"scale", "float", "None", FERRULE_KIND_FLOAT, FERRULE_ARGUMENT_OPTIONAL},
};

constexpr Op kOps[] = {
    {.info = {sizeof(ferrule_op_info), 1, "matmul", "The matrix product of dense or sparse operands.", kMatmulArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}, {Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::matmul, &native::matmul},
     .sparse = {&ops::matmul, &native::matmul}},
    {.info = {sizeof(ferrule_op_info), 2, "add", "The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.", kAddArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kEither, Role::kValues, false, true, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{2},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::add, &native::add},
     .sparse = {&ops::sparse_add, &native::sparse_add}},
    {.info = {sizeof(ferrule_op_info), 3, "relu", "The larger of each element and zero.", kReluArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10030}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{3},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::relu, &native::relu},
     .sparse = {&ops::relu, &native::relu}},
    {.info = {sizeof(ferrule_op_info), 4, "dropout", "Zeroes each element with probability p, and scales the others by 1 / (1 - p).", kDropoutArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, true, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, true, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{4},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::dropout, &native::dropout},
     .sparse = {&ops::dropout, &native::dropout}},
    {.info = {sizeof(ferrule_op_info), 5, "argmax", "The int64 position of the largest element along an axis, or in the flattened tensor.", kArgmaxArguments, 1, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{5},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::argmax, &native::argmax},
     .sparse = {&ops::argmax, &native::argmax}},
    {.info = {sizeof(ferrule_op_info), 6, "take", "The slices at the given indices along an axis, or the elements of a flattened dense tensor.", kTakeArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndex, true, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{6},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::take, &native::take},
     .sparse = {&ops::sparse_take, &native::sparse_take}},
    {.info = {sizeof(ferrule_op_info), 7, "cross_entropy", "The cross entropy between logits and class numbers or class probabilities.", kCrossEntropyArguments, 3, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10070}}, {Layout::kDense, Role::kIndexOrValues, false, false, OpId{10071}}, {Layout::kDense, Role::kValues, false, false, OpId{10072}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 1, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{7},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::cross_entropy, &native::cross_entropy},
     .sparse = {&ops::cross_entropy, &native::cross_entropy}},
    {.info = {sizeof(ferrule_op_info), 8, "adam_step", "One step of Adam, which updates param, m and v in place.", kAdamStepArguments, 5, 8, 0, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.001}}, 1, 0, 32, true, {}}, {{FERRULE_KIND_FLOATS, 2, {.floats = kAdamStepBetas}}, 2, 2, 32, false, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1e-08}}, 3, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 4, 0, 32, true, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 6, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 7, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 0,
     .forward = OpId{8},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::adam_step, &native::adam_step},
     .sparse = {&ops::adam_step, &native::adam_step}},
    {.info = {sizeof(ferrule_op_info), 9, "transpose", "The transpose of a sparse matrix, or of each in a batch.", kTransposeArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{9},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::transpose, &native::transpose},
     .sparse = {&ops::transpose, &native::transpose}},
    {.info = {sizeof(ferrule_op_info), 10, "coo_to_csr", "A sparse matrix from (row, column, value) triplets in any order.", kCooToCsrArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kIndex, true, false, OpId{0}}, {Layout::kDense, Role::kIndex, true, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{10},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::coo_to_csr, &native::coo_to_csr},
     .sparse = {&ops::coo_to_csr, &native::coo_to_csr}},
    {.info = {sizeof(ferrule_op_info), 11, "values", "A view of a sparse matrix's stored values, row by row, of shape [..., nnz].", kValuesArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{11},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = true,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::values, nullptr},
     .sparse = {&ops::values, nullptr}},
    {.info = {sizeof(ferrule_op_info), 12, "with_values", "The sparse matrix with the pattern of a and a view of v as its values.", kWithValuesArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kUnread, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{12},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = true,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::with_values, nullptr},
     .sparse = {&ops::with_values, nullptr}},
    {.info = {sizeof(ferrule_op_info), 13, "to_dense", "The dense form of a sparse matrix.", kToDenseArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{13},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::to_dense, &native::to_dense},
     .sparse = {&ops::to_dense, &native::to_dense}},
    {.info = {sizeof(ferrule_op_info), 14, "subtract", "The elementwise difference, under the rules of add.", kSubtractArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kEither, Role::kValues, false, true, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{14},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::subtract, &native::subtract},
     .sparse = {&ops::sparse_subtract, &native::sparse_subtract}},
    {.info = {sizeof(ferrule_op_info), 15, "multiply", "The elementwise product, with broadcasting; sparse if an operand is.", kMultiplyArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, true, OpId{10150}}, {Layout::kEither, Role::kValues, false, true, OpId{10151}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{15},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::multiply, &native::multiply},
     .sparse = {&ops::sparse_multiply, &native::sparse_multiply}},
    {.info = {sizeof(ferrule_op_info), 16, "astype", "A copy in another dtype. A sparse matrix keeps its pattern.", kAstypeArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {"float16", "bfloat16", "float32", "float64", "int32", "int64", "uint8", "bool"}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{16},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::astype, &native::astype},
     .sparse = {&ops::astype, &native::astype}},
    {.info = {sizeof(ferrule_op_info), 17, "sum", "The sum over some axes, or over all.", kSumArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{17},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::sum, &native::sum},
     .sparse = {&ops::sparse_sum, &native::sparse_sum}},
    {.info = {sizeof(ferrule_op_info), 18, "spmm", "Sparse times dense, with a choice of how each row's products are combined.", kSpmmArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "sum"}}, 0, 0, 32, false, {"sum", "mean", "max", "min"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{18},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::spmm, &native::spmm},
     .sparse = {&ops::spmm, &native::spmm}},
    {.info = {sizeof(ferrule_op_info), 19, "sddmm", "The product of dense a and b, computed only at the entries of a sparse matrix.", kSddmmArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kUnread, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{19},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::sddmm, &native::sddmm},
     .sparse = {&ops::sddmm, &native::sddmm}},
    {.info = {sizeof(ferrule_op_info), 20, "from_dense", "The sparse matrix of a dense one's elements that are not zero.", kFromDenseArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, true, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{20},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::from_dense, &native::from_dense},
     .sparse = {&ops::from_dense, &native::from_dense}},
    {.info = {sizeof(ferrule_op_info), 21, "compress", "The sparse matrix with only those of its stored entries where keep is true.", kCompressArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kMask, true, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{21},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::compress, &native::compress},
     .sparse = {&ops::compress, &native::compress}},
    {.info = {sizeof(ferrule_op_info), 22, "softmax", "exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse matrix.", kSoftmaxArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{10220}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{22},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::softmax, &native::softmax},
     .sparse = {&ops::sparse_softmax, &native::sparse_softmax}},
    {.info = {sizeof(ferrule_op_info), 23, "copy", "A copy of a dense tensor.", kCopyArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "K"}}, 0, 0, 32, false, {"K", "C", "F"}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{23},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::copy, &native::copy},
     .sparse = {&ops::copy, &native::copy}},
    {.info = {sizeof(ferrule_op_info), 30, "solve", "The dense x with a @ x = b, for a square sparse matrix a.", kSolveArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{30},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::solve, nullptr},
     .sparse = {&ops::solve, nullptr}},
    {.info = {sizeof(ferrule_op_info), 40, "divide", "The elementwise quotient, with broadcasting.", kDivideArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{10400}}, {Layout::kDense, Role::kValues, false, true, OpId{10401}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{40},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::divide, &native::divide},
     .sparse = {&ops::divide, &native::divide}},
    {.info = {sizeof(ferrule_op_info), 41, "power", "Each element of a to the power of that of b, with broadcasting.", kPowerArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{10410}}, {Layout::kDense, Role::kValues, false, true, OpId{10411}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{41},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::power, &native::power},
     .sparse = {&ops::power, &native::power}},
    {.info = {sizeof(ferrule_op_info), 42, "maximum", "The larger of each pair of elements, with broadcasting.", kMaximumArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10420}}, {Layout::kDense, Role::kValues, false, false, OpId{10421}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{42},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::maximum, &native::maximum},
     .sparse = {&ops::maximum, &native::maximum}},
    {.info = {sizeof(ferrule_op_info), 43, "minimum", "The smaller of each pair of elements, under the rules of maximum.", kMinimumArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10430}}, {Layout::kDense, Role::kValues, false, false, OpId{10431}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{43},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::minimum, &native::minimum},
     .sparse = {&ops::minimum, &native::minimum}},
    {.info = {sizeof(ferrule_op_info), 44, "equal", "Whether a == b, as bools, with broadcasting.", kEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{44},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::equal, &native::equal},
     .sparse = {&ops::equal, &native::equal}},
    {.info = {sizeof(ferrule_op_info), 45, "not_equal", "Whether a != b, as bools, with broadcasting.", kNotEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{45},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::not_equal, &native::not_equal},
     .sparse = {&ops::not_equal, &native::not_equal}},
    {.info = {sizeof(ferrule_op_info), 46, "less", "Whether a < b, as bools, with broadcasting.", kLessArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{46},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::less, &native::less},
     .sparse = {&ops::less, &native::less}},
    {.info = {sizeof(ferrule_op_info), 47, "less_equal", "Whether a <= b, as bools, with broadcasting.", kLessEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{47},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::less_equal, &native::less_equal},
     .sparse = {&ops::less_equal, &native::less_equal}},
    {.info = {sizeof(ferrule_op_info), 48, "greater", "Whether a > b, as bools, with broadcasting.", kGreaterArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{48},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::greater, &native::greater},
     .sparse = {&ops::greater, &native::greater}},
    {.info = {sizeof(ferrule_op_info), 49, "greater_equal", "Whether a >= b, as bools, with broadcasting.", kGreaterEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{49},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::greater_equal, &native::greater_equal},
     .sparse = {&ops::greater_equal, &native::greater_equal}},
    {.info = {sizeof(ferrule_op_info), 50, "logical_and", "Whether both elements are other than zero, as bools, with broadcasting.", kLogicalAndArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{50},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_and, &native::logical_and},
     .sparse = {&ops::logical_and, &native::logical_and}},
    {.info = {sizeof(ferrule_op_info), 51, "logical_or", "Whether either element is other than zero, as bools, with broadcasting.", kLogicalOrArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{51},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_or, &native::logical_or},
     .sparse = {&ops::logical_or, &native::logical_or}},
    {.info = {sizeof(ferrule_op_info), 52, "logical_xor", "Whether just one of the elements is other than zero, as bools, with broadcasting.", kLogicalXorArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{52},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_xor, &native::logical_xor},
     .sparse = {&ops::logical_xor, &native::logical_xor}},
    {.info = {sizeof(ferrule_op_info), 53, "where", "The element of x where the condition holds and of y elsewhere, with broadcasting.", kWhereArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kMask, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{53},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::where, &native::where},
     .sparse = {&ops::where, &native::where}},
    {.info = {sizeof(ferrule_op_info), 54, "clip", "The elements of a, raised to a_min and then lowered to a_max, with broadcasting.", kClipArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10540}}, {Layout::kDense, Role::kValues, false, false, OpId{10541}}, {Layout::kDense, Role::kValues, false, false, OpId{10542}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{54},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::clip, &native::clip},
     .sparse = {&ops::clip, &native::clip}},
    {.info = {sizeof(ferrule_op_info), 60, "negative", "Each element with the other sign.", kNegativeArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{60},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::negative, &native::negative},
     .sparse = {&ops::negative, &native::negative}},
    {.info = {sizeof(ferrule_op_info), 61, "abs", "The magnitude of each element.", kAbsArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10610}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{61},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::abs, &native::abs},
     .sparse = {&ops::abs, &native::abs}},
    {.info = {sizeof(ferrule_op_info), 62, "sign", "-1, 0 or 1 for each element, and NaN for NaN.", kSignArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{62},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::sign, &native::sign},
     .sparse = {&ops::sign, &native::sign}},
    {.info = {sizeof(ferrule_op_info), 63, "square", "Each element times itself.", kSquareArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10630}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{63},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::square, &native::square},
     .sparse = {&ops::square, &native::square}},
    {.info = {sizeof(ferrule_op_info), 64, "sqrt", "The square root of each element.", kSqrtArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10640}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{64},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::sqrt, &native::sqrt},
     .sparse = {&ops::sqrt, &native::sqrt}},
    {.info = {sizeof(ferrule_op_info), 65, "rsqrt", "1 over the square root of each element.", kRsqrtArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10650}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{65},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::rsqrt, &native::rsqrt},
     .sparse = {&ops::rsqrt, &native::rsqrt}},
    {.info = {sizeof(ferrule_op_info), 66, "reciprocal", "1 over each element.", kReciprocalArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10660}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{66},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::reciprocal, &native::reciprocal},
     .sparse = {&ops::reciprocal, &native::reciprocal}},
    {.info = {sizeof(ferrule_op_info), 67, "exp", "e to the power of each element.", kExpArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10670}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{67},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::exp, &native::exp},
     .sparse = {&ops::exp, &native::exp}},
    {.info = {sizeof(ferrule_op_info), 68, "expm1", "exp(x) - 1, accurate near zero.", kExpm1Arguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10680}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{68},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::expm1, &native::expm1},
     .sparse = {&ops::expm1, &native::expm1}},
    {.info = {sizeof(ferrule_op_info), 69, "log", "The natural logarithm of each element.", kLogArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10690}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{69},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::log, &native::log},
     .sparse = {&ops::log, &native::log}},
    {.info = {sizeof(ferrule_op_info), 70, "log1p", "log(1 + x), accurate near zero.", kLog1pArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10700}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{70},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::log1p, &native::log1p},
     .sparse = {&ops::log1p, &native::log1p}},
    {.info = {sizeof(ferrule_op_info), 71, "sin", "The sine of each element, in radians.", kSinArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10710}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{71},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::sin, &native::sin},
     .sparse = {&ops::sin, &native::sin}},
    {.info = {sizeof(ferrule_op_info), 72, "cos", "The cosine of each element, in radians.", kCosArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10720}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{72},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::cos, &native::cos},
     .sparse = {&ops::cos, &native::cos}},
    {.info = {sizeof(ferrule_op_info), 73, "tan", "The tangent of each element, in radians.", kTanArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10730}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{73},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::tan, &native::tan},
     .sparse = {&ops::tan, &native::tan}},
    {.info = {sizeof(ferrule_op_info), 74, "arctan", "The inverse tangent of each element, in radians.", kArctanArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10740}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{74},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::arctan, &native::arctan},
     .sparse = {&ops::arctan, &native::arctan}},
    {.info = {sizeof(ferrule_op_info), 75, "tanh", "The hyperbolic tangent of each element.", kTanhArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10750}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{75},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::tanh, &native::tanh},
     .sparse = {&ops::tanh, &native::tanh}},
    {.info = {sizeof(ferrule_op_info), 76, "erf", "The error function of each element.", kErfArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10760}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{76},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::erf, &native::erf},
     .sparse = {&ops::erf, &native::erf}},
    {.info = {sizeof(ferrule_op_info), 77, "lgamma", "The logarithm of the magnitude of the gamma function.", kLgammaArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10770}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{77},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::lgamma, &native::lgamma},
     .sparse = {&ops::lgamma, &native::lgamma}},
    {.info = {sizeof(ferrule_op_info), 78, "digamma", "The derivative of lgamma.", kDigammaArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10780}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{78},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::digamma, &native::digamma},
     .sparse = {&ops::digamma, &native::digamma}},
    {.info = {sizeof(ferrule_op_info), 79, "polygamma", "The derivative of digamma of order n.", kPolygammaArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10790}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{79},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::polygamma, &native::polygamma},
     .sparse = {&ops::polygamma, &native::polygamma}},
    {.info = {sizeof(ferrule_op_info), 80, "logical_not", "Whether each element is zero, as bools.", kLogicalNotArguments, 1, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{80},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_not, &native::logical_not},
     .sparse = {&ops::logical_not, &native::logical_not}},
    {.info = {sizeof(ferrule_op_info), 81, "nan_to_num", "A copy with numbers in place of NaN and the infinities.", kNanToNumArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10810}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{81},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::nan_to_num, &native::nan_to_num},
     .sparse = {&ops::nan_to_num, &native::nan_to_num}},
    {.info = {sizeof(ferrule_op_info), 82, "log2", "The logarithm of each element to the base 2.", kLog2Arguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10820}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{82},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::log2, &native::log2},
     .sparse = {&ops::log2, &native::log2}},
    {.info = {sizeof(ferrule_op_info), 85, "leaky_relu", "x where that is positive, and negative_slope * x elsewhere.", kLeakyReluArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10850}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.01}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{85},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::leaky_relu, &native::leaky_relu},
     .sparse = {&ops::leaky_relu, &native::leaky_relu}},
    {.info = {sizeof(ferrule_op_info), 86, "prelu", "leaky_relu with a slope that is learned.", kPreluArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10860}}, {Layout::kDense, Role::kValues, false, false, OpId{10861}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{86},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::prelu, &native::prelu},
     .sparse = {&ops::prelu, &native::prelu}},
    {.info = {sizeof(ferrule_op_info), 87, "sigmoid", "1 / (1 + exp(-x)).", kSigmoidArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10870}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{87},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::sigmoid, &native::sigmoid},
     .sparse = {&ops::sigmoid, &native::sigmoid}},
    {.info = {sizeof(ferrule_op_info), 88, "silu", "x * sigmoid(x).", kSiluArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10880}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{88},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::silu, &native::silu},
     .sparse = {&ops::silu, &native::silu}},
    {.info = {sizeof(ferrule_op_info), 89, "softplus", "log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.", kSoftplusArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10890}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1.0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 20.0}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{89},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::softplus, &native::softplus},
     .sparse = {&ops::softplus, &native::softplus}},
    {.info = {sizeof(ferrule_op_info), 90, "gelu", "x times the normal distribution function of x.", kGeluArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{10900}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "none"}}, 0, 0, 32, false, {"none", "tanh"}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{90},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::gelu, &native::gelu},
     .sparse = {&ops::gelu, &native::gelu}},
    {.info = {sizeof(ferrule_op_info), 100, "log_softmax", "x - log(sum(exp(x))) along an axis.", kLogSoftmaxArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11000}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{100},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::log_softmax, &native::log_softmax},
     .sparse = {&ops::log_softmax, &native::log_softmax}},
    {.info = {sizeof(ferrule_op_info), 101, "binary_cross_entropy_with_logits", "The cross entropy between sigmoid(input) and the probabilities in target.", kBinaryCrossEntropyWithLogitsArguments, 4, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11010}}, {Layout::kDense, Role::kValues, false, false, OpId{11011}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{101},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::binary_cross_entropy_with_logits, &native::binary_cross_entropy_with_logits},
     .sparse = {&ops::binary_cross_entropy_with_logits, &native::binary_cross_entropy_with_logits}},
    {.info = {sizeof(ferrule_op_info), 102, "mse_loss", "The squared difference between input and target.", kMseLossArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11020}}, {Layout::kDense, Role::kValues, false, false, OpId{11021}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{102},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::mse_loss, &native::mse_loss},
     .sparse = {&ops::mse_loss, &native::mse_loss}},
    {.info = {sizeof(ferrule_op_info), 103, "huber_loss", "A loss that is quadratic in the difference up to delta, and linear beyond.", kHuberLossArguments, 2, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11030}}, {Layout::kDense, Role::kValues, false, false, OpId{11031}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1.0}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{103},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::huber_loss, &native::huber_loss},
     .sparse = {&ops::huber_loss, &native::huber_loss}},
    {.info = {sizeof(ferrule_op_info), 104, "sgd_step", "One step of stochastic gradient descent, which updates param and velocity in place.", kSgdStepArguments, 3, 7, 0, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.001}}, 0, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 1, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 3, 0, 32, true, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 4, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 6, 0, 32, true, {}}},
     .slot_count = 7,
     .unused_slots = 0,
     .forward = OpId{104},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::sgd_step, &native::sgd_step},
     .sparse = {&ops::sgd_step, &native::sgd_step}},
    {.info = {sizeof(ferrule_op_info), 105, "rmsprop_step", "One step of RMSprop, which updates param and its averages in place.", kRmspropStepArguments, 5, 7, 0, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}, {Layout::kDense, Role::kState, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.01}}, 0, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.99}}, 1, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1e-08}}, 2, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 3, 0, 32, true, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 4, 0, 32, true, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 6, 0, 32, false, {}}},
     .slot_count = 7,
     .unused_slots = 0,
     .forward = OpId{105},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::rmsprop_step, &native::rmsprop_step},
     .sparse = {&ops::rmsprop_step, &native::rmsprop_step}},
    {.info = {sizeof(ferrule_op_info), 120, "concatenate", "The tensors joined along an axis, or flattened and joined if that is None.", kConcatenateArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = 0}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{120},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::concatenate, &native::concatenate},
     .sparse = {&ops::concatenate, &native::concatenate}},
    {.info = {sizeof(ferrule_op_info), 121, "pad", "A copy with more elements before and after each axis.", kPadArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 64, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "constant"}}, 1, 0, 32, false, {"constant", "edge", "reflect", "symmetric", "wrap"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{121},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::pad, &native::pad},
     .sparse = {&ops::pad, &native::pad}},
    {.info = {sizeof(ferrule_op_info), 122, "roll", "A copy whose elements are shifted along some axes, or in row-major order, and wrap around.", kRollArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{122},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::roll, &native::roll},
     .sparse = {&ops::roll, &native::roll}},
    {.info = {sizeof(ferrule_op_info), 123, "tril", "A copy of each matrix with zeros above diagonal k.", kTrilArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = 0}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{123},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::tril, &native::tril},
     .sparse = {&ops::tril, &native::tril}},
    {.info = {sizeof(ferrule_op_info), 124, "triu", "A copy of each matrix with zeros below diagonal k, under the rules of tril.", kTriuArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = 0}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{124},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::triu, &native::triu},
     .sparse = {&ops::triu, &native::triu}},
    {.info = {sizeof(ferrule_op_info), 125, "take_along_axis", "From each line along an axis, the elements at that line's own indices.", kTakeAlongAxisArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndex, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{125},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::take_along_axis, &native::take_along_axis},
     .sparse = {&ops::take_along_axis, &native::take_along_axis}},
    {.info = {sizeof(ferrule_op_info), 126, "topk", "The k largest or smallest elements along an axis, in order, and their int64 indices.", kTopkArguments, 1, 3, 2, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_INT, 0, {.integer = -1}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 1}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{126},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::topk, &native::topk},
     .sparse = {&ops::topk, &native::topk}},
    {.info = {sizeof(ferrule_op_info), 127, "scatter_add", "A copy of x with values added at the given indices along an axis.", kScatterAddArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndex, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, true, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = 0}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{127},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::scatter_add, &native::scatter_add},
     .sparse = {&ops::scatter_add, &native::scatter_add}},
    {.info = {sizeof(ferrule_op_info), 128, "linear", "activation(x @ weight.T + bias), in one pass over the result.", kLinearArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {"relu", "gelu", "silu", "sigmoid", "tanh"}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{128},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::linear, &native::linear},
     .sparse = {&ops::linear, &native::linear}},
    {.info = {sizeof(ferrule_op_info), 140, "mean", "The mean over some axes, or over all.", kMeanArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{140},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::mean, &native::mean},
     .sparse = {&ops::mean, &native::mean}},
    {.info = {sizeof(ferrule_op_info), 141, "prod", "The product over some axes, or over all.", kProdArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11410}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{141},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::prod, &native::prod},
     .sparse = {&ops::prod, &native::prod}},
    {.info = {sizeof(ferrule_op_info), 142, "max", "The largest element over some axes, or over all.", kMaxArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{142},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::max, &native::max},
     .sparse = {&ops::max, &native::max}},
    {.info = {sizeof(ferrule_op_info), 143, "min", "The smallest element, under the rules of max.", kMinArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{143},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::min, &native::min},
     .sparse = {&ops::min, &native::min}},
    {.info = {sizeof(ferrule_op_info), 144, "argmin", "The int64 position of the smallest element, under the rules of argmax.", kArgminArguments, 1, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{144},
     .operand = -1,
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::argmin, &native::argmin},
     .sparse = {&ops::argmin, &native::argmin}},
    {.info = {sizeof(ferrule_op_info), 145, "var", "The variance over some axes, or over all, with the divisor k - ddof for k elements.", kVarArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{145},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::var, &native::var},
     .sparse = {&ops::var, &native::var}},
    {.info = {sizeof(ferrule_op_info), 146, "std", "The square root of var.", kStdArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{146},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::std, &native::std},
     .sparse = {&ops::std, &native::std}},
    {.info = {sizeof(ferrule_op_info), 147, "logsumexp", "The logarithm of the sum of the exponentials over some axes, or over all.", kLogsumexpArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{147},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::logsumexp, &native::logsumexp},
     .sparse = {&ops::logsumexp, &native::logsumexp}},
    {.info = {sizeof(ferrule_op_info), 160, "conv1d", "activation(the cross-correlation of sequences with filters + bias).", kConv1dArguments, 3, 5, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INTS, 1, {.ints = kConv1dStride}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kConv1dPadding}}, 1, 0, 64, false, {"valid", "same"}}, {{FERRULE_KIND_INTS, 1, {.ints = kConv1dDilation}}, 2, 0, 32, false, {}}, {{FERRULE_KIND_INT, 0, {.integer = 1}}, 3, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 4, 0, 32, false, {"relu", "gelu", "silu", "sigmoid", "tanh"}}},
     .slot_count = 6,
     .unused_slots = 32,
     .forward = OpId{160},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::conv1d, &native::conv1d},
     .sparse = {&ops::conv1d, &native::conv1d}},
    {.info = {sizeof(ferrule_op_info), 161, "conv2d", "activation(the cross-correlation of images with filters + bias).", kConv2dArguments, 3, 5, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INTS, 1, {.ints = kConv2dStride}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kConv2dPadding}}, 1, 0, 64, false, {"valid", "same"}}, {{FERRULE_KIND_INTS, 1, {.ints = kConv2dDilation}}, 2, 0, 32, false, {}}, {{FERRULE_KIND_INT, 0, {.integer = 1}}, 3, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 4, 0, 32, false, {"relu", "gelu", "silu", "sigmoid", "tanh"}}},
     .slot_count = 6,
     .unused_slots = 32,
     .forward = OpId{161},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::conv2d, &native::conv2d},
     .sparse = {&ops::conv2d, &native::conv2d}},
    {.info = {sizeof(ferrule_op_info), 162, "conv_transpose2d", "activation(the transpose of conv2d's linear map, applied to x + bias).", kConvTranspose2dArguments, 3, 6, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INTS, 1, {.ints = kConvTranspose2dStride}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kConvTranspose2dPadding}}, 1, 0, 64, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kConvTranspose2dOutputPadding}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_INT, 0, {.integer = 1}}, 3, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kConvTranspose2dDilation}}, 2, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 4, 0, 32, false, {"relu", "gelu", "silu", "sigmoid", "tanh"}}},
     .slot_count = 6,
     .unused_slots = 0,
     .forward = OpId{162},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::conv_transpose2d, &native::conv_transpose2d},
     .sparse = {&ops::conv_transpose2d, &native::conv_transpose2d}},
    {.info = {sizeof(ferrule_op_info), 163, "max_pool2d", "The largest element of each window of images.", kMaxPool2dArguments, 1, 5, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11630}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kMaxPool2dPadding}}, 2, 0, 64, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kMaxPool2dDilation}}, 3, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 4, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 224,
     .forward = OpId{163},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::max_pool2d, &native::max_pool2d},
     .sparse = {&ops::max_pool2d, &native::max_pool2d}},
    {.info = {sizeof(ferrule_op_info), 164, "avg_pool2d", "The mean of each window of images.", kAvgPool2dArguments, 1, 6, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11640}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kAvgPool2dPadding}}, 2, 0, 64, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 4, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 1}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 6, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 136,
     .forward = OpId{164},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::avg_pool2d, &native::avg_pool2d},
     .sparse = {&ops::avg_pool2d, &native::avg_pool2d}},
    {.info = {sizeof(ferrule_op_info), 165, "interpolate", "Images at another size.", kInterpolateArguments, 1, 4, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{11650}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "nearest"}}, 2, 0, 32, false, {"nearest", "bilinear"}}, {{FERRULE_KIND_NONE, 0, {}}, 3, 0, 32, false, {}}},
     .slot_count = 4,
     .unused_slots = 0,
     .forward = OpId{165},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::interpolate, &native::interpolate},
     .sparse = {&ops::interpolate, &native::interpolate}},
    {.info = {sizeof(ferrule_op_info), 166, "embedding", "The rows of a table that indices name.", kEmbeddingArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kIndex, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{166},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::embedding, &native::embedding},
     .sparse = {&ops::embedding, &native::embedding}},
    {.info = {sizeof(ferrule_op_info), 167, "attention", "softmax(scale * q @ k.mT + mask) @ v, in memory linear in the sequences' lengths.", kAttentionArguments, 4, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kMaskOrValues, false, false, OpId{11673}}},
     .attributes = {{{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{167},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::attention, &native::attention},
     .sparse = {&ops::attention, &native::attention}},
    {.info = {sizeof(ferrule_op_info), 170, "batch_norm", "Each channel normalised by its mean and variance over the batch, then scaled and shifted.", kBatchNormArguments, 3, 1, 3, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1e-05}}, 0, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{170},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::batch_norm, &native::batch_norm},
     .sparse = {&ops::batch_norm, &native::batch_norm}},
    {.info = {sizeof(ferrule_op_info), 171, "batch_norm_inference", "(x - mean) / sqrt(var + eps) * weight + bias, for each channel.", kBatchNormInferenceArguments, 5, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1e-05}}, 0, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{171},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::batch_norm_inference, &native::batch_norm_inference},
     .sparse = {&ops::batch_norm_inference, &native::batch_norm_inference}},
    {.info = {sizeof(ferrule_op_info), 172, "layer_norm", "Each line along the last axis normalised by its mean and variance, then scaled and shifted.", kLayerNormArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1e-05}}, 0, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{172},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::layer_norm, &native::layer_norm},
     .sparse = {&ops::layer_norm, &native::layer_norm}},
    {.info = {sizeof(ferrule_op_info), 173, "rms_norm", "x / sqrt(mean(x * x) + eps) * weight, along the last axis.", kRmsNormArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1e-05}}, 0, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{173},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::rms_norm, &native::rms_norm},
     .sparse = {&ops::rms_norm, &native::rms_norm}},
    {.info = {sizeof(ferrule_op_info), 1001, "spmm_extreme_gradient", "The gradient of spmm's maximum or minimum for one operand, with the cotangent's batch.", kSpmmExtremeGradientArguments, 3, 2, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {"max", "min"}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{1001},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::spmm_extreme_gradient, &native::spmm_extreme_gradient},
     .sparse = {&ops::spmm_extreme_gradient, &native::spmm_extreme_gradient}},
    {.info = {sizeof(ferrule_op_info), 1002, "sparse_matmul_gradient", "The gradient of sparse a @ b for one operand, from a cotangent on the product's pattern.", kSparseMatmulGradientArguments, 3, 1, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kSparse, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{1002},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sparse_matmul_gradient, &native::sparse_matmul_gradient},
     .sparse = {&ops::sparse_matmul_gradient, &native::sparse_matmul_gradient}},
    {.info = {sizeof(ferrule_op_info), 1003, "where_matches", "The share where x is the extreme or NaN, and zero elsewhere.", kWhereMatchesArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1003},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = true,
     .dense = {&ops::where_matches, &native::where_matches},
     .sparse = {&ops::where_matches, &native::where_matches}},
    {.info = {sizeof(ferrule_op_info), 1004, "sum_to", "Sums x down to a dense tensor whose shape broadcasts to it.", kSumToArguments, 1, 1, 1, 0},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{1004},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sum_to, &native::sum_to},
     .sparse = {&ops::sparse_sum_to, &native::sparse_sum_to}},
    {.info = {sizeof(ferrule_op_info), 1008, "sample", "A tensor read at a matrix's entries. A sparse one has its batch; a dense one broadcasts.", kSampleArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kUnread, false, false, OpId{0}}, {Layout::kEither, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1008},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sample, &native::sample},
     .sparse = {&ops::sample, &native::sample}},
    {.info = {sizeof(ferrule_op_info), 1009, "look_up", "The values of a sparse matrix at stored (row, column) pairs.", kLookUpArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndex, false, false, OpId{0}}, {Layout::kDense, Role::kIndex, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1009},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::look_up, &native::look_up},
     .sparse = {&ops::look_up, &native::look_up}},
    {.info = {sizeof(ferrule_op_info), 1010, "softmax_gradient", "The gradient of a sparse softmax, from its input and a cotangent of the same shape and pattern.", kSoftmaxGradientArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kSparse, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1010},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::softmax_gradient, &native::softmax_gradient},
     .sparse = {&ops::softmax_gradient, &native::softmax_gradient}},
    {.info = {sizeof(ferrule_op_info), 1030, "solve_both_ways", "The solutions of a x = b and of a^T y = c, side by side. b and c have the result's batch.", kSolveBothWaysArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1030},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::solve_both_ways, nullptr},
     .sparse = {&ops::solve_both_ways, nullptr}},
    {.info = {sizeof(ferrule_op_info), 1040, "conv2d_filter_gradient", "The gradient of conv2d for its weight.", kConv2dFilterGradientArguments, 3, 4, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kUnread, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 64, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 2, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 3, 0, 32, false, {}}},
     .slot_count = 6,
     .unused_slots = 48,
     .forward = OpId{1040},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::conv2d_filter_gradient, &native::conv2d_filter_gradient},
     .sparse = {&ops::conv2d_filter_gradient, &native::conv2d_filter_gradient}},
    {.info = {sizeof(ferrule_op_info), 1041, "attention_gradient", "The gradients of attention for q, and for k and v summed over the items that share both.", kAttentionGradientArguments, 5, 2, 3, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kMaskOrValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{1041},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::attention_gradient, &native::attention_gradient},
     .sparse = {&ops::attention_gradient, &native::attention_gradient}},
    {.info = {sizeof(ferrule_op_info), 1042, "batch_norm_gradient", "The gradients of batch_norm. Without both mean and var, it finds them again.", kBatchNormGradientArguments, 5, 1, 3, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{1042},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::batch_norm_gradient, &native::batch_norm_gradient},
     .sparse = {&ops::batch_norm_gradient, &native::batch_norm_gradient}},
    {.info = {sizeof(ferrule_op_info), 1043, "line_norm_gradient", "The gradients of layer_norm, which centres, or of rms_norm.", kLineNormGradientArguments, 3, 2, 3, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{1043},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::line_norm_gradient, &native::line_norm_gradient},
     .sparse = {&ops::line_norm_gradient, &native::line_norm_gradient}},
    {.info = {sizeof(ferrule_op_info), 1050, "where_positive", "The element of x where p is above zero, and of y elsewhere.", kWherePositiveArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{1050},
     .operand = -1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = true,
     .dense = {&ops::where_positive, &native::where_positive},
     .sparse = {&ops::where_positive, &native::where_positive}},
    {.info = {sizeof(ferrule_op_info), 1051, "max_pool_places", "max_pool2d of float32 in windows that tile, with a byte that names each winner: row * KW + column.", kMaxPoolPlacesArguments, 1, 1, 2, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 254,
     .forward = OpId{1051},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::max_pool_places, &native::max_pool_places},
     .sparse = {&ops::max_pool_places, &native::max_pool_places}},
    {.info = {sizeof(ferrule_op_info), 1052, "max_unpool", "The gradient of max_pool_places from its places, for callers that no longer have x.", kMaxUnpoolArguments, 2, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kUnread, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 7, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 126,
     .forward = OpId{1052},
     .operand = -1,
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::max_unpool, &native::max_unpool},
     .sparse = {&ops::max_unpool, &native::max_unpool}},
    {.info = {sizeof(ferrule_op_info), 1053, "log_softmax_gradient", "cotangent - exp(y) * sum(cotangent), for callers that have log_softmax's result and not x.", kLogSoftmaxGradientArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{1053},
     .operand = -1,
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::log_softmax_gradient, &native::log_softmax_gradient},
     .sparse = {&ops::log_softmax_gradient, &native::log_softmax_gradient}},
    {.info = {sizeof(ferrule_op_info), 10030, "relu_backward", "The gradient of relu for its input x.", kReluBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{3},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::relu_backward, &native::relu},
     .sparse = {&ops::relu_backward, &native::relu}},
    {.info = {sizeof(ferrule_op_info), 10070, "cross_entropy_backward_input", "The gradient of cross_entropy for its input input.", kCrossEntropyBackwardInputArguments, 4, 3, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndexOrValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 1, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{7},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::cross_entropy_backward, &native::cross_entropy},
     .sparse = {&ops::cross_entropy_backward, &native::cross_entropy}},
    {.info = {sizeof(ferrule_op_info), 10071, "cross_entropy_backward_target", "The gradient of cross_entropy for its input target.", kCrossEntropyBackwardTargetArguments, 4, 3, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndexOrValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 1, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{7},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::cross_entropy_backward, &native::cross_entropy},
     .sparse = {&ops::cross_entropy_backward, &native::cross_entropy}},
    {.info = {sizeof(ferrule_op_info), 10072, "cross_entropy_backward_weight", "The gradient of cross_entropy for its input weight.", kCrossEntropyBackwardWeightArguments, 4, 3, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kIndexOrValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 1, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{7},
     .operand = 2,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::cross_entropy_backward, &native::cross_entropy},
     .sparse = {&ops::cross_entropy_backward, &native::cross_entropy}},
    {.info = {sizeof(ferrule_op_info), 10150, "multiply_backward_a", "The gradient of multiply for its input a.", kMultiplyBackwardAArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{15},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::multiply_backward, &native::multiply},
     .sparse = {&ops::multiply_backward, &native::multiply}},
    {.info = {sizeof(ferrule_op_info), 10151, "multiply_backward_b", "The gradient of multiply for its input b.", kMultiplyBackwardBArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kEither, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{15},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::multiply_backward, &native::multiply},
     .sparse = {&ops::multiply_backward, &native::multiply}},
    {.info = {sizeof(ferrule_op_info), 10220, "softmax_backward", "The gradient of softmax for its input x.", kSoftmaxBackwardArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kEither, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{22},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::softmax_backward, &native::softmax},
     .sparse = {&ops::softmax_backward, &native::softmax}},
    {.info = {sizeof(ferrule_op_info), 10400, "divide_backward_a", "The gradient of divide for its input a.", kDivideBackwardAArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{40},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::divide_backward, &native::divide},
     .sparse = {&ops::divide_backward, &native::divide}},
    {.info = {sizeof(ferrule_op_info), 10401, "divide_backward_b", "The gradient of divide for its input b.", kDivideBackwardBArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{40},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::divide_backward, &native::divide},
     .sparse = {&ops::divide_backward, &native::divide}},
    {.info = {sizeof(ferrule_op_info), 10410, "power_backward_a", "The gradient of power for its input a.", kPowerBackwardAArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{41},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::power_backward, &native::power},
     .sparse = {&ops::power_backward, &native::power}},
    {.info = {sizeof(ferrule_op_info), 10411, "power_backward_b", "The gradient of power for its input b.", kPowerBackwardBArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, true, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{41},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::power_backward, &native::power},
     .sparse = {&ops::power_backward, &native::power}},
    {.info = {sizeof(ferrule_op_info), 10420, "maximum_backward_a", "The gradient of maximum for its input a.", kMaximumBackwardAArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{42},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::maximum_backward, &native::maximum},
     .sparse = {&ops::maximum_backward, &native::maximum}},
    {.info = {sizeof(ferrule_op_info), 10421, "maximum_backward_b", "The gradient of maximum for its input b.", kMaximumBackwardBArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{42},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::maximum_backward, &native::maximum},
     .sparse = {&ops::maximum_backward, &native::maximum}},
    {.info = {sizeof(ferrule_op_info), 10430, "minimum_backward_a", "The gradient of minimum for its input a.", kMinimumBackwardAArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{43},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::minimum_backward, &native::minimum},
     .sparse = {&ops::minimum_backward, &native::minimum}},
    {.info = {sizeof(ferrule_op_info), 10431, "minimum_backward_b", "The gradient of minimum for its input b.", kMinimumBackwardBArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{43},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::minimum_backward, &native::minimum},
     .sparse = {&ops::minimum_backward, &native::minimum}},
    {.info = {sizeof(ferrule_op_info), 10540, "clip_backward_a", "The gradient of clip for its input a.", kClipBackwardAArguments, 4, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{54},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::clip_backward, &native::clip},
     .sparse = {&ops::clip_backward, &native::clip}},
    {.info = {sizeof(ferrule_op_info), 10541, "clip_backward_a_min", "The gradient of clip for its input a_min.", kClipBackwardAMinArguments, 4, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{54},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::clip_backward, &native::clip},
     .sparse = {&ops::clip_backward, &native::clip}},
    {.info = {sizeof(ferrule_op_info), 10542, "clip_backward_a_max", "The gradient of clip for its input a_max.", kClipBackwardAMaxArguments, 4, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{54},
     .operand = 2,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::clip_backward, &native::clip},
     .sparse = {&ops::clip_backward, &native::clip}},
    {.info = {sizeof(ferrule_op_info), 10610, "abs_backward", "The gradient of abs for its input x.", kAbsBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{61},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::abs_backward, &native::abs},
     .sparse = {&ops::abs_backward, &native::abs}},
    {.info = {sizeof(ferrule_op_info), 10630, "square_backward", "The gradient of square for its input x.", kSquareBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{63},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::square_backward, &native::square},
     .sparse = {&ops::square_backward, &native::square}},
    {.info = {sizeof(ferrule_op_info), 10640, "sqrt_backward", "The gradient of sqrt for its input x.", kSqrtBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{64},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sqrt_backward, &native::sqrt},
     .sparse = {&ops::sqrt_backward, &native::sqrt}},
    {.info = {sizeof(ferrule_op_info), 10650, "rsqrt_backward", "The gradient of rsqrt for its input x.", kRsqrtBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{65},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::rsqrt_backward, &native::rsqrt},
     .sparse = {&ops::rsqrt_backward, &native::rsqrt}},
    {.info = {sizeof(ferrule_op_info), 10660, "reciprocal_backward", "The gradient of reciprocal for its input x.", kReciprocalBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{66},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::reciprocal_backward, &native::reciprocal},
     .sparse = {&ops::reciprocal_backward, &native::reciprocal}},
    {.info = {sizeof(ferrule_op_info), 10670, "exp_backward", "The gradient of exp for its input x.", kExpBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{67},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::exp_backward, &native::exp},
     .sparse = {&ops::exp_backward, &native::exp}},
    {.info = {sizeof(ferrule_op_info), 10680, "expm1_backward", "The gradient of expm1 for its input x.", kExpm1BackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{68},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::expm1_backward, &native::expm1},
     .sparse = {&ops::expm1_backward, &native::expm1}},
    {.info = {sizeof(ferrule_op_info), 10690, "log_backward", "The gradient of log for its input x.", kLogBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{69},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::log_backward, &native::log},
     .sparse = {&ops::log_backward, &native::log}},
    {.info = {sizeof(ferrule_op_info), 10700, "log1p_backward", "The gradient of log1p for its input x.", kLog1pBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{70},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::log1p_backward, &native::log1p},
     .sparse = {&ops::log1p_backward, &native::log1p}},
    {.info = {sizeof(ferrule_op_info), 10710, "sin_backward", "The gradient of sin for its input x.", kSinBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{71},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sin_backward, &native::sin},
     .sparse = {&ops::sin_backward, &native::sin}},
    {.info = {sizeof(ferrule_op_info), 10720, "cos_backward", "The gradient of cos for its input x.", kCosBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{72},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::cos_backward, &native::cos},
     .sparse = {&ops::cos_backward, &native::cos}},
    {.info = {sizeof(ferrule_op_info), 10730, "tan_backward", "The gradient of tan for its input x.", kTanBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{73},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::tan_backward, &native::tan},
     .sparse = {&ops::tan_backward, &native::tan}},
    {.info = {sizeof(ferrule_op_info), 10740, "arctan_backward", "The gradient of arctan for its input x.", kArctanBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{74},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::arctan_backward, &native::arctan},
     .sparse = {&ops::arctan_backward, &native::arctan}},
    {.info = {sizeof(ferrule_op_info), 10750, "tanh_backward", "The gradient of tanh for its input x.", kTanhBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{75},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::tanh_backward, &native::tanh},
     .sparse = {&ops::tanh_backward, &native::tanh}},
    {.info = {sizeof(ferrule_op_info), 10760, "erf_backward", "The gradient of erf for its input x.", kErfBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{76},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::erf_backward, &native::erf},
     .sparse = {&ops::erf_backward, &native::erf}},
    {.info = {sizeof(ferrule_op_info), 10770, "lgamma_backward", "The gradient of lgamma for its input x.", kLgammaBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{77},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::lgamma_backward, &native::lgamma},
     .sparse = {&ops::lgamma_backward, &native::lgamma}},
    {.info = {sizeof(ferrule_op_info), 10780, "digamma_backward", "The gradient of digamma for its input x.", kDigammaBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{78},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::digamma_backward, &native::digamma},
     .sparse = {&ops::digamma_backward, &native::digamma}},
    {.info = {sizeof(ferrule_op_info), 10790, "polygamma_backward", "The gradient of polygamma for its input x.", kPolygammaBackwardArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{79},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::polygamma_backward, &native::polygamma},
     .sparse = {&ops::polygamma_backward, &native::polygamma}},
    {.info = {sizeof(ferrule_op_info), 10810, "nan_to_num_backward", "The gradient of nan_to_num for its input x.", kNanToNumBackwardArguments, 2, 3, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 2, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 0,
     .forward = OpId{81},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::nan_to_num_backward, &native::nan_to_num},
     .sparse = {&ops::nan_to_num_backward, &native::nan_to_num}},
    {.info = {sizeof(ferrule_op_info), 10820, "log2_backward", "The gradient of log2 for its input x.", kLog2BackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{82},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::log2_backward, &native::log2},
     .sparse = {&ops::log2_backward, &native::log2}},
    {.info = {sizeof(ferrule_op_info), 10850, "leaky_relu_backward", "The gradient of leaky_relu for its input x.", kLeakyReluBackwardArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 0.01}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{85},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::leaky_relu_backward, &native::leaky_relu},
     .sparse = {&ops::leaky_relu_backward, &native::leaky_relu}},
    {.info = {sizeof(ferrule_op_info), 10860, "prelu_backward_x", "The gradient of prelu for its input x.", kPreluBackwardXArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{86},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::prelu_backward, &native::prelu},
     .sparse = {&ops::prelu_backward, &native::prelu}},
    {.info = {sizeof(ferrule_op_info), 10861, "prelu_backward_weight", "The gradient of prelu for its input weight.", kPreluBackwardWeightArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{86},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::prelu_backward, &native::prelu},
     .sparse = {&ops::prelu_backward, &native::prelu}},
    {.info = {sizeof(ferrule_op_info), 10870, "sigmoid_backward", "The gradient of sigmoid for its input x.", kSigmoidBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{87},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sigmoid_backward, &native::sigmoid},
     .sparse = {&ops::sigmoid_backward, &native::sigmoid}},
    {.info = {sizeof(ferrule_op_info), 10880, "silu_backward", "The gradient of silu for its input x.", kSiluBackwardArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {},
     .slot_count = 0,
     .unused_slots = 0,
     .forward = OpId{88},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::silu_backward, &native::silu},
     .sparse = {&ops::silu_backward, &native::silu}},
    {.info = {sizeof(ferrule_op_info), 10890, "softplus_backward", "The gradient of softplus for its input x.", kSoftplusBackwardArguments, 2, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_FLOAT, 0, {.real = 1.0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 20.0}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{89},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::softplus_backward, &native::softplus},
     .sparse = {&ops::softplus_backward, &native::softplus}},
    {.info = {sizeof(ferrule_op_info), 10900, "gelu_backward", "The gradient of gelu for its input x.", kGeluBackwardArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "none"}}, 0, 0, 32, false, {"none", "tanh"}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{90},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::gelu_backward, &native::gelu},
     .sparse = {&ops::gelu_backward, &native::gelu}},
    {.info = {sizeof(ferrule_op_info), 11000, "log_softmax_backward", "The gradient of log_softmax for its input x.", kLogSoftmaxBackwardArguments, 2, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 0, 32, false, {}}},
     .slot_count = 1,
     .unused_slots = 0,
     .forward = OpId{100},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::log_softmax_backward, &native::log_softmax},
     .sparse = {&ops::log_softmax_backward, &native::log_softmax}},
    {.info = {sizeof(ferrule_op_info), 11010, "binary_cross_entropy_with_logits_backward_input", "The gradient of binary_cross_entropy_with_logits for its input input.", kBinaryCrossEntropyWithLogitsBackwardInputArguments, 5, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{101},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::binary_cross_entropy_with_logits_backward, &native::binary_cross_entropy_with_logits},
     .sparse = {&ops::binary_cross_entropy_with_logits_backward, &native::binary_cross_entropy_with_logits}},
    {.info = {sizeof(ferrule_op_info), 11011, "binary_cross_entropy_with_logits_backward_target", "The gradient of binary_cross_entropy_with_logits for its input target.", kBinaryCrossEntropyWithLogitsBackwardTargetArguments, 5, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{101},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::binary_cross_entropy_with_logits_backward, &native::binary_cross_entropy_with_logits},
     .sparse = {&ops::binary_cross_entropy_with_logits_backward, &native::binary_cross_entropy_with_logits}},
    {.info = {sizeof(ferrule_op_info), 11020, "mse_loss_backward_input", "The gradient of mse_loss for its input input.", kMseLossBackwardInputArguments, 3, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{102},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::mse_loss_backward, &native::mse_loss},
     .sparse = {&ops::mse_loss_backward, &native::mse_loss}},
    {.info = {sizeof(ferrule_op_info), 11021, "mse_loss_backward_target", "The gradient of mse_loss for its input target.", kMseLossBackwardTargetArguments, 3, 1, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}},
     .slot_count = 2,
     .unused_slots = 2,
     .forward = OpId{102},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::mse_loss_backward, &native::mse_loss},
     .sparse = {&ops::mse_loss_backward, &native::mse_loss}},
    {.info = {sizeof(ferrule_op_info), 11030, "huber_loss_backward_input", "The gradient of huber_loss for its input input.", kHuberLossBackwardInputArguments, 3, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1.0}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{103},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::huber_loss_backward, &native::huber_loss},
     .sparse = {&ops::huber_loss_backward, &native::huber_loss}},
    {.info = {sizeof(ferrule_op_info), 11031, "huber_loss_backward_target", "The gradient of huber_loss for its input target.", kHuberLossBackwardTargetArguments, 3, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 0, 32, false, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1.0}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{103},
     .operand = 1,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::huber_loss_backward, &native::huber_loss},
     .sparse = {&ops::huber_loss_backward, &native::huber_loss}},
    {.info = {sizeof(ferrule_op_info), 11410, "prod_backward", "The gradient of prod for its input a.", kProdBackwardArguments, 2, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 1, 0, 32, false, {}}},
     .slot_count = 3,
     .unused_slots = 4,
     .forward = OpId{141},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::prod_backward, &native::prod},
     .sparse = {&ops::prod_backward, &native::prod}},
    {.info = {sizeof(ferrule_op_info), 11630, "max_pool2d_backward", "The gradient of max_pool2d for its input x.", kMaxPool2dBackwardArguments, 2, 5, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kMaxPool2dBackwardPadding}}, 2, 0, 64, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kMaxPool2dBackwardDilation}}, 3, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 4, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 224,
     .forward = OpId{163},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::max_pool2d_backward, &native::max_pool2d},
     .sparse = {&ops::max_pool2d_backward, &native::max_pool2d}},
    {.info = {sizeof(ferrule_op_info), 11640, "avg_pool2d_backward", "The gradient of avg_pool2d for its input x.", kAvgPool2dBackwardArguments, 2, 6, 1, 0},
     .inputs = {{Layout::kDense, Role::kUnread, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_INTS, 1, {.ints = kAvgPool2dBackwardPadding}}, 2, 0, 64, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 4, 0, 32, false, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 1}}, 5, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 6, 0, 32, false, {}}},
     .slot_count = 8,
     .unused_slots = 136,
     .forward = OpId{164},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::avg_pool2d_backward, &native::avg_pool2d},
     .sparse = {&ops::avg_pool2d_backward, &native::avg_pool2d}},
    {.info = {sizeof(ferrule_op_info), 11650, "interpolate_backward", "The gradient of interpolate for its input x.", kInterpolateBackwardArguments, 2, 4, 1, 0},
     .inputs = {{Layout::kDense, Role::kUnread, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "nearest"}}, 2, 0, 32, false, {"nearest", "bilinear"}}, {{FERRULE_KIND_NONE, 0, {}}, 3, 0, 32, false, {}}},
     .slot_count = 4,
     .unused_slots = 0,
     .forward = OpId{165},
     .operand = 0,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::interpolate_backward, &native::interpolate},
     .sparse = {&ops::interpolate_backward, &native::interpolate}},
    {.info = {sizeof(ferrule_op_info), 11673, "attention_backward_mask", "The gradient of attention for its input mask.", kAttentionBackwardMaskArguments, 5, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}, {Layout::kDense, Role::kMaskOrValues, false, false, OpId{0}}, {Layout::kDense, Role::kValues, false, false, OpId{0}}},
     .attributes = {{{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 0, 32, false, {}}, {{FERRULE_KIND_NONE, 0, {}}, 1, 0, 32, false, {}}},
     .slot_count = 2,
     .unused_slots = 0,
     .forward = OpId{167},
     .operand = 3,
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::attention_backward, &native::attention},
     .sparse = {&ops::attention_backward, &native::attention}},
};

}  // namespace

std::span<const Op> op_table() { return kOps; }

const Op* op_with_id(uint32_t id) {
  switch (id) {
    case 1: return &kOps[0];
    case 2: return &kOps[1];
    case 3: return &kOps[2];
    case 4: return &kOps[3];
    case 5: return &kOps[4];
    case 6: return &kOps[5];
    case 7: return &kOps[6];
    case 8: return &kOps[7];
    case 9: return &kOps[8];
    case 10: return &kOps[9];
    case 11: return &kOps[10];
    case 12: return &kOps[11];
    case 13: return &kOps[12];
    case 14: return &kOps[13];
    case 15: return &kOps[14];
    case 16: return &kOps[15];
    case 17: return &kOps[16];
    case 18: return &kOps[17];
    case 19: return &kOps[18];
    case 20: return &kOps[19];
    case 21: return &kOps[20];
    case 22: return &kOps[21];
    case 23: return &kOps[22];
    case 30: return &kOps[23];
    case 40: return &kOps[24];
    case 41: return &kOps[25];
    case 42: return &kOps[26];
    case 43: return &kOps[27];
    case 44: return &kOps[28];
    case 45: return &kOps[29];
    case 46: return &kOps[30];
    case 47: return &kOps[31];
    case 48: return &kOps[32];
    case 49: return &kOps[33];
    case 50: return &kOps[34];
    case 51: return &kOps[35];
    case 52: return &kOps[36];
    case 53: return &kOps[37];
    case 54: return &kOps[38];
    case 60: return &kOps[39];
    case 61: return &kOps[40];
    case 62: return &kOps[41];
    case 63: return &kOps[42];
    case 64: return &kOps[43];
    case 65: return &kOps[44];
    case 66: return &kOps[45];
    case 67: return &kOps[46];
    case 68: return &kOps[47];
    case 69: return &kOps[48];
    case 70: return &kOps[49];
    case 71: return &kOps[50];
    case 72: return &kOps[51];
    case 73: return &kOps[52];
    case 74: return &kOps[53];
    case 75: return &kOps[54];
    case 76: return &kOps[55];
    case 77: return &kOps[56];
    case 78: return &kOps[57];
    case 79: return &kOps[58];
    case 80: return &kOps[59];
    case 81: return &kOps[60];
    case 82: return &kOps[61];
    case 85: return &kOps[62];
    case 86: return &kOps[63];
    case 87: return &kOps[64];
    case 88: return &kOps[65];
    case 89: return &kOps[66];
    case 90: return &kOps[67];
    case 100: return &kOps[68];
    case 101: return &kOps[69];
    case 102: return &kOps[70];
    case 103: return &kOps[71];
    case 104: return &kOps[72];
    case 105: return &kOps[73];
    case 120: return &kOps[74];
    case 121: return &kOps[75];
    case 122: return &kOps[76];
    case 123: return &kOps[77];
    case 124: return &kOps[78];
    case 125: return &kOps[79];
    case 126: return &kOps[80];
    case 127: return &kOps[81];
    case 128: return &kOps[82];
    case 140: return &kOps[83];
    case 141: return &kOps[84];
    case 142: return &kOps[85];
    case 143: return &kOps[86];
    case 144: return &kOps[87];
    case 145: return &kOps[88];
    case 146: return &kOps[89];
    case 147: return &kOps[90];
    case 160: return &kOps[91];
    case 161: return &kOps[92];
    case 162: return &kOps[93];
    case 163: return &kOps[94];
    case 164: return &kOps[95];
    case 165: return &kOps[96];
    case 166: return &kOps[97];
    case 167: return &kOps[98];
    case 170: return &kOps[99];
    case 171: return &kOps[100];
    case 172: return &kOps[101];
    case 173: return &kOps[102];
    case 1001: return &kOps[103];
    case 1002: return &kOps[104];
    case 1003: return &kOps[105];
    case 1004: return &kOps[106];
    case 1008: return &kOps[107];
    case 1009: return &kOps[108];
    case 1010: return &kOps[109];
    case 1030: return &kOps[110];
    case 1040: return &kOps[111];
    case 1041: return &kOps[112];
    case 1042: return &kOps[113];
    case 1043: return &kOps[114];
    case 1050: return &kOps[115];
    case 1051: return &kOps[116];
    case 1052: return &kOps[117];
    case 1053: return &kOps[118];
    case 10030: return &kOps[119];
    case 10070: return &kOps[120];
    case 10071: return &kOps[121];
    case 10072: return &kOps[122];
    case 10150: return &kOps[123];
    case 10151: return &kOps[124];
    case 10220: return &kOps[125];
    case 10400: return &kOps[126];
    case 10401: return &kOps[127];
    case 10410: return &kOps[128];
    case 10411: return &kOps[129];
    case 10420: return &kOps[130];
    case 10421: return &kOps[131];
    case 10430: return &kOps[132];
    case 10431: return &kOps[133];
    case 10540: return &kOps[134];
    case 10541: return &kOps[135];
    case 10542: return &kOps[136];
    case 10610: return &kOps[137];
    case 10630: return &kOps[138];
    case 10640: return &kOps[139];
    case 10650: return &kOps[140];
    case 10660: return &kOps[141];
    case 10670: return &kOps[142];
    case 10680: return &kOps[143];
    case 10690: return &kOps[144];
    case 10700: return &kOps[145];
    case 10710: return &kOps[146];
    case 10720: return &kOps[147];
    case 10730: return &kOps[148];
    case 10740: return &kOps[149];
    case 10750: return &kOps[150];
    case 10760: return &kOps[151];
    case 10770: return &kOps[152];
    case 10780: return &kOps[153];
    case 10790: return &kOps[154];
    case 10810: return &kOps[155];
    case 10820: return &kOps[156];
    case 10850: return &kOps[157];
    case 10860: return &kOps[158];
    case 10861: return &kOps[159];
    case 10870: return &kOps[160];
    case 10880: return &kOps[161];
    case 10890: return &kOps[162];
    case 10900: return &kOps[163];
    case 11000: return &kOps[164];
    case 11010: return &kOps[165];
    case 11011: return &kOps[166];
    case 11020: return &kOps[167];
    case 11021: return &kOps[168];
    case 11030: return &kOps[169];
    case 11031: return &kOps[170];
    case 11410: return &kOps[171];
    case 11630: return &kOps[172];
    case 11640: return &kOps[173];
    case 11650: return &kOps[174];
    case 11673: return &kOps[175];
    default: return nullptr;
  }
}

}  // namespace ferrule::impl
