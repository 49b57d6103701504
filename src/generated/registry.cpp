// Generated from spec/ by scripts/generate.py. Do not edit.
#include "core/op.h"

namespace ferrule::impl {
namespace {

constexpr ferrule_argument_info kMatmulArguments[] = {
    {"a", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"b", "dense or sparse", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
};

constexpr ferrule_argument_info kAddArguments[] = {
    {"a", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
    {"b", "dense, or a number", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_NUMBER},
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
    {"axis", "int", "None", FERRULE_KIND_INT, 0},
    {"keepdims", "bool", "False", FERRULE_KIND_BOOL, 0},
};

constexpr ferrule_argument_info kTakeArguments[] = {
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, FERRULE_ARGUMENT_SAVED},
    {"axis", "int", "None", FERRULE_KIND_INT, 0},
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
    {"shape", "2 ints", nullptr, FERRULE_KIND_INTS, 0},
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

constexpr ferrule_argument_info kSampledMatmulArguments[] = {
    {"pattern", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"a", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"b", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSparseMatmulGradientArguments[] = {
    {"a", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"b", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "sparse", nullptr, FERRULE_KIND_TENSOR, 0},
    {"operand", "int", nullptr, FERRULE_KIND_INT, 0},
};

constexpr ferrule_argument_info kReluGradientArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kSumToArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"shape", "ints", nullptr, FERRULE_KIND_INTS, 0},
};

constexpr ferrule_argument_info kCopyArguments[] = {
    {"x", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
};

constexpr ferrule_argument_info kTakeGradientArguments[] = {
    {"cotangent", "dense", nullptr, FERRULE_KIND_TENSOR, 0},
    {"indices", "int32 or int64", nullptr, FERRULE_KIND_TENSOR, 0},
    {"axis", "int", "None", FERRULE_KIND_INT, 0},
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

constexpr Op kOps[] = {
    {.info = {sizeof(ferrule_op_info), 1, "matmul", "The matrix product of dense or sparse operands.", kMatmulArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kEither, false, false}, {Layout::kEither, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::matmul,
     .native = &native::matmul},
    {.info = {sizeof(ferrule_op_info), 2, "add", "The elementwise sum of dense tensors, with broadcasting.", kAddArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kNumber,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = true,
     .internal = false,
     .rule = &ops::add,
     .native = &native::add},
    {.info = {sizeof(ferrule_op_info), 3, "relu", "The larger of each element and zero.", kReluArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = true,
     .internal = false,
     .rule = &ops::relu,
     .native = &native::relu},
    {.info = {sizeof(ferrule_op_info), 4, "dropout", "Zeroes each element with probability p, and scales the others by 1 / (1 - p).", kDropoutArguments, 1, 2, 1, 1},
     .inputs = {{Layout::kDense, false, false}},
     .attributes = {{{}, 0, {}}, {{}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = true,
     .internal = false,
     .rule = &ops::dropout,
     .native = &native::dropout},
    {.info = {sizeof(ferrule_op_info), 5, "argmax", "The int64 position of the largest element along an axis, or in the flattened tensor.", kArgmaxArguments, 1, 2, 1, 0},
     .inputs = {{Layout::kDense, false, false}},
     .attributes = {{{}, 0, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, {}}},
     .dtypes = DTypeSet::kNumber,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::argmax,
     .native = &native::argmax},
    {.info = {sizeof(ferrule_op_info), 6, "take", "The slices of a dense tensor at the given indices along an axis, or of the flattened tensor.", kTakeArguments, 2, 1, 1, 1},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, true, false}},
     .attributes = {{{}, 0, {}}},
     .dtypes = DTypeSet::kAny,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::take,
     .native = &native::take},
    {.info = {sizeof(ferrule_op_info), 7, "cross_entropy", "The cross entropy between logits and class numbers.", kCrossEntropyArguments, 2, 3, 1, 1},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, true, false}},
     .attributes = {{{FERRULE_KIND_INT, 0, {.integer = -100}}, 0, {}}, {{FERRULE_KIND_CHOICE, 0, {.choice = "mean"}}, 0, {"none", "mean", "sum"}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::cross_entropy,
     .native = &native::cross_entropy},
    {.info = {sizeof(ferrule_op_info), 8, "adam_step", "One step of Adam, which updates param, m and v in place.", kAdamStepArguments, 4, 7, 0, 0},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, false, false}, {Layout::kDense, false, false}, {Layout::kDense, false, false}},
     .attributes = {{{}, 0, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.001}}, 0, {}}, {{FERRULE_KIND_FLOATS, 2, {.floats = kAdamStepBetas}}, 2, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 1e-08}}, 0, {}}, {{FERRULE_KIND_FLOAT, 0, {.real = 0.0}}, 0, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, {}}, {{FERRULE_KIND_BOOL, 0, {.integer = 0}}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::adam_step,
     .native = &native::adam_step},
    {.info = {sizeof(ferrule_op_info), 9, "transpose", "The transpose of a sparse matrix.", kTransposeArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::transpose,
     .native = &native::transpose},
    {.info = {sizeof(ferrule_op_info), 10, "coo_to_csr", "A sparse matrix from (row, column, value) triplets in any order.", kCooToCsrArguments, 3, 1, 1, 1},
     .inputs = {{Layout::kDense, true, true}, {Layout::kDense, true, true}, {Layout::kDense, false, false}},
     .attributes = {{{}, 2, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::coo_to_csr,
     .native = &native::coo_to_csr},
    {.info = {sizeof(ferrule_op_info), 11, "values", "A view of a sparse matrix's stored values, row by row.", kValuesArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = true,
     .elementwise = false,
     .internal = false,
     .rule = &ops::values,
     .native = nullptr},
    {.info = {sizeof(ferrule_op_info), 12, "with_values", "The sparse matrix with the pattern of a and a view of v as its values.", kWithValuesArguments, 2, 0, 1, 1},
     .inputs = {{Layout::kSparse, false, false}, {Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = true,
     .view = true,
     .elementwise = false,
     .internal = false,
     .rule = &ops::with_values,
     .native = nullptr},
    {.info = {sizeof(ferrule_op_info), 13, "to_dense", "The dense form of a sparse matrix.", kToDenseArguments, 1, 0, 1, 1},
     .inputs = {{Layout::kSparse, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = false,
     .rule = &ops::to_dense,
     .native = &native::to_dense},
    {.info = {sizeof(ferrule_op_info), 1001, "sampled_matmul", "The product of dense a and b at the entries of a sparse matrix, whose values are unused.", kSampledMatmulArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, false, false}, {Layout::kDense, false, false}, {Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::sampled_matmul,
     .native = &native::sampled_matmul},
    {.info = {sizeof(ferrule_op_info), 1002, "sparse_matmul_gradient", "The gradient of sparse a @ b for one operand, from a cotangent on the product's pattern.", kSparseMatmulGradientArguments, 3, 1, 1, 0},
     .inputs = {{Layout::kSparse, false, false}, {Layout::kSparse, false, false}, {Layout::kSparse, false, false}},
     .attributes = {{{}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::sparse_matmul_gradient,
     .native = &native::sparse_matmul_gradient},
    {.info = {sizeof(ferrule_op_info), 1003, "relu_gradient", "The cotangent, zeroed where x <= 0.", kReluGradientArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = true,
     .internal = true,
     .rule = &ops::relu_gradient,
     .native = &native::relu_gradient},
    {.info = {sizeof(ferrule_op_info), 1004, "sum_to", "Sums x down to a shape that broadcasts to it.", kSumToArguments, 1, 1, 1, 0},
     .inputs = {{Layout::kDense, false, false}},
     .attributes = {{{}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::sum_to,
     .native = &native::sum_to},
    {.info = {sizeof(ferrule_op_info), 1005, "copy", "A copy of a dense tensor.", kCopyArguments, 1, 0, 1, 0},
     .inputs = {{Layout::kDense, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kAny,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = true,
     .internal = true,
     .rule = &ops::copy,
     .native = &native::copy},
    {.info = {sizeof(ferrule_op_info), 1006, "take_gradient", "Adds the slices of a cotangent into zeros of the given shape, where take read them.", kTakeGradientArguments, 2, 2, 1, 0},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, true, false}},
     .attributes = {{{}, 0, {}}, {{}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::take_gradient,
     .native = &native::take_gradient},
    {.info = {sizeof(ferrule_op_info), 1007, "cross_entropy_gradient", "The gradient of cross_entropy with respect to its logits.", kCrossEntropyGradientArguments, 3, 3, 1, 0},
     .inputs = {{Layout::kDense, false, false}, {Layout::kDense, true, false}, {Layout::kDense, false, false}},
     .attributes = {{{}, 0, {}}, {{}, 0, {"none", "mean", "sum"}}, {{}, 0, {}}},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::cross_entropy_gradient,
     .native = &native::cross_entropy_gradient},
    {.info = {sizeof(ferrule_op_info), 1008, "sample", "A dense or sparse matrix read at the entries of a sparse one, whose values are unused.", kSampleArguments, 2, 0, 1, 0},
     .inputs = {{Layout::kSparse, false, false}, {Layout::kEither, false, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::sample,
     .native = &native::sample},
    {.info = {sizeof(ferrule_op_info), 1009, "look_up", "The values of a sparse matrix at stored (row, column) pairs.", kLookUpArguments, 3, 0, 1, 0},
     .inputs = {{Layout::kSparse, false, false}, {Layout::kDense, true, false}, {Layout::kDense, true, false}},
     .attributes = {},
     .dtypes = DTypeSet::kFloat,
     .mixed_dtypes = false,
     .view = false,
     .elementwise = false,
     .internal = true,
     .rule = &ops::look_up,
     .native = &native::look_up},
};

}  // namespace

std::span<const Op> op_table() { return kOps; }

const Op* find_public_op(uint32_t id) {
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
    default: return nullptr;
  }
}

}  // namespace ferrule::impl
