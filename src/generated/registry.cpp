// Generated from spec/ by scripts/generate.py. Do not edit.
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/layers.h"
#include "generated/losses.h"
#include "generated/movement.h"
#include "generated/optimizers.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/solve.h"
#include "generated/sparse.h"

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
    {"target", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"ignore_index", "int", "-100", FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", "\"mean\"", FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", "0.0", FERRULE_KIND_FLOAT, 0},
};

constexpr ferrule_argument_info kAdamStepArguments[] = {
    {"param", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"grad", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"m", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"v", "dense, updated in place", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_UPDATED},
    {"step", "int", nullptr, FERRULE_KIND_INT, 0},
    {"lr", "float", "0.001", FERRULE_KIND_FLOAT, 0},
    {"betas", "2 floats", "(0.9, 0.999)", FERRULE_KIND_FLOATS, 0},
    {"eps", "float", "1e-08", FERRULE_KIND_FLOAT, 0},
    {"weight_decay", "float", "0.0", FERRULE_KIND_FLOAT, 0},
    {"maximize", "bool", "False", FERRULE_KIND_BOOL, 0},
    {"decoupled_weight_decay", "bool", "False", FERRULE_KIND_BOOL, 0},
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
    {"x", "sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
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

constexpr ferrule_argument_info kTakeGradientArguments[] = {
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "int", "None", FERRULE_KIND_INT, FERRULE_ARGUMENT_OPTIONAL},
    {"shape", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kCrossEntropyGradientArguments[] = {
    {"input", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"target", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"ignore_index", "int", nullptr, FERRULE_KIND_INT, 0},
    {"reduction", "none | mean | sum", nullptr, FERRULE_KIND_CHOICE, 0},
    {"label_smoothing", "float", nullptr, FERRULE_KIND_FLOAT, 0},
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

constexpr Op kOps[] = {
    {.info = {sizeof(ferrule_op_info), 1, "matmul", "The matrix product of dense or sparse operands.", kMatmulArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::matmul, &native::matmul},
     .sparse = {&ops::matmul, &native::matmul}},
    {.info = {sizeof(ferrule_op_info), 2, "add", "The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.", kAddArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::add, &native::add},
     .sparse = {&ops::sparse_add, &native::sparse_add}},
    {.info = {sizeof(ferrule_op_info), 3, "relu", "The larger of each element and zero.", kReluArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::relu, &native::relu},
     .sparse = {&ops::relu, &native::relu}},
    {.info = {sizeof(ferrule_op_info), 4, "dropout", "Zeroes each element with probability p, and scales the others by 1 / (1 - p).", kDropoutArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::dropout, &native::dropout},
     .sparse = {&ops::dropout, &native::dropout}},
    {.info = {sizeof(ferrule_op_info), 5, "argmax", "The int64 position of the largest element along an axis, or in the flattened tensor.", kArgmaxArguments, 1, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::argmax, &native::argmax},
     .sparse = {&ops::argmax, &native::argmax}},
    {.info = {sizeof(ferrule_op_info), 6, "take", "The slices at the given indices along an axis, or the elements of a flattened dense tensor.", kTakeArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}, {Layout::kDense, Role::kIndex, true}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::take, &native::take},
     .sparse = {&ops::sparse_take, &native::sparse_take}},
    {.info = {sizeof(ferrule_op_info), 7, "cross_entropy", "The cross entropy between logits and class numbers.", kCrossEntropyArguments, 2, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kIndex, false}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, 32, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, 32, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::cross_entropy, &native::cross_entropy},
     .sparse = {&ops::cross_entropy, &native::cross_entropy}},
    {.info = {sizeof(ferrule_op_info), 8, "adam_step", "One step of Adam, which updates param, m and v in place.", kAdamStepArguments, 4, 7, 0, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.001}}, 0, 32, {}}, {{FERRULE_KIND_FLOATS, 2, {.floats = kAdamStepBetas}}, 2, 32, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1e-08}}, 0, 32, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::adam_step, &native::adam_step},
     .sparse = {&ops::adam_step, &native::adam_step}},
    {.info = {sizeof(ferrule_op_info), 9, "transpose", "The transpose of a sparse matrix, or of each in a batch.", kTransposeArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::transpose, &native::transpose},
     .sparse = {&ops::transpose, &native::transpose}},
    {.info = {sizeof(ferrule_op_info), 10, "coo_to_csr", "A sparse matrix from (row, column, value) triplets in any order.", kCooToCsrArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kIndex, true}, {Layout::kDense, Role::kIndex, true}, {Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::coo_to_csr, &native::coo_to_csr},
     .sparse = {&ops::coo_to_csr, &native::coo_to_csr}},
    {.info = {sizeof(ferrule_op_info), 11, "values", "A view of a sparse matrix's stored values, row by row, of shape [..., nnz].", kValuesArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = true,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::values, nullptr},
     .sparse = {&ops::values, nullptr}},
    {.info = {sizeof(ferrule_op_info), 12, "with_values", "The sparse matrix with the pattern of a and a view of v as its values.", kWithValuesArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kUnread, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = true,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::with_values, nullptr},
     .sparse = {&ops::with_values, nullptr}},
    {.info = {sizeof(ferrule_op_info), 13, "to_dense", "The dense form of a sparse matrix.", kToDenseArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::to_dense, &native::to_dense},
     .sparse = {&ops::to_dense, &native::to_dense}},
    {.info = {sizeof(ferrule_op_info), 14, "subtract", "The elementwise difference, under the rules of add.", kSubtractArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::subtract, &native::subtract},
     .sparse = {&ops::sparse_subtract, &native::sparse_subtract}},
    {.info = {sizeof(ferrule_op_info), 15, "multiply", "The elementwise product, with broadcasting; sparse if an operand is.", kMultiplyArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::multiply, &native::multiply},
     .sparse = {&ops::sparse_multiply, &native::sparse_multiply}},
    {.info = {sizeof(ferrule_op_info), 16, "astype", "A copy in another dtype. A sparse matrix keeps its pattern.", kAstypeArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {"float16", "bfloat16", "float32", "float64", "int32", "int64", "uint8", "bool"}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::astype, &native::astype},
     .sparse = {&ops::astype, &native::astype}},
    {.info = {sizeof(ferrule_op_info), 17, "sum", "The sum over some axes, or over all.", kSumArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kEither, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::sum, &native::sum},
     .sparse = {&ops::sparse_sum, &native::sparse_sum}},
    {.info = {sizeof(ferrule_op_info), 18, "spmm", "Sparse times dense, with a choice of how each row's products are combined.", kSpmmArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "sum"}}, 0, 32, {"sum", "mean", "max", "min"}}},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::spmm, &native::spmm},
     .sparse = {&ops::spmm, &native::spmm}},
    {.info = {sizeof(ferrule_op_info), 19, "sddmm", "The product of dense a and b, computed only at the entries of a sparse matrix.", kSddmmArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kUnread, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::sddmm, &native::sddmm},
     .sparse = {&ops::sddmm, &native::sddmm}},
    {.info = {sizeof(ferrule_op_info), 20, "from_dense", "The sparse matrix of a dense one's elements that are not zero.", kFromDenseArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, true}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::from_dense, &native::from_dense},
     .sparse = {&ops::from_dense, &native::from_dense}},
    {.info = {sizeof(ferrule_op_info), 21, "compress", "The sparse matrix with only those of its stored entries where keep is true.", kCompressArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kDense, Role::kMask, true}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::compress, &native::compress},
     .sparse = {&ops::compress, &native::compress}},
    {.info = {sizeof(ferrule_op_info), 22, "softmax", "The softmax over the stored entries of each row of a sparse matrix.", kSoftmaxArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -1}}, 0, 32, {}}},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::softmax, &native::softmax},
     .sparse = {&ops::softmax, &native::softmax}},
    {.info = {sizeof(ferrule_op_info), 23, "copy", "A copy of a dense tensor.", kCopyArguments, 1, 1, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_CHOICE, 0, {.choice = "K"}}, 0, 32, {"K", "C", "F"}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::copy, &native::copy},
     .sparse = {&ops::copy, &native::copy}},
    {.info = {sizeof(ferrule_op_info), 30, "solve", "The dense x with a @ x = b, for a square sparse matrix a.", kSolveArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::solve, nullptr},
     .sparse = {&ops::solve, nullptr}},
    {.info = {sizeof(ferrule_op_info), 40, "divide", "The elementwise quotient, with broadcasting.", kDivideArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::divide, &native::divide},
     .sparse = {&ops::divide, &native::divide}},
    {.info = {sizeof(ferrule_op_info), 41, "power", "Each element of a to the power of that of b, with broadcasting.", kPowerArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kNumber,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::power, &native::power},
     .sparse = {&ops::power, &native::power}},
    {.info = {sizeof(ferrule_op_info), 42, "maximum", "The larger of each pair of elements, with broadcasting.", kMaximumArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::maximum, &native::maximum},
     .sparse = {&ops::maximum, &native::maximum}},
    {.info = {sizeof(ferrule_op_info), 43, "minimum", "The smaller of each pair of elements, under the rules of maximum.", kMinimumArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::minimum, &native::minimum},
     .sparse = {&ops::minimum, &native::minimum}},
    {.info = {sizeof(ferrule_op_info), 44, "equal", "Whether a == b, as bools, with broadcasting.", kEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::equal, &native::equal},
     .sparse = {&ops::equal, &native::equal}},
    {.info = {sizeof(ferrule_op_info), 45, "not_equal", "Whether a != b, as bools, with broadcasting.", kNotEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::not_equal, &native::not_equal},
     .sparse = {&ops::not_equal, &native::not_equal}},
    {.info = {sizeof(ferrule_op_info), 46, "less", "Whether a < b, as bools, with broadcasting.", kLessArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::less, &native::less},
     .sparse = {&ops::less, &native::less}},
    {.info = {sizeof(ferrule_op_info), 47, "less_equal", "Whether a <= b, as bools, with broadcasting.", kLessEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::less_equal, &native::less_equal},
     .sparse = {&ops::less_equal, &native::less_equal}},
    {.info = {sizeof(ferrule_op_info), 48, "greater", "Whether a > b, as bools, with broadcasting.", kGreaterArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::greater, &native::greater},
     .sparse = {&ops::greater, &native::greater}},
    {.info = {sizeof(ferrule_op_info), 49, "greater_equal", "Whether a >= b, as bools, with broadcasting.", kGreaterEqualArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::greater_equal, &native::greater_equal},
     .sparse = {&ops::greater_equal, &native::greater_equal}},
    {.info = {sizeof(ferrule_op_info), 50, "logical_and", "Whether both elements are other than zero, as bools, with broadcasting.", kLogicalAndArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_and, &native::logical_and},
     .sparse = {&ops::logical_and, &native::logical_and}},
    {.info = {sizeof(ferrule_op_info), 51, "logical_or", "Whether either element is other than zero, as bools, with broadcasting.", kLogicalOrArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_or, &native::logical_or},
     .sparse = {&ops::logical_or, &native::logical_or}},
    {.info = {sizeof(ferrule_op_info), 52, "logical_xor", "Whether just one of the elements is other than zero, as bools, with broadcasting.", kLogicalXorArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::logical_xor, &native::logical_xor},
     .sparse = {&ops::logical_xor, &native::logical_xor}},
    {.info = {sizeof(ferrule_op_info), 53, "where", "The element of x where the condition holds and of y elsewhere, with broadcasting.", kWhereArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kMask, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::where, &native::where},
     .sparse = {&ops::where, &native::where}},
    {.info = {sizeof(ferrule_op_info), 54, "clip", "The elements of a, raised to a_min and then lowered to a_max, with broadcasting.", kClipArguments, 3, 0, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = true,
     .internal = false,
     .dense = {&ops::clip, &native::clip},
     .sparse = {&ops::clip, &native::clip}},
    {.info = {sizeof(ferrule_op_info), 140, "mean", "The mean over some axes, or over all.", kMeanArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::mean, &native::mean},
     .sparse = {&ops::mean, &native::mean}},
    {.info = {sizeof(ferrule_op_info), 141, "prod", "The product over some axes, or over all.", kProdArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::prod, &native::prod},
     .sparse = {&ops::prod, &native::prod}},
    {.info = {sizeof(ferrule_op_info), 142, "max", "The largest element over some axes, or over all.", kMaxArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::max, &native::max},
     .sparse = {&ops::max, &native::max}},
    {.info = {sizeof(ferrule_op_info), 143, "min", "The smallest element, under the rules of max.", kMinArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::min, &native::min},
     .sparse = {&ops::min, &native::min}},
    {.info = {sizeof(ferrule_op_info), 144, "argmin", "The int64 position of the smallest element, under the rules of argmax.", kArgminArguments, 1, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kAny,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::argmin, &native::argmin},
     .sparse = {&ops::argmin, &native::argmin}},
    {.info = {sizeof(ferrule_op_info), 145, "var", "The variance over some axes, or over all, with the divisor k - ddof for k elements.", kVarArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::var, &native::var},
     .sparse = {&ops::var, &native::var}},
    {.info = {sizeof(ferrule_op_info), 146, "std", "The square root of var.", kStdArguments, 1, 3, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::std, &native::std},
     .sparse = {&ops::std, &native::std}},
    {.info = {sizeof(ferrule_op_info), 147, "logsumexp", "The logarithm of the sum of the exponentials over some axes, or over all.", kLogsumexpArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = false,
     .dense = {&ops::logsumexp, &native::logsumexp},
     .sparse = {&ops::logsumexp, &native::logsumexp}},
    {.info = {sizeof(ferrule_op_info), 1001, "spmm_extreme_gradient", "The gradient of spmm's maximum or minimum for one operand, with the cotangent's batch.", kSpmmExtremeGradientArguments, 3, 2, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {"max", "min"}}, {{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::spmm_extreme_gradient, &native::spmm_extreme_gradient},
     .sparse = {&ops::spmm_extreme_gradient, &native::spmm_extreme_gradient}},
    {.info = {sizeof(ferrule_op_info), 1002, "sparse_matmul_gradient", "The gradient of sparse a @ b for one operand, from a cotangent on the product's pattern.", kSparseMatmulGradientArguments, 3, 1, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kSparse, Role::kValues, false}, {Layout::kSparse, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sparse_matmul_gradient, &native::sparse_matmul_gradient},
     .sparse = {&ops::sparse_matmul_gradient, &native::sparse_matmul_gradient}},
    {.info = {sizeof(ferrule_op_info), 1003, "where_matches", "The share where x is the extreme or NaN, and zero elsewhere.", kWhereMatchesArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = true,
     .internal = true,
     .dense = {&ops::where_matches, &native::where_matches},
     .sparse = {&ops::where_matches, &native::where_matches}},
    {.info = {sizeof(ferrule_op_info), 1004, "sum_to", "Sums x down to a dense tensor whose shape broadcasts to it.", kSumToArguments, 1, 1, 1, 0},
     .inputs = {{Layout::kEither, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sum_to, &native::sum_to},
     .sparse = {&ops::sparse_sum_to, &native::sparse_sum_to}},
    {.info = {sizeof(ferrule_op_info), 1006, "take_gradient", "Adds the slices of a cotangent into zeros of the given shape, where take read them.", kTakeGradientArguments, 2, 2, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kIndex, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::take_gradient, &native::take_gradient},
     .sparse = {&ops::take_gradient, &native::take_gradient}},
    {.info = {sizeof(ferrule_op_info), 1007, "cross_entropy_gradient", "The gradient of cross_entropy with respect to its logits.", kCrossEntropyGradientArguments, 3, 3, 1, 0},
     .inputs = {{Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kIndex, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {{{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}, {{FERRULE_KIND_NONE, 0, {}}, 0, 32, {"none", "mean", "sum"}}, {{FERRULE_KIND_NONE, 0, {}}, 0, 32, {}}},
     .dtypes = DTypeSet::kFloat,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::cross_entropy_gradient, &native::cross_entropy_gradient},
     .sparse = {&ops::cross_entropy_gradient, &native::cross_entropy_gradient}},
    {.info = {sizeof(ferrule_op_info), 1008, "sample", "A tensor read at a matrix's entries. A sparse one has its batch; a dense one broadcasts.", kSampleArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kUnread, false}, {Layout::kEither, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::sample, &native::sample},
     .sparse = {&ops::sample, &native::sample}},
    {.info = {sizeof(ferrule_op_info), 1009, "look_up", "The values of a sparse matrix at stored (row, column) pairs.", kLookUpArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kDense, Role::kIndex, false}, {Layout::kDense, Role::kIndex, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::look_up, &native::look_up},
     .sparse = {&ops::look_up, &native::look_up}},
    {.info = {sizeof(ferrule_op_info), 1010, "softmax_gradient", "The gradient of softmax, from its input and a cotangent of the same shape and pattern.", kSoftmaxGradientArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kSparse, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::softmax_gradient, &native::softmax_gradient},
     .sparse = {&ops::softmax_gradient, &native::softmax_gradient}},
    {.info = {sizeof(ferrule_op_info), 1030, "solve_both_ways", "The solutions of a x = b and of a^T y = c, side by side. b and c have the result's batch.", kSolveBothWaysArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, Role::kValues, false}, {Layout::kDense, Role::kValues, false}, {Layout::kDense, Role::kValues, false}},
     .attributes = {},
     .dtypes = DTypeSet::kSingleOrDouble,
     .view = false,
     .elementwise = false,
     .internal = true,
     .dense = {&ops::solve_both_ways, nullptr},
     .sparse = {&ops::solve_both_ways, nullptr}},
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
    case 140: return &kOps[39];
    case 141: return &kOps[40];
    case 142: return &kOps[41];
    case 143: return &kOps[42];
    case 144: return &kOps[43];
    case 145: return &kOps[44];
    case 146: return &kOps[45];
    case 147: return &kOps[46];
    case 1001: return &kOps[47];
    case 1002: return &kOps[48];
    case 1003: return &kOps[49];
    case 1004: return &kOps[50];
    case 1006: return &kOps[51];
    case 1007: return &kOps[52];
    case 1008: return &kOps[53];
    case 1009: return &kOps[54];
    case 1010: return &kOps[55];
    case 1030: return &kOps[56];
    default: return nullptr;
  }
}

}  // namespace ferrule::impl
