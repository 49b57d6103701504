// Generated from spec/ by scripts/generate.py. Do not edit.
use crate::attribute::{Ints, Number, Scalar, choices};
use crate::call::{Call, Differentiable, Listed, Op, Row};
use crate::{DType, Device, Input, Output, Tensor};

choices! {
    /// The words for `reduction`.
    Reduction:
    None = c"none",
    Mean = c"mean",
    Sum = c"sum",
}

choices! {
    /// The words for `reduce`.
    Reduce:
    Sum = c"sum",
    Mean = c"mean",
    Max = c"max",
    Min = c"min",
}

choices! {
    /// The words for `order`.
    Order:
    K = c"K",
    C = c"C",
    F = c"F",
}

choices! {
    /// The words for `method`.
    Method:
    Auto = c"auto",
    Cholesky = c"cholesky",
    Ldlt = c"ldlt",
    Lu = c"lu",
    Cg = c"cg",
    Minres = c"minres",
    Gmres = c"gmres",
    Bicgstab = c"bicgstab",
}

choices! {
    /// The words for `preconditioner`.
    Preconditioner:
    None = c"none",
    Jacobi = c"jacobi",
    Ilu = c"ilu",
    Amg = c"amg",
}

choices! {
    /// The words for `approximate`.
    Approximate:
    None = c"none",
    Tanh = c"tanh",
}

choices! {
    /// The words for `mode`.
    PadMode:
    Constant = c"constant",
    Edge = c"edge",
    Reflect = c"reflect",
    Symmetric = c"symmetric",
    Wrap = c"wrap",
}

choices! {
    /// The words for `activation`.
    Activation:
    Relu = c"relu",
    Gelu = c"gelu",
    Silu = c"silu",
    Sigmoid = c"sigmoid",
    Tanh = c"tanh",
}

choices! {
    /// The words for `padding`.
    Padding:
    Valid = c"valid",
    Same = c"same",
}

choices! {
    /// The words for `mode`.
    InterpolateMode:
    Nearest = c"nearest",
    Bilinear = c"bilinear",
}

choices! {
    /// The words for `side`.
    Side:
    Left = c"left",
    Right = c"right",
}

choices! {
    /// The words for `reduce`.
    Combination:
    Sum = c"sum",
    Mean = c"mean",
    Max = c"max",
    Min = c"min",
    Prod = c"prod",
}

choices! {
    /// The words for `reduce`.
    Aggregation:
    Sum = c"sum",
    Mean = c"mean",
    Max = c"max",
    Min = c"min",
    Symmetric = c"symmetric",
}

choices! {
    /// The words for `which`.
    Which:
    Lm = c"LM",
    Sa = c"SA",
    La = c"LA",
}

/// Stands for `matmul` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Matmul {}
impl Listed for Matmul {
    const ROW: Row = Row {
        id: 1,
        name: "matmul",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Matmul {
    type Output = Tensor;
}
impl Differentiable for Matmul {}

/// The matrix product of dense or sparse operands.
///
/// As in `numpy.matmul`, leading axes are a batch and broadcast, and a vector is a row on the left
/// and a column on the right. Sparse times sparse is sparse and sorted, and stores every entry that
/// the two patterns reach, even one that cancels to zero; its indices are 64-bit if an operand's
/// are or if the result needs them. The gradient of a sparse operand is sparse, on that operand's
/// pattern. Integers wrap, and bools are and-ed and or-ed.
///
/// Inputs: `a` (dense or sparse, which may be 16-bit beside float32); `b` (dense or sparse, which
/// may be 16-bit beside float32). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))` for sums of k products; for
/// sparse times sparse in float64, with `k` in place of the minimum. Where the processor's own
/// bfloat16 dot products are used, factors and sums below 2⁻¹²⁶ in size count as zero.
pub fn matmul<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Matmul> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `add` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Add {}
impl Listed for Add {
    const ROW: Row = Row {
        id: 2,
        name: "add",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Add {
    type Output = Tensor;
}
impl Differentiable for Add {}

/// The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
///
/// Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and columns,
/// and their sum stores the union of their entries, even those that cancel.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn add<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Add> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `relu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Relu {}
impl Listed for Relu {
    const ROW: Row = Row {
        id: 3,
        name: "relu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Relu {
    type Output = Tensor;
}
impl Differentiable for Relu {}

/// The larger of each element and zero.
///
/// NaN stays NaN. The gradient is zero where `x <= 0`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn relu<'a>(x: impl Into<Input<'a>>) -> Call<'a, Relu> {
    Call::new().set_input(0, x.into())
}

/// Stands for `dropout` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Dropout {}
impl Listed for Dropout {
    const ROW: Row = Row {
        id: 4,
        name: "dropout",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Dropout {
    type Output = Tensor;
}
impl Differentiable for Dropout {}

/// Zeroes each element with probability p, and scales the others by 1 / (1 - p).
///
/// The mask depends only on the seed and the element's row-major position: not on strides, dtype,
/// threads, instruction set or back end. Dropping multiplies by zero, so NaN and infinity give NaN,
/// as in PyTorch.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `eps` of the scaled element; `p` is rounded to a multiple of 2^-24.
pub fn dropout<'a>(x: impl Into<Input<'a>>, p: impl Into<Number<'a, f64>>, seed: impl Into<Number<'a, i64>>) -> Call<'a, Dropout> {
    Call::new().set_input(0, x.into()).set_attribute(0, p.into()).set_attribute(1, seed.into())
}

/// Stands for `argmax` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Argmax {}
impl Listed for Argmax {
    const ROW: Row = Row {
        id: 5,
        name: "argmax",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Argmax {
    type Output = Tensor;
}

/// The int64 position of the largest element along an axis, or in the flattened tensor.
///
/// The first of equal elements wins, and NaN counts as the largest.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn argmax<'a>(a: impl Into<Input<'a>>) -> Call<'a, Argmax> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Argmax> {
    /// Sets `axis`: int; by default none.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `take` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Take {}
impl Listed for Take {
    const ROW: Row = Row {
        id: 6,
        name: "take",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b10,
        saving_attributes: 0b0,
    };
}
impl Op for Take {
    type Output = Tensor;
}
impl Differentiable for Take {}

/// The slices at the given indices along an axis, or the elements of a flattened dense tensor.
///
/// Negative indices count from the end. The gradient adds up repeated indices in their order. A
/// sparse matrix needs an `axis` and a vector of indices, and gives its rows, its columns or items
/// of its batch.
///
/// Inputs: `a` (dense or sparse); `indices` (int32 or int64). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default none.
pub fn take<'a>(a: impl Into<Input<'a>>, indices: impl Into<Input<'a>>) -> Call<'a, Take> {
    Call::new().set_input(0, a.into()).set_input(1, indices.into())
}

impl Call<'_, Take> {
    /// Sets `axis`: int; by default none.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `cross_entropy` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum CrossEntropy {}
impl Listed for CrossEntropy {
    const ROW: Row = Row {
        id: 7,
        name: "cross_entropy",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for CrossEntropy {
    type Output = Tensor;
}
impl Differentiable for CrossEntropy {}

/// The cross entropy between logits and class numbers or class probabilities.
///
/// `input` has shape `[C]`, `[N, C]` or `[N, C, ...]`, and `weight` has shape `[C]`. An integer
/// `target` holds class numbers, and has the shape of `input` without `C`; those equal to
/// `ignore_index` add nothing, and the mean divides by the sum of the others' weights. A
/// floating-point `target` holds probabilities, and has the shape of `input`; the mean divides by
/// the number of samples. The mean of nothing is NaN, as in PyTorch.
///
/// Inputs: `input` (dense); `target` (int32 or int64 labels, or dense); `weight` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Each sample's loss is within `24 * eps * (1 + max(abs(logits)))`, times the sum of its
/// weighted probabilities.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.ignore_index()`: int; by default `-100`.
/// - `.reduction()`: none, mean, sum; by default `mean`.
/// - `.label_smoothing()`: float; by default `0.0`.
pub fn cross_entropy<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Call<'a, CrossEntropy> {
    Call::new().set_input(0, input.into()).set_input(1, target.into())
}

impl<'a> Call<'a, CrossEntropy> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(2, weight.into())
    }
    /// Sets `ignore_index`: int; by default `-100`.
    pub fn ignore_index(self, ignore_index: i64) -> Self {
        self.set_attribute(0, ignore_index)
    }
    /// Sets `reduction`: none, mean, sum; by default `mean`.
    pub fn reduction(self, reduction: Reduction) -> Self {
        self.set_attribute(1, reduction)
    }
    /// Sets `label_smoothing`: float; by default `0.0`.
    pub fn label_smoothing(self, label_smoothing: f64) -> Self {
        self.set_attribute(2, label_smoothing)
    }
}

/// Stands for `adam_step` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdamStep {}
impl Listed for AdamStep {
    const ROW: Row = Row {
        id: 8,
        name: "adam_step",
        input_count: 5,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for AdamStep {
    type Output = ();
}

/// One step of Adam, which updates param, m and v in place.
///
/// The options mean what they do in `torch.optim.Adam`. `amsgrad` goes with `max_v`, the largest
/// `v` so far. `m`, `v` and `max_v` start as zeros, and `step` counts from 1. For a 16-bit `param`
/// they may be float32, and should be: in float16, `v` is 0 for gradients below 0.005, and the
/// steps grow wildly.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `m` (dense, updated in place); `v` (dense, updated in place); `max_v` (dense, updated in place).
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update.
///
/// # Options
///
/// - `.lr()`: float; by default `0.001`.
/// - `.betas()`: 2 floats; by default `[0.9, 0.999]`.
/// - `.eps()`: float; by default `1e-08`.
/// - `.weight_decay()`: float; by default `0.0`.
/// - `.maximize()`: bool; by default `false`.
/// - `.decoupled_weight_decay()`: bool; by default `false`.
/// - `.amsgrad()`: bool; by default `false`.
/// - `.max_v()`: dense, updated in place.
pub fn adam_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>, m: impl Into<Output<'a>>, v: impl Into<Output<'a>>, step: impl Into<Number<'a, i64>>) -> Call<'a, AdamStep> {
    Call::new().set_input(0, param.into().into()).set_input(1, grad.into()).set_input(2, m.into().into()).set_input(3, v.into().into()).set_attribute(0, step.into())
}

impl<'a> Call<'a, AdamStep> {
    /// Sets `lr`: float; by default `0.001`.
    pub fn lr(self, lr: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(1, lr.into())
    }
    /// Sets `betas`: 2 floats; by default `[0.9, 0.999]`.
    pub fn betas(self, betas: impl AsRef<[f64]>) -> Self {
        self.set_attribute(2, betas.as_ref())
    }
    /// Sets `eps`: float; by default `1e-08`.
    pub fn eps(self, eps: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(3, eps.into())
    }
    /// Sets `weight_decay`: float; by default `0.0`.
    pub fn weight_decay(self, weight_decay: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(4, weight_decay.into())
    }
    /// Sets `maximize`: bool; by default `false`.
    pub fn maximize(self, maximize: bool) -> Self {
        self.set_attribute(5, maximize)
    }
    /// Sets `decoupled_weight_decay`: bool; by default `false`.
    pub fn decoupled_weight_decay(self, decoupled_weight_decay: bool) -> Self {
        self.set_attribute(6, decoupled_weight_decay)
    }
    /// Sets `amsgrad`: bool; by default `false`.
    pub fn amsgrad(self, amsgrad: bool) -> Self {
        self.set_attribute(7, amsgrad)
    }
    /// Sets `max_v`: dense, updated in place.
    pub fn max_v(self, max_v: impl Into<Output<'a>>) -> Self {
        self.set_input(4, max_v.into().into())
    }
}

/// Stands for `transpose` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Transpose {}
impl Listed for Transpose {
    const ROW: Row = Row {
        id: 9,
        name: "transpose",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Transpose {
    type Output = Tensor;
}
impl Differentiable for Transpose {}

/// The transpose of a sparse matrix, or of each in a batch.
///
/// The pattern keeps its transpose, so after the first call only the values move.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn transpose<'a>(a: impl Into<Input<'a>>) -> Call<'a, Transpose> {
    Call::new().set_input(0, a.into())
}

/// Stands for `coo_to_csr` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum CooToCsr {}
impl Listed for CooToCsr {
    const ROW: Row = Row {
        id: 10,
        name: "coo_to_csr",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for CooToCsr {
    type Output = Tensor;
}
impl Differentiable for CooToCsr {}

/// A sparse matrix from (row, column, value) triplets in any order.
///
/// Duplicates add up. Indices are 64-bit if `rows` or `cols` is, or if the matrix needs them. The
/// gradient has one value a triplet. `values` of shape `[..., triplets]` give a batch with one
/// pattern. A `shape` of `(items, r, c)` gives a pattern for each item: row i of item b is then `b
/// * r + i` in `rows`.
///
/// Inputs: `rows` (int32 or int64); `cols` (int32 or int64); `values` (dense). Dtypes: float32,
/// float64. It has a gradient.
///
/// Accuracy: Duplicates are added in their order in float64, then rounded.
pub fn coo_to_csr<'a>(rows: impl Into<Input<'a>>, cols: impl Into<Input<'a>>, values: impl Into<Input<'a>>, shape: impl Into<Ints>) -> Call<'a, CooToCsr> {
    Call::new().set_input(0, rows.into()).set_input(1, cols.into()).set_input(2, values.into()).set_attribute(0, shape.into())
}

/// Stands for `values` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Values {}
impl Listed for Values {
    const ROW: Row = Row {
        id: 11,
        name: "values",
        input_count: 1,
        is_view: true,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Values {
    type Output = Tensor;
}
impl Differentiable for Values {}

/// A view of a sparse matrix's stored values, row by row, of shape \[..., nnz\].
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
pub fn values<'a>(a: impl Into<Input<'a>>) -> Call<'a, Values> {
    Call::new().set_input(0, a.into())
}

/// Stands for `with_values` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum WithValues {}
impl Listed for WithValues {
    const ROW: Row = Row {
        id: 12,
        name: "with_values",
        input_count: 2,
        is_view: true,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for WithValues {
    type Output = Tensor;
}
impl Differentiable for WithValues {}

/// The sparse matrix with the pattern of a and a view of v as its values.
///
/// `v` has shape `[..., nnz]`, and decides the dtype and the batch. The gradient for `a` is zero.
///
/// Inputs: `a` (sparse); `v` (dense). Dtypes: float32, float64. It has a gradient.
pub fn with_values<'a>(a: impl Into<Input<'a>>, v: impl Into<Input<'a>>) -> Call<'a, WithValues> {
    Call::new().set_input(0, a.into()).set_input(1, v.into())
}

/// Stands for `to_dense` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ToDense {}
impl Listed for ToDense {
    const ROW: Row = Row {
        id: 13,
        name: "to_dense",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for ToDense {
    type Output = Tensor;
}
impl Differentiable for ToDense {}

/// The dense form of a sparse matrix.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn to_dense<'a>(a: impl Into<Input<'a>>) -> Call<'a, ToDense> {
    Call::new().set_input(0, a.into())
}

/// Stands for `subtract` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Subtract {}
impl Listed for Subtract {
    const ROW: Row = Row {
        id: 14,
        name: "subtract",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Subtract {
    type Output = Tensor;
}
impl Differentiable for Subtract {}

/// The elementwise difference, under the rules of add.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn subtract<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Subtract> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `multiply` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Multiply {}
impl Listed for Multiply {
    const ROW: Row = Row {
        id: 15,
        name: "multiply",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Multiply {
    type Output = Tensor;
}
impl Differentiable for Multiply {}

/// The elementwise product, with broadcasting; sparse if an operand is.
///
/// Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A sparse
/// matrix times a number, or a dense tensor that broadcasts to its rows and columns, keeps its
/// pattern: NaN and infinity where it has no entry are not read.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn multiply<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Multiply> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `astype` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Astype {}
impl Listed for Astype {
    const ROW: Row = Row {
        id: 16,
        name: "astype",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Astype {
    type Output = Tensor;
}
impl Differentiable for Astype {}

/// A copy in another dtype. A sparse matrix keeps its pattern.
///
/// A float becomes an integer by truncation and stops at the integer's limits; NaN gives 0. An
/// integer wraps. All but zero is true. A sparse matrix takes float32 and float64 only.
///
/// Inputs: `x` (dense or sparse). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn astype<'a>(x: impl Into<Input<'a>>, dtype: DType) -> Call<'a, Astype> {
    Call::new().set_input(0, x.into()).set_attribute(0, dtype)
}

/// Stands for `sum` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sum {}
impl Listed for Sum {
    const ROW: Row = Row {
        id: 17,
        name: "sum",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Sum {
    type Output = Tensor;
}
impl Differentiable for Sum {}

/// The sum over some axes, or over all.
///
/// Integers and bools give int64, which wraps. A sparse matrix gives a dense sum over its rows or
/// columns. Over axes of a batch that has one pattern, the sum is sparse, on that pattern; over
/// just the one that has a pattern for each item, on their union.
///
/// Inputs: `a` (dense or sparse). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(terms))` for sums of k terms.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn sum<'a>(a: impl Into<Input<'a>>) -> Call<'a, Sum> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Sum> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `spmm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Spmm {}
impl Listed for Spmm {
    const ROW: Row = Row {
        id: 18,
        name: "spmm",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Spmm {
    type Output = Tensor;
}
impl Differentiable for Spmm {}

/// Sparse times dense, with a choice of how each row's products are combined.
///
/// `x` is a vector, a matrix or a batch, as in `matmul`. Element (i, j) is the sum, mean, maximum
/// or minimum of `a[i, p] * x[p, j]` over the stored entries of row i, and 0 if it has none. NaN
/// counts as both the largest and the smallest; of equal products the first gets the gradient.
///
/// Inputs: `a` (sparse); `x` (dense, which may be 16-bit beside float32). Dtypes: float32, float64.
/// It has a gradient.
///
/// Accuracy: Sums as for `matmul`, and means within `eps` more; maxima and minima are correctly
/// rounded.
///
/// # Options
///
/// - `.reduce()`: sum, mean, max, min; by default `sum`.
pub fn spmm<'a>(a: impl Into<Input<'a>>, x: impl Into<Input<'a>>) -> Call<'a, Spmm> {
    Call::new().set_input(0, a.into()).set_input(1, x.into())
}

impl Call<'_, Spmm> {
    /// Sets `reduce`: sum, mean, max, min; by default `sum`.
    pub fn reduce(self, reduce: Reduce) -> Self {
        self.set_attribute(0, reduce)
    }
}

/// Stands for `sddmm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sddmm {}
impl Listed for Sddmm {
    const ROW: Row = Row {
        id: 19,
        name: "sddmm",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b110,
        saving_attributes: 0b0,
    };
}
impl Op for Sddmm {
    type Output = Tensor;
}
impl Differentiable for Sddmm {}

/// The product of dense a and b, computed only at the entries of a sparse matrix.
///
/// The values of `pattern` are not used, may have any dtype, and get a gradient of zero. The
/// leading axes of all three broadcast. It is fastest where `b` is the transposed view of a
/// row-major matrix.
///
/// Inputs: `pattern` (sparse); `a` (dense); `b` (dense). Dtypes: float32, float64. It has a
/// gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))` for sums of k products.
pub fn sddmm<'a>(pattern: impl Into<Input<'a>>, a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Sddmm> {
    Call::new().set_input(0, pattern.into()).set_input(1, a.into()).set_input(2, b.into())
}

/// Stands for `from_dense` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum FromDense {}
impl Listed for FromDense {
    const ROW: Row = Row {
        id: 20,
        name: "from_dense",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for FromDense {
    type Output = Tensor;
}
impl Differentiable for FromDense {}

/// The sparse matrix of a dense one's elements that are not zero.
///
/// NaN is stored. A tensor of three axes gives a pattern for each item. The gradient is zero where
/// nothing is stored.
///
/// Inputs: `x` (dense). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn from_dense<'a>(x: impl Into<Input<'a>>) -> Call<'a, FromDense> {
    Call::new().set_input(0, x.into())
}

/// Stands for `compress` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Compress {}
impl Listed for Compress {
    const ROW: Row = Row {
        id: 21,
        name: "compress",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b10,
        saving_attributes: 0b0,
    };
}
impl Op for Compress {
    type Output = Tensor;
}
impl Differentiable for Compress {}

/// The sparse matrix with only those of its stored entries where keep is true.
///
/// `keep` has shape `[nnz]`. The gradient is zero at the entries that were dropped.
///
/// Inputs: `a` (sparse); `keep` (bool). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn compress<'a>(a: impl Into<Input<'a>>, keep: impl Into<Input<'a>>) -> Call<'a, Compress> {
    Call::new().set_input(0, a.into()).set_input(1, keep.into())
}

/// Stands for `softmax` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Softmax {}
impl Listed for Softmax {
    const ROW: Row = Row {
        id: 22,
        name: "softmax",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Softmax {
    type Output = Tensor;
}
impl Differentiable for Softmax {}

/// exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse matrix.
///
/// Nothing overflows, and minus infinity gives exactly 0. A line that has NaN or infinity, or
/// nothing but minus infinity, gives NaN, as in PyTorch. For a sparse matrix, `axis` must be the
/// last.
///
/// Inputs: `x` (dense or sparse). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within a relative `(80 + max(line) - x) * eps`, or the smallest normal number if that
/// is more.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn softmax<'a>(x: impl Into<Input<'a>>) -> Call<'a, Softmax> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, Softmax> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: i64) -> Self {
        self.set_attribute(0, axis)
    }
}

/// Stands for `copy` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Copy {}
impl Listed for Copy {
    const ROW: Row = Row {
        id: 23,
        name: "copy",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Copy {
    type Output = Tensor;
}
impl Differentiable for Copy {}

/// A copy of a dense tensor.
///
/// The copy keeps the order of the axes in memory, or is row-major with `order="C"` and
/// column-major with `"F"`. Those orders, or the strides of `out`, make it a transposing copy.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.order()`: K, C, F; by default `K`.
pub fn copy<'a>(a: impl Into<Input<'a>>) -> Call<'a, Copy> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Copy> {
    /// Sets `order`: K, C, F; by default `K`.
    pub fn order(self, order: Order) -> Self {
        self.set_attribute(0, order)
    }
}

/// Stands for `solve` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Solve {}
impl Listed for Solve {
    const ROW: Row = Row {
        id: 30,
        name: "solve",
        input_count: 4,
        is_view: false,
        saved_inputs: 0b1011,
        saving_attributes: 0b1,
    };
}
impl Op for Solve {
    type Output = Tensor;
}
impl Differentiable for Solve {}

/// The dense x with a @ x = b, for a square matrix a.
///
/// `b` is a vector, a matrix or a batch, as in `numpy.linalg.solve`. The methods `auto`,
/// `cholesky`, `ldlt` and `lu` factorise `a`, and refuse one that is singular. The others iterate
/// from `x0` until `norm(b - a @ x) <= rtol * norm(b)`, and it is an error if `maxiter` iterations
/// do not get there. The columns of `near_null` are vectors that `a` maps to almost zero, for
/// `amg`. Solving says more.
///
/// Inputs: `a` (dense or sparse); `b` (dense or sparse); `x0` (dense); `near_null` (dense). Dtypes:
/// float32, float64. It has a gradient.
///
/// Accuracy: A direct method works in float64, and solves a system within 10⁻¹² of the given one,
/// relative to its norm after scaling. The solution is then rounded to the dtype.
///
/// # Options
///
/// - `.method()`: auto, cholesky, ldlt, lu, cg, minres, gmres, bicgstab; by default `auto`.
/// - `.preconditioner()`: none, jacobi, ilu, amg; by default `none`.
/// - `.rtol()`: float; by default `1e-08`.
/// - `.maxiter()`: int; by default none.
/// - `.x0()`: dense.
/// - `.near_null()`: dense.
pub fn solve<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Solve> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

impl<'a> Call<'a, Solve> {
    /// Sets `method`: auto, cholesky, ldlt, lu, cg, minres, gmres, bicgstab; by default `auto`.
    pub fn method(self, method: Method) -> Self {
        self.set_attribute(0, method)
    }
    /// Sets `preconditioner`: none, jacobi, ilu, amg; by default `none`.
    pub fn preconditioner(self, preconditioner: Preconditioner) -> Self {
        self.set_attribute(1, preconditioner)
    }
    /// Sets `rtol`: float; by default `1e-08`.
    pub fn rtol(self, rtol: f64) -> Self {
        self.set_attribute(2, rtol)
    }
    /// Sets `maxiter`: int; by default none.
    pub fn maxiter(self, maxiter: impl Into<Option<i64>>) -> Self {
        self.set_attribute(3, maxiter.into())
    }
    /// Sets `x0`: dense.
    pub fn x0(self, x0: impl Into<Input<'a>>) -> Self {
        self.set_input(2, x0.into())
    }
    /// Sets `near_null`: dense.
    pub fn near_null(self, near_null: impl Into<Input<'a>>) -> Self {
        self.set_input(3, near_null.into())
    }
}

/// Stands for `divide` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Divide {}
impl Listed for Divide {
    const ROW: Row = Row {
        id: 40,
        name: "divide",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Divide {
    type Output = Tensor;
}
impl Differentiable for Divide {}

/// The elementwise quotient, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn divide<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Divide> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `power` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Power {}
impl Listed for Power {
    const ROW: Row = Row {
        id: 41,
        name: "power",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Power {
    type Output = Tensor;
}
impl Differentiable for Power {}

/// Each element of a to the power of that of b, with broadcasting.
///
/// Special values follow C's `pow`. Integers wrap, and a negative integer exponent is an error. As
/// in PyTorch, the gradient for `a` is zero where `b` is, and that for `b` where `a` is and `b` is
/// not negative.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn power<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Power> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `maximum` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Maximum {}
impl Listed for Maximum {
    const ROW: Row = Row {
        id: 42,
        name: "maximum",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Maximum {
    type Output = Tensor;
}
impl Differentiable for Maximum {}

/// The larger of each pair of elements, with broadcasting.
///
/// NaN wins. Equal elements get half of the gradient each.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
pub fn maximum<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Maximum> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `minimum` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Minimum {}
impl Listed for Minimum {
    const ROW: Row = Row {
        id: 43,
        name: "minimum",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Minimum {
    type Output = Tensor;
}
impl Differentiable for Minimum {}

/// The smaller of each pair of elements, under the rules of maximum.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
pub fn minimum<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Minimum> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `equal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Equal {}
impl Listed for Equal {
    const ROW: Row = Row {
        id: 44,
        name: "equal",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Equal {
    type Output = Tensor;
}

/// Whether a == b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Equal> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `not_equal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum NotEqual {}
impl Listed for NotEqual {
    const ROW: Row = Row {
        id: 45,
        name: "not_equal",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for NotEqual {
    type Output = Tensor;
}

/// Whether a != b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn not_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, NotEqual> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `less` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Less {}
impl Listed for Less {
    const ROW: Row = Row {
        id: 46,
        name: "less",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Less {
    type Output = Tensor;
}

/// Whether a \< b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn less<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Less> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `less_equal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LessEqual {}
impl Listed for LessEqual {
    const ROW: Row = Row {
        id: 47,
        name: "less_equal",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LessEqual {
    type Output = Tensor;
}

/// Whether a \<= b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn less_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, LessEqual> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `greater` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Greater {}
impl Listed for Greater {
    const ROW: Row = Row {
        id: 48,
        name: "greater",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Greater {
    type Output = Tensor;
}

/// Whether a \> b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn greater<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Greater> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `greater_equal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum GreaterEqual {}
impl Listed for GreaterEqual {
    const ROW: Row = Row {
        id: 49,
        name: "greater_equal",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for GreaterEqual {
    type Output = Tensor;
}

/// Whether a \>= b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn greater_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, GreaterEqual> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `logical_and` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LogicalAnd {}
impl Listed for LogicalAnd {
    const ROW: Row = Row {
        id: 50,
        name: "logical_and",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LogicalAnd {
    type Output = Tensor;
}

/// Whether both elements are other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn logical_and<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, LogicalAnd> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `logical_or` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LogicalOr {}
impl Listed for LogicalOr {
    const ROW: Row = Row {
        id: 51,
        name: "logical_or",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LogicalOr {
    type Output = Tensor;
}

/// Whether either element is other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn logical_or<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, LogicalOr> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `logical_xor` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LogicalXor {}
impl Listed for LogicalXor {
    const ROW: Row = Row {
        id: 52,
        name: "logical_xor",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LogicalXor {
    type Output = Tensor;
}

/// Whether just one of the elements is other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn logical_xor<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, LogicalXor> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `where` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Where {}
impl Listed for Where {
    const ROW: Row = Row {
        id: 53,
        name: "where",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Where {
    type Output = Tensor;
}
impl Differentiable for Where {}

/// The element of x where the condition holds and of y elsewhere, with broadcasting.
///
/// Inputs: `condition` (bool); `x` (dense, or a number); `y` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
pub fn r#where<'a>(condition: impl Into<Input<'a>>, x: impl Into<Input<'a>>, y: impl Into<Input<'a>>) -> Call<'a, Where> {
    Call::new().set_input(0, condition.into()).set_input(1, x.into()).set_input(2, y.into())
}

/// Stands for `clip` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Clip {}
impl Listed for Clip {
    const ROW: Row = Row {
        id: 54,
        name: "clip",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for Clip {
    type Output = Tensor;
}
impl Differentiable for Clip {}

/// The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
///
/// NaN wins. An element that equals a bound keeps its gradient.
///
/// Inputs: `a` (dense); `a_min` (dense, or a number); `a_max` (dense, or a number). Dtypes:
/// float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.a_min()`: dense, or a number.
/// - `.a_max()`: dense, or a number.
pub fn clip<'a>(a: impl Into<Input<'a>>) -> Call<'a, Clip> {
    Call::new().set_input(0, a.into())
}

impl<'a> Call<'a, Clip> {
    /// Sets `a_min`: dense, or a number.
    pub fn a_min(self, a_min: impl Into<Input<'a>>) -> Self {
        self.set_input(1, a_min.into())
    }
    /// Sets `a_max`: dense, or a number.
    pub fn a_max(self, a_max: impl Into<Input<'a>>) -> Self {
        self.set_input(2, a_max.into())
    }
}

/// Stands for `negative` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Negative {}
impl Listed for Negative {
    const ROW: Row = Row {
        id: 60,
        name: "negative",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Negative {
    type Output = Tensor;
}
impl Differentiable for Negative {}

/// Each element with the other sign.
///
/// Integers wrap.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn negative<'a>(x: impl Into<Input<'a>>) -> Call<'a, Negative> {
    Call::new().set_input(0, x.into())
}

/// Stands for `abs` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Abs {}
impl Listed for Abs {
    const ROW: Row = Row {
        id: 61,
        name: "abs",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Abs {
    type Output = Tensor;
}
impl Differentiable for Abs {}

/// The magnitude of each element.
///
/// The lowest integer stays as it is. The gradient at zero is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
pub fn abs<'a>(x: impl Into<Input<'a>>) -> Call<'a, Abs> {
    Call::new().set_input(0, x.into())
}

/// Stands for `sign` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sign {}
impl Listed for Sign {
    const ROW: Row = Row {
        id: 62,
        name: "sign",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Sign {
    type Output = Tensor;
}
impl Differentiable for Sign {}

/// -1, 0 or 1 for each element, and NaN for NaN.
///
/// The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn sign<'a>(x: impl Into<Input<'a>>) -> Call<'a, Sign> {
    Call::new().set_input(0, x.into())
}

/// Stands for `square` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Square {}
impl Listed for Square {
    const ROW: Row = Row {
        id: 63,
        name: "square",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Square {
    type Output = Tensor;
}
impl Differentiable for Square {}

/// Each element times itself.
///
/// Integers wrap.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Correctly rounded.
pub fn square<'a>(x: impl Into<Input<'a>>) -> Call<'a, Square> {
    Call::new().set_input(0, x.into())
}

/// Stands for `sqrt` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sqrt {}
impl Listed for Sqrt {
    const ROW: Row = Row {
        id: 64,
        name: "sqrt",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Sqrt {
    type Output = Tensor;
}
impl Differentiable for Sqrt {}

/// The square root of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn sqrt<'a>(x: impl Into<Input<'a>>) -> Call<'a, Sqrt> {
    Call::new().set_input(0, x.into())
}

/// Stands for `rsqrt` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Rsqrt {}
impl Listed for Rsqrt {
    const ROW: Row = Row {
        id: 65,
        name: "rsqrt",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Rsqrt {
    type Output = Tensor;
}
impl Differentiable for Rsqrt {}

/// 1 over the square root of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1.5 ULP.
pub fn rsqrt<'a>(x: impl Into<Input<'a>>) -> Call<'a, Rsqrt> {
    Call::new().set_input(0, x.into())
}

/// Stands for `reciprocal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Reciprocal {}
impl Listed for Reciprocal {
    const ROW: Row = Row {
        id: 66,
        name: "reciprocal",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Reciprocal {
    type Output = Tensor;
}
impl Differentiable for Reciprocal {}

/// 1 over each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn reciprocal<'a>(x: impl Into<Input<'a>>) -> Call<'a, Reciprocal> {
    Call::new().set_input(0, x.into())
}

/// Stands for `exp` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Exp {}
impl Listed for Exp {
    const ROW: Row = Row {
        id: 67,
        name: "exp",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Exp {
    type Output = Tensor;
}
impl Differentiable for Exp {}

/// e to the power of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1 ULP.
pub fn exp<'a>(x: impl Into<Input<'a>>) -> Call<'a, Exp> {
    Call::new().set_input(0, x.into())
}

/// Stands for `expm1` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Expm1 {}
impl Listed for Expm1 {
    const ROW: Row = Row {
        id: 68,
        name: "expm1",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Expm1 {
    type Output = Tensor;
}
impl Differentiable for Expm1 {}

/// exp(x) - 1, accurate near zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn expm1<'a>(x: impl Into<Input<'a>>) -> Call<'a, Expm1> {
    Call::new().set_input(0, x.into())
}

/// Stands for `log` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Log {}
impl Listed for Log {
    const ROW: Row = Row {
        id: 69,
        name: "log",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Log {
    type Output = Tensor;
}
impl Differentiable for Log {}

/// The natural logarithm of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1 ULP.
pub fn log<'a>(x: impl Into<Input<'a>>) -> Call<'a, Log> {
    Call::new().set_input(0, x.into())
}

/// Stands for `log1p` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Log1p {}
impl Listed for Log1p {
    const ROW: Row = Row {
        id: 70,
        name: "log1p",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Log1p {
    type Output = Tensor;
}
impl Differentiable for Log1p {}

/// log(1 + x), accurate near zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn log1p<'a>(x: impl Into<Input<'a>>) -> Call<'a, Log1p> {
    Call::new().set_input(0, x.into())
}

/// Stands for `sin` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sin {}
impl Listed for Sin {
    const ROW: Row = Row {
        id: 71,
        name: "sin",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Sin {
    type Output = Tensor;
}
impl Differentiable for Sin {}

/// The sine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2.5 ULP.
pub fn sin<'a>(x: impl Into<Input<'a>>) -> Call<'a, Sin> {
    Call::new().set_input(0, x.into())
}

/// Stands for `cos` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Cos {}
impl Listed for Cos {
    const ROW: Row = Row {
        id: 72,
        name: "cos",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Cos {
    type Output = Tensor;
}
impl Differentiable for Cos {}

/// The cosine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2.5 ULP.
pub fn cos<'a>(x: impl Into<Input<'a>>) -> Call<'a, Cos> {
    Call::new().set_input(0, x.into())
}

/// Stands for `tan` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Tan {}
impl Listed for Tan {
    const ROW: Row = Row {
        id: 73,
        name: "tan",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Tan {
    type Output = Tensor;
}
impl Differentiable for Tan {}

/// The tangent of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
pub fn tan<'a>(x: impl Into<Input<'a>>) -> Call<'a, Tan> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arctan` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arctan {}
impl Listed for Arctan {
    const ROW: Row = Row {
        id: 74,
        name: "arctan",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arctan {
    type Output = Tensor;
}
impl Differentiable for Arctan {}

/// The inverse tangent of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
pub fn arctan<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arctan> {
    Call::new().set_input(0, x.into())
}

/// Stands for `tanh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Tanh {}
impl Listed for Tanh {
    const ROW: Row = Row {
        id: 75,
        name: "tanh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Tanh {
    type Output = Tensor;
}
impl Differentiable for Tanh {}

/// The hyperbolic tangent of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn tanh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Tanh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `erf` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Erf {}
impl Listed for Erf {
    const ROW: Row = Row {
        id: 76,
        name: "erf",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Erf {
    type Output = Tensor;
}
impl Differentiable for Erf {}

/// The error function of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn erf<'a>(x: impl Into<Input<'a>>) -> Call<'a, Erf> {
    Call::new().set_input(0, x.into())
}

/// Stands for `lgamma` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Lgamma {}
impl Listed for Lgamma {
    const ROW: Row = Row {
        id: 77,
        name: "lgamma",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Lgamma {
    type Output = Tensor;
}
impl Differentiable for Lgamma {}

/// The logarithm of the magnitude of the gamma function.
///
/// Zero and the negative integers give infinity.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP. A negative `x` may be near a zero, so there the bound is the larger of
/// that and `4 * eps * (1 - x * log1p(-x))`.
pub fn lgamma<'a>(x: impl Into<Input<'a>>) -> Call<'a, Lgamma> {
    Call::new().set_input(0, x.into())
}

/// Stands for `digamma` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Digamma {}
impl Listed for Digamma {
    const ROW: Row = Row {
        id: 78,
        name: "digamma",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Digamma {
    type Output = Tensor;
}
impl Differentiable for Digamma {}

/// The derivative of lgamma.
///
/// Zero gives minus infinity, minus zero infinity, and the negative integers NaN.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP. A negative `x` may be near a zero, so there the bound is the larger of
/// that and `4 * eps * (1 + log1p(-x))`.
pub fn digamma<'a>(x: impl Into<Input<'a>>) -> Call<'a, Digamma> {
    Call::new().set_input(0, x.into())
}

/// Stands for `polygamma` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Polygamma {}
impl Listed for Polygamma {
    const ROW: Row = Row {
        id: 79,
        name: "polygamma",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Polygamma {
    type Output = Tensor;
}
impl Differentiable for Polygamma {}

/// The derivative of digamma of order n.
///
/// At the poles, odd orders give infinity, and even ones what `digamma` does. Orders above 1 are
/// computed one element at a time.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `digamma` for `n = 0`, and within 4 ULP for odd orders. Even orders are within
/// 4 ULP of the larger of the result and `polygamma(1 - x, n)`.
pub fn polygamma<'a>(x: impl Into<Input<'a>>, n: i64) -> Call<'a, Polygamma> {
    Call::new().set_input(0, x.into()).set_attribute(0, n)
}

/// Stands for `logical_not` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LogicalNot {}
impl Listed for LogicalNot {
    const ROW: Row = Row {
        id: 80,
        name: "logical_not",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LogicalNot {
    type Output = Tensor;
}

/// Whether each element is zero, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn logical_not<'a>(x: impl Into<Input<'a>>) -> Call<'a, LogicalNot> {
    Call::new().set_input(0, x.into())
}

/// Stands for `nan_to_num` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum NanToNum {}
impl Listed for NanToNum {
    const ROW: Row = Row {
        id: 81,
        name: "nan_to_num",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for NanToNum {
    type Output = Tensor;
}
impl Differentiable for NanToNum {}

/// A copy with numbers in place of NaN and the infinities.
///
/// The infinities become the dtype's largest and lowest numbers unless others are given. What is
/// replaced has a gradient of zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.nan()`: float; by default `0.0`.
/// - `.posinf()`: float; by default none.
/// - `.neginf()`: float; by default none.
pub fn nan_to_num<'a>(x: impl Into<Input<'a>>) -> Call<'a, NanToNum> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, NanToNum> {
    /// Sets `nan`: float; by default `0.0`.
    pub fn nan(self, nan: f64) -> Self {
        self.set_attribute(0, nan)
    }
    /// Sets `posinf`: float; by default none.
    pub fn posinf(self, posinf: impl Into<Option<f64>>) -> Self {
        self.set_attribute(1, posinf.into())
    }
    /// Sets `neginf`: float; by default none.
    pub fn neginf(self, neginf: impl Into<Option<f64>>) -> Self {
        self.set_attribute(2, neginf.into())
    }
}

/// Stands for `log2` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Log2 {}
impl Listed for Log2 {
    const ROW: Row = Row {
        id: 82,
        name: "log2",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Log2 {
    type Output = Tensor;
}
impl Differentiable for Log2 {}

/// The logarithm of each element to the base 2.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP, and exact at powers of two.
pub fn log2<'a>(x: impl Into<Input<'a>>) -> Call<'a, Log2> {
    Call::new().set_input(0, x.into())
}

/// Stands for `leaky_relu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LeakyRelu {}
impl Listed for LeakyRelu {
    const ROW: Row = Row {
        id: 85,
        name: "leaky_relu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for LeakyRelu {
    type Output = Tensor;
}
impl Differentiable for LeakyRelu {}

/// x where that is positive, and negative_slope \* x elsewhere.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1.5 ULP.
///
/// # Options
///
/// - `.negative_slope()`: float; by default `0.01`.
pub fn leaky_relu<'a>(x: impl Into<Input<'a>>) -> Call<'a, LeakyRelu> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, LeakyRelu> {
    /// Sets `negative_slope`: float; by default `0.01`.
    pub fn negative_slope(self, negative_slope: f64) -> Self {
        self.set_attribute(0, negative_slope)
    }
}

/// Stands for `prelu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Prelu {}
impl Listed for Prelu {
    const ROW: Row = Row {
        id: 86,
        name: "prelu",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Prelu {
    type Output = Tensor;
}
impl Differentiable for Prelu {}

/// leaky_relu with a slope that is learned.
///
/// `weight` has one element, or is a vector with one for each channel: each slice along axis 1.
///
/// Inputs: `x` (dense); `weight` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Correctly rounded.
pub fn prelu<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Prelu> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

/// Stands for `sigmoid` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sigmoid {}
impl Listed for Sigmoid {
    const ROW: Row = Row {
        id: 87,
        name: "sigmoid",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Sigmoid {
    type Output = Tensor;
}
impl Differentiable for Sigmoid {}

/// 1 / (1 + exp(-x)).
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
pub fn sigmoid<'a>(x: impl Into<Input<'a>>) -> Call<'a, Sigmoid> {
    Call::new().set_input(0, x.into())
}

/// Stands for `silu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Silu {}
impl Listed for Silu {
    const ROW: Row = Row {
        id: 88,
        name: "silu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Silu {
    type Output = Tensor;
}
impl Differentiable for Silu {}

/// x \* sigmoid(x).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP, or `abs(x)` times the smallest positive number.
pub fn silu<'a>(x: impl Into<Input<'a>>) -> Call<'a, Silu> {
    Call::new().set_input(0, x.into())
}

/// Stands for `softplus` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Softplus {}
impl Listed for Softplus {
    const ROW: Row = Row {
        id: 89,
        name: "softplus",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Softplus {
    type Output = Tensor;
}
impl Differentiable for Softplus {}

/// log(1 + exp(beta \* x)) / beta, and x itself where beta \* x is above the threshold.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP, once `beta * x` is rounded.
///
/// # Options
///
/// - `.beta()`: float; by default `1.0`.
/// - `.threshold()`: float; by default `20.0`.
pub fn softplus<'a>(x: impl Into<Input<'a>>) -> Call<'a, Softplus> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, Softplus> {
    /// Sets `beta`: float; by default `1.0`.
    pub fn beta(self, beta: f64) -> Self {
        self.set_attribute(0, beta)
    }
    /// Sets `threshold`: float; by default `20.0`.
    pub fn threshold(self, threshold: f64) -> Self {
        self.set_attribute(1, threshold)
    }
}

/// Stands for `gelu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Gelu {}
impl Listed for Gelu {
    const ROW: Row = Row {
        id: 90,
        name: "gelu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Gelu {
    type Output = Tensor;
}
impl Differentiable for Gelu {}

/// x times the normal distribution function of x.
///
/// `approximate="tanh"` gives `x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3)))`. Minus
/// infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 7.5 ULP. The `tanh` form is within 4 ULP or `eps` of its own formula.
///
/// # Options
///
/// - `.approximate()`: none, tanh; by default `none`.
pub fn gelu<'a>(x: impl Into<Input<'a>>) -> Call<'a, Gelu> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, Gelu> {
    /// Sets `approximate`: none, tanh; by default `none`.
    pub fn approximate(self, approximate: Approximate) -> Self {
        self.set_attribute(0, approximate)
    }
}

/// Stands for `log_softmax` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LogSoftmax {}
impl Listed for LogSoftmax {
    const ROW: Row = Row {
        id: 100,
        name: "log_softmax",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for LogSoftmax {
    type Output = Tensor;
}
impl Differentiable for LogSoftmax {}

/// x - log(sum(exp(x))) along an axis.
///
/// Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing but
/// minus infinity, gives NaN, as in PyTorch.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(24 + 2 * abs(result)) * eps`.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn log_softmax<'a>(x: impl Into<Input<'a>>) -> Call<'a, LogSoftmax> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, LogSoftmax> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: i64) -> Self {
        self.set_attribute(0, axis)
    }
}

/// Stands for `binary_cross_entropy_with_logits` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BinaryCrossEntropyWithLogits {}
impl Listed for BinaryCrossEntropyWithLogits {
    const ROW: Row = Row {
        id: 101,
        name: "binary_cross_entropy_with_logits",
        input_count: 4,
        is_view: false,
        saved_inputs: 0b1111,
        saving_attributes: 0b0,
    };
}
impl Op for BinaryCrossEntropyWithLogits {
    type Output = Tensor;
}
impl Differentiable for BinaryCrossEntropyWithLogits {}

/// The cross entropy between sigmoid(input) and the probabilities in target.
///
/// Each element's loss is `weight * (pos_weight * target * softplus(-input) + (1 - target) *
/// softplus(input))`, which does not overflow. `target` has the shape of `input`, and both weights
/// broadcast to it. The mean divides by the number of elements.
///
/// Inputs: `input` (dense); `target` (dense); `weight` (dense); `pos_weight` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: For targets in \[0, 1\] and weights of 0 or more, each element's loss is within a
/// relative `8 * eps` until it underflows, and their sum or mean within `48 * eps`.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.reduction()`: none, mean, sum; by default `mean`.
/// - `.pos_weight()`: dense.
pub fn binary_cross_entropy_with_logits<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Call<'a, BinaryCrossEntropyWithLogits> {
    Call::new().set_input(0, input.into()).set_input(1, target.into())
}

impl<'a> Call<'a, BinaryCrossEntropyWithLogits> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(2, weight.into())
    }
    /// Sets `reduction`: none, mean, sum; by default `mean`.
    pub fn reduction(self, reduction: Reduction) -> Self {
        self.set_attribute(0, reduction)
    }
    /// Sets `pos_weight`: dense.
    pub fn pos_weight(self, pos_weight: impl Into<Input<'a>>) -> Self {
        self.set_input(3, pos_weight.into())
    }
}

/// Stands for `mse_loss` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MseLoss {}
impl Listed for MseLoss {
    const ROW: Row = Row {
        id: 102,
        name: "mse_loss",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for MseLoss {
    type Output = Tensor;
}
impl Differentiable for MseLoss {}

/// The squared difference between input and target.
///
/// `target` has the shape of `input`. The mean of nothing is NaN.
///
/// Inputs: `input` (dense); `target` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Each element's loss is within a relative `8 * eps` until it underflows, and their sum
/// or mean within `48 * eps`.
///
/// # Options
///
/// - `.reduction()`: none, mean, sum; by default `mean`.
pub fn mse_loss<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Call<'a, MseLoss> {
    Call::new().set_input(0, input.into()).set_input(1, target.into())
}

impl Call<'_, MseLoss> {
    /// Sets `reduction`: none, mean, sum; by default `mean`.
    pub fn reduction(self, reduction: Reduction) -> Self {
        self.set_attribute(0, reduction)
    }
}

/// Stands for `huber_loss` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum HuberLoss {}
impl Listed for HuberLoss {
    const ROW: Row = Row {
        id: 103,
        name: "huber_loss",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for HuberLoss {
    type Output = Tensor;
}
impl Differentiable for HuberLoss {}

/// A loss that is quadratic in the difference up to delta, and linear beyond.
///
/// With `d = abs(input - target)`, each element's loss is `d * d / 2` up to `delta`, and `delta *
/// (d - delta / 2)` beyond. `target` has the shape of `input`. The mean of nothing is NaN.
///
/// Inputs: `input` (dense); `target` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Each element's loss is within a relative `8 * eps` until it underflows, and their sum
/// or mean within `48 * eps`.
///
/// # Options
///
/// - `.reduction()`: none, mean, sum; by default `mean`.
/// - `.delta()`: float; by default `1.0`.
pub fn huber_loss<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Call<'a, HuberLoss> {
    Call::new().set_input(0, input.into()).set_input(1, target.into())
}

impl Call<'_, HuberLoss> {
    /// Sets `reduction`: none, mean, sum; by default `mean`.
    pub fn reduction(self, reduction: Reduction) -> Self {
        self.set_attribute(0, reduction)
    }
    /// Sets `delta`: float; by default `1.0`.
    pub fn delta(self, delta: f64) -> Self {
        self.set_attribute(1, delta)
    }
}

/// Stands for `sgd_step` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum SgdStep {}
impl Listed for SgdStep {
    const ROW: Row = Row {
        id: 104,
        name: "sgd_step",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for SgdStep {
    type Output = ();
}

/// One step of stochastic gradient descent, which updates param and velocity in place.
///
/// The options mean what they do in `torch.optim.SGD`. A `momentum` other than 0 needs `velocity`,
/// which starts as zeros and is otherwise left alone. PyTorch's first step sets the velocity to the
/// gradient, with no dampening: so does a call with `step=1`. Without `dampening`, `step` can be
/// left out. For a 16-bit `param`, `velocity` may be float32.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `velocity` (dense, updated in place). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update.
///
/// # Options
///
/// - `.velocity()`: dense, updated in place.
/// - `.lr()`: float; by default `0.001`.
/// - `.momentum()`: float; by default `0.0`.
/// - `.dampening()`: float; by default `0.0`.
/// - `.weight_decay()`: float; by default `0.0`.
/// - `.nesterov()`: bool; by default `false`.
/// - `.maximize()`: bool; by default `false`.
/// - `.step()`: int; by default none.
pub fn sgd_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>) -> Call<'a, SgdStep> {
    Call::new().set_input(0, param.into().into()).set_input(1, grad.into())
}

impl<'a> Call<'a, SgdStep> {
    /// Sets `velocity`: dense, updated in place.
    pub fn velocity(self, velocity: impl Into<Output<'a>>) -> Self {
        self.set_input(2, velocity.into().into())
    }
    /// Sets `lr`: float; by default `0.001`.
    pub fn lr(self, lr: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(0, lr.into())
    }
    /// Sets `momentum`: float; by default `0.0`.
    pub fn momentum(self, momentum: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(1, momentum.into())
    }
    /// Sets `dampening`: float; by default `0.0`.
    pub fn dampening(self, dampening: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(2, dampening.into())
    }
    /// Sets `weight_decay`: float; by default `0.0`.
    pub fn weight_decay(self, weight_decay: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(3, weight_decay.into())
    }
    /// Sets `nesterov`: bool; by default `false`.
    pub fn nesterov(self, nesterov: bool) -> Self {
        self.set_attribute(4, nesterov)
    }
    /// Sets `maximize`: bool; by default `false`.
    pub fn maximize(self, maximize: bool) -> Self {
        self.set_attribute(5, maximize)
    }
    /// Sets `step`: int; by default none.
    pub fn step(self, step: impl Into<Number<'a, i64>>) -> Self {
        self.set_attribute(6, step.into())
    }
}

/// Stands for `rmsprop_step` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum RmspropStep {}
impl Listed for RmspropStep {
    const ROW: Row = Row {
        id: 105,
        name: "rmsprop_step",
        input_count: 5,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for RmspropStep {
    type Output = ();
}

/// One step of RMSprop, which updates param and its averages in place.
///
/// The options mean what they do in `torch.optim.RMSprop`. A `momentum` other than 0 needs
/// `momentum_buffer`, which is otherwise left alone, and `centered` goes with `grad_avg`. These and
/// `square_avg` start as zeros. A centered variance that rounding makes negative counts as 0. For a
/// 16-bit `param` all three may be float32, and should be, as for `adam_step`.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `square_avg` (dense, updated in place); `momentum_buffer` (dense, updated in place); `grad_avg`
/// (dense, updated in place). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update. With `centered`, the error of the
/// step grows by the ratio of `square_avg` to the variance.
///
/// # Options
///
/// - `.lr()`: float; by default `0.01`.
/// - `.alpha()`: float; by default `0.99`.
/// - `.eps()`: float; by default `1e-08`.
/// - `.weight_decay()`: float; by default `0.0`.
/// - `.momentum()`: float; by default `0.0`.
/// - `.centered()`: bool; by default `false`.
/// - `.maximize()`: bool; by default `false`.
/// - `.momentum_buffer()`: dense, updated in place.
/// - `.grad_avg()`: dense, updated in place.
pub fn rmsprop_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>, square_avg: impl Into<Output<'a>>) -> Call<'a, RmspropStep> {
    Call::new().set_input(0, param.into().into()).set_input(1, grad.into()).set_input(2, square_avg.into().into())
}

impl<'a> Call<'a, RmspropStep> {
    /// Sets `lr`: float; by default `0.01`.
    pub fn lr(self, lr: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(0, lr.into())
    }
    /// Sets `alpha`: float; by default `0.99`.
    pub fn alpha(self, alpha: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(1, alpha.into())
    }
    /// Sets `eps`: float; by default `1e-08`.
    pub fn eps(self, eps: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(2, eps.into())
    }
    /// Sets `weight_decay`: float; by default `0.0`.
    pub fn weight_decay(self, weight_decay: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(3, weight_decay.into())
    }
    /// Sets `momentum`: float; by default `0.0`.
    pub fn momentum(self, momentum: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(4, momentum.into())
    }
    /// Sets `centered`: bool; by default `false`.
    pub fn centered(self, centered: bool) -> Self {
        self.set_attribute(5, centered)
    }
    /// Sets `maximize`: bool; by default `false`.
    pub fn maximize(self, maximize: bool) -> Self {
        self.set_attribute(6, maximize)
    }
    /// Sets `momentum_buffer`: dense, updated in place.
    pub fn momentum_buffer(self, momentum_buffer: impl Into<Output<'a>>) -> Self {
        self.set_input(3, momentum_buffer.into().into())
    }
    /// Sets `grad_avg`: dense, updated in place.
    pub fn grad_avg(self, grad_avg: impl Into<Output<'a>>) -> Self {
        self.set_input(4, grad_avg.into().into())
    }
}

/// Stands for `concatenate` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Concatenate {}
impl Listed for Concatenate {
    const ROW: Row = Row {
        id: 120,
        name: "concatenate",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Concatenate {
    type Output = Tensor;
}
impl Differentiable for Concatenate {}

/// The tensors joined along an axis, or flattened and joined if that is None.
///
/// They have one dtype and one rank, and the same extents on the other axes.
///
/// Inputs: `arrays` (dense, one or more). Dtypes: float16, bfloat16, float32, float64, int32,
/// int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `0`.
pub fn concatenate<'a>(arrays: impl IntoIterator<Item = impl Into<Input<'a>>>) -> Call<'a, Concatenate> {
    Call::new().set_inputs(arrays)
}

impl Call<'_, Concatenate> {
    /// Sets `axis`: int; by default `0`.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `pad` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Pad {}
impl Listed for Pad {
    const ROW: Row = Row {
        id: 121,
        name: "pad",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Pad {
    type Output = Tensor;
}
impl Differentiable for Pad {}

/// A copy with more elements before and after each axis.
///
/// `pad_width` is one width, one pair of widths before and after, or a pair for each axis. The
/// modes are those of `numpy.pad`. `constant_values` is one number, converted as `astype` does. It
/// must fit an integer dtype, and in int64 be below 2⁵³ in size or one of the two limits.
///
/// Inputs: `array` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
/// It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.mode()`: constant, edge, reflect, symmetric, wrap; by default `constant`.
/// - `.constant_values()`: float; by default `0.0`.
pub fn pad<'a>(array: impl Into<Input<'a>>, pad_width: impl Into<Ints>) -> Call<'a, Pad> {
    Call::new().set_input(0, array.into()).set_attribute(0, pad_width.into())
}

impl Call<'_, Pad> {
    /// Sets `mode`: constant, edge, reflect, symmetric, wrap; by default `constant`.
    pub fn mode(self, mode: PadMode) -> Self {
        self.set_attribute(1, mode)
    }
    /// Sets `constant_values`: float; by default `0.0`.
    pub fn constant_values(self, constant_values: f64) -> Self {
        self.set_attribute(2, constant_values)
    }
}

/// Stands for `roll` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Roll {}
impl Listed for Roll {
    const ROW: Row = Row {
        id: 122,
        name: "roll",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Roll {
    type Output = Tensor;
}
impl Differentiable for Roll {}

/// A copy whose elements are shifted along some axes, or in row-major order, and wrap around.
///
/// `shift` and `axis` have the same length, or one of them has one item.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
pub fn roll<'a>(a: impl Into<Input<'a>>, shift: impl Into<Ints>) -> Call<'a, Roll> {
    Call::new().set_input(0, a.into()).set_attribute(0, shift.into())
}

impl Call<'_, Roll> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(1, axis.into())
    }
}

/// Stands for `tril` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Tril {}
impl Listed for Tril {
    const ROW: Row = Row {
        id: 123,
        name: "tril",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Tril {
    type Output = Tensor;
}
impl Differentiable for Tril {}

/// A copy of each matrix with zeros above diagonal k.
///
/// The matrices are the last two axes. A vector stands for each row of a square matrix.
///
/// Inputs: `m` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.k()`: int; by default `0`.
pub fn tril<'a>(m: impl Into<Input<'a>>) -> Call<'a, Tril> {
    Call::new().set_input(0, m.into())
}

impl Call<'_, Tril> {
    /// Sets `k`: int; by default `0`.
    pub fn k(self, k: i64) -> Self {
        self.set_attribute(0, k)
    }
}

/// Stands for `triu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Triu {}
impl Listed for Triu {
    const ROW: Row = Row {
        id: 124,
        name: "triu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Triu {
    type Output = Tensor;
}
impl Differentiable for Triu {}

/// A copy of each matrix with zeros below diagonal k, under the rules of tril.
///
/// Inputs: `m` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.k()`: int; by default `0`.
pub fn triu<'a>(m: impl Into<Input<'a>>) -> Call<'a, Triu> {
    Call::new().set_input(0, m.into())
}

impl Call<'_, Triu> {
    /// Sets `k`: int; by default `0`.
    pub fn k(self, k: i64) -> Self {
        self.set_attribute(0, k)
    }
}

/// Stands for `take_along_axis` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum TakeAlongAxis {}
impl Listed for TakeAlongAxis {
    const ROW: Row = Row {
        id: 125,
        name: "take_along_axis",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b10,
        saving_attributes: 0b0,
    };
}
impl Op for TakeAlongAxis {
    type Output = Tensor;
}
impl Differentiable for TakeAlongAxis {}

/// From each line along an axis, the elements at that line's own indices.
///
/// `indices` has the rank of `arr`, and their other axes broadcast. With `axis=None` it is a
/// vector, and `arr` is flattened. Negative indices count from the end.
///
/// Inputs: `arr` (dense); `indices` (int32 or int64). Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn take_along_axis<'a>(arr: impl Into<Input<'a>>, indices: impl Into<Input<'a>>) -> Call<'a, TakeAlongAxis> {
    Call::new().set_input(0, arr.into()).set_input(1, indices.into())
}

impl Call<'_, TakeAlongAxis> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `topk` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Topk {}
impl Listed for Topk {
    const ROW: Row = Row {
        id: 126,
        name: "topk",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Topk {
    type Output = [Tensor; 2];
}
impl Differentiable for Topk {}

/// The k largest or smallest elements along an axis, in order, and their int64 indices.
///
/// Of equal elements the first comes first, and zeros of either sign are equal. NaN is larger than
/// any number.
///
/// Inputs: `x` (dense). Results: values, indices. Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
/// - `.largest()`: bool; by default `true`.
pub fn topk<'a>(x: impl Into<Input<'a>>, k: i64) -> Call<'a, Topk> {
    Call::new().set_input(0, x.into()).set_attribute(0, k)
}

impl Call<'_, Topk> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: i64) -> Self {
        self.set_attribute(1, axis)
    }
    /// Sets `largest`: bool; by default `true`.
    pub fn largest(self, largest: bool) -> Self {
        self.set_attribute(2, largest)
    }
}

/// Stands for `scatter_add` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ScatterAdd {}
impl Listed for ScatterAdd {
    const ROW: Row = Row {
        id: 127,
        name: "scatter_add",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b10,
        saving_attributes: 0b0,
    };
}
impl Op for ScatterAdd {
    type Output = Tensor;
}
impl Differentiable for ScatterAdd {}

/// A copy of x with values added at the given indices along an axis.
///
/// Each index names a slice, and `values` broadcasts to the shape of `take(x, indices, axis)`, as
/// in `numpy.add.at` and `torch.index_add`. But if `indices` has the rank of `x`, and `values` no
/// more, each index names an element, and both broadcast to the shape of `take_along_axis(x,
/// indices, axis)`, as in `numpy.put_along_axis`. That is `torch.scatter_add` where `indices` spans
/// the other axes. Negative indices count from the end. Repeated ones add up in their order, and
/// floats in float64.
///
/// Inputs: `x` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: As for `sum`.
///
/// # Options
///
/// - `.axis()`: int; by default `0`.
pub fn scatter_add<'a>(x: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>) -> Call<'a, ScatterAdd> {
    Call::new().set_input(0, x.into()).set_input(1, indices.into()).set_input(2, values.into())
}

impl Call<'_, ScatterAdd> {
    /// Sets `axis`: int; by default `0`.
    pub fn axis(self, axis: i64) -> Self {
        self.set_attribute(0, axis)
    }
}

/// Stands for `linear` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Linear {}
impl Listed for Linear {
    const ROW: Row = Row {
        id: 128,
        name: "linear",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b1,
    };
}
impl Op for Linear {
    type Output = Tensor;
}
impl Differentiable for Linear {}

/// activation(x @ weight.T + bias), in one pass over the result.
///
/// `x` has shape `[..., in]`, `weight` has `[out, in]` and `bias` has `[out]`. A plan keeps a
/// constant `weight` packed.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `matmul` with the bias as one more term, and then that of the activation.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn linear<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Linear> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, Linear> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(0, activation.into())
    }
}

/// Stands for `mean` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Mean {}
impl Listed for Mean {
    const ROW: Row = Row {
        id: 140,
        name: "mean",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Mean {
    type Output = Tensor;
}
impl Differentiable for Mean {}

/// The mean over some axes, or over all.
///
/// The mean of nothing is NaN.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(min(k, 1024) + 1) * eps * mean(abs(terms))` for means of k terms.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn mean<'a>(a: impl Into<Input<'a>>) -> Call<'a, Mean> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Mean> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `prod` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Prod {}
impl Listed for Prod {
    const ROW: Row = Row {
        id: 141,
        name: "prod",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Prod {
    type Output = Tensor;
}
impl Differentiable for Prod {}

/// The product over some axes, or over all.
///
/// Floats are multiplied in float64. Integers and bools give int64, which wraps. The gradient is
/// right where elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within a relative `k * eps` for products of k factors.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn prod<'a>(a: impl Into<Input<'a>>) -> Call<'a, Prod> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Prod> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `max` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Max {}
impl Listed for Max {
    const ROW: Row = Row {
        id: 142,
        name: "max",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Max {
    type Output = Tensor;
}
impl Differentiable for Max {}

/// The largest element over some axes, or over all.
///
/// NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn max<'a>(a: impl Into<Input<'a>>) -> Call<'a, Max> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Max> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `min` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Min {}
impl Listed for Min {
    const ROW: Row = Row {
        id: 143,
        name: "min",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Min {
    type Output = Tensor;
}
impl Differentiable for Min {}

/// The smallest element, under the rules of max.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn min<'a>(a: impl Into<Input<'a>>) -> Call<'a, Min> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Min> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `argmin` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Argmin {}
impl Listed for Argmin {
    const ROW: Row = Row {
        id: 144,
        name: "argmin",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Argmin {
    type Output = Tensor;
}

/// The int64 position of the smallest element, under the rules of argmax.
///
/// NaN counts as the smallest.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn argmin<'a>(a: impl Into<Input<'a>>) -> Call<'a, Argmin> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Argmin> {
    /// Sets `axis`: int; by default none.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `var` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Var {}
impl Listed for Var {
    const ROW: Row = Row {
        id: 145,
        name: "var",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Var {
    type Output = Tensor;
}
impl Differentiable for Var {}

/// The variance over some axes, or over all, with the divisor k - ddof for k elements.
///
/// The squares are those of the distances from the mean, in float64, so nothing cancels.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within a relative `(min(k, 1024) + 4) * eps`, plus the square of the bound of `mean`
/// in float64.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
/// - `.ddof()`: float; by default `0.0`.
pub fn var<'a>(a: impl Into<Input<'a>>) -> Call<'a, Var> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Var> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
    /// Sets `ddof`: float; by default `0.0`.
    pub fn ddof(self, ddof: f64) -> Self {
        self.set_attribute(2, ddof)
    }
}

/// Stands for `std` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Std {}
impl Listed for Std {
    const ROW: Row = Row {
        id: 146,
        name: "std",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Std {
    type Output = Tensor;
}
impl Differentiable for Std {}

/// The square root of var.
///
/// The gradient is zero where the result is, as in PyTorch.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `var`, before the root.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
/// - `.ddof()`: float; by default `0.0`.
pub fn std<'a>(a: impl Into<Input<'a>>) -> Call<'a, Std> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Std> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
    /// Sets `ddof`: float; by default `0.0`.
    pub fn ddof(self, ddof: f64) -> Self {
        self.set_attribute(2, ddof)
    }
}

/// Stands for `logsumexp` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Logsumexp {}
impl Listed for Logsumexp {
    const ROW: Row = Row {
        id: 147,
        name: "logsumexp",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Logsumexp {
    type Output = Tensor;
}
impl Differentiable for Logsumexp {}

/// The logarithm of the sum of the exponentials over some axes, or over all.
///
/// Nothing overflows. That of nothing is minus infinity.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(min(k, 1024) + 4 + abs(result)) * eps` for k elements.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn logsumexp<'a>(a: impl Into<Input<'a>>) -> Call<'a, Logsumexp> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Logsumexp> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `conv1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Conv1d {}
impl Listed for Conv1d {
    const ROW: Row = Row {
        id: 160,
        name: "conv1d",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b10000,
    };
}
impl Op for Conv1d {
    type Output = Tensor;
}
impl Differentiable for Conv1d {}

/// activation(the cross-correlation of sequences with filters + bias).
///
/// `conv2d` with one axis less: `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[O, C / groups,
/// K]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.stride()`: ints; by default `1`.
/// - `.padding()`: one number, one for each axis, or a pair for each, or a [`Padding`]; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.groups()`: int; by default `1`.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn conv1d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Conv1d> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, Conv1d> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `stride`: ints; by default `1`.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(0, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each, or a [`Padding`]; by default
    /// `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(1, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(2, dilation.into())
    }
    /// Sets `groups`: int; by default `1`.
    pub fn groups(self, groups: i64) -> Self {
        self.set_attribute(3, groups)
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(4, activation.into())
    }
}

/// Stands for `conv2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Conv2d {}
impl Listed for Conv2d {
    const ROW: Row = Row {
        id: 161,
        name: "conv2d",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b10000,
    };
}
impl Op for Conv2d {
    type Output = Tensor;
}
impl Differentiable for Conv2d {}

/// activation(the cross-correlation of images with filters + bias).
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[O, C / groups, KH, KW]` and `bias` is `[O]`.
/// `padding` adds zeros: one number, `(rows, columns)`, `((top, bottom), (left, right))`, or at
/// stride 1 `"same"`. The result is channels-last if `x` is, which is the faster order. A plan
/// keeps a constant `weight` packed or transformed.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms. Where Winograd's method
/// applies, within `512 * eps * sum(abs(weight[o]))` times the largest `abs(x)` in the output's own
/// window, and the bias's rounding; so a window of zeros gives exactly the bias. The gradient of
/// `x` likewise, with the cotangent's windows. That of `weight` is within `512 * eps *
/// sum(abs(term))`, where both factors of a term count as their pixel's largest channel.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.stride()`: ints; by default `1`.
/// - `.padding()`: one number, one for each axis, or a pair for each, or a [`Padding`]; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.groups()`: int; by default `1`.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn conv2d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Conv2d> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, Conv2d> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `stride`: ints; by default `1`.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(0, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each, or a [`Padding`]; by default
    /// `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(1, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(2, dilation.into())
    }
    /// Sets `groups`: int; by default `1`.
    pub fn groups(self, groups: i64) -> Self {
        self.set_attribute(3, groups)
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(4, activation.into())
    }
}

/// Stands for `conv_transpose2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ConvTranspose2d {}
impl Listed for ConvTranspose2d {
    const ROW: Row = Row {
        id: 162,
        name: "conv_transpose2d",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b100000,
    };
}
impl Op for ConvTranspose2d {
    type Output = Tensor;
}
impl Differentiable for ConvTranspose2d {}

/// activation(the transpose of conv2d's linear map, applied to x + bias).
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[C, O / groups, KH, KW]` and `bias` is `[O]`.
/// `padding` crops the result, and `output_padding`, which is less than the stride or the dilation,
/// extends it at the bottom and on the right. Orders and plans are as for `conv2d`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv2d`.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.stride()`: ints; by default `1`.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.output_padding()`: ints; by default `0`.
/// - `.groups()`: int; by default `1`.
/// - `.dilation()`: ints; by default `1`.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn conv_transpose2d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, ConvTranspose2d> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, ConvTranspose2d> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `stride`: ints; by default `1`.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(0, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(1, padding.into())
    }
    /// Sets `output_padding`: ints; by default `0`.
    pub fn output_padding(self, output_padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, output_padding.into())
    }
    /// Sets `groups`: int; by default `1`.
    pub fn groups(self, groups: i64) -> Self {
        self.set_attribute(3, groups)
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(4, dilation.into())
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(5, activation.into())
    }
}

/// Stands for `max_pool2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool2d {}
impl Listed for MaxPool2d {
    const ROW: Row = Row {
        id: 163,
        name: "max_pool2d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool2d {
    type Output = Tensor;
}
impl Differentiable for MaxPool2d {}

/// The largest element of each window of images.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. The stride is the window's size unless it is given.
/// `padding` is written as for `conv2d`, is smaller than the window, and never wins. With
/// `ceil_mode`, a last window may reach past it. NaN counts as the largest; of equal elements the
/// first gets the gradient.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool2d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool2d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool2d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `avg_pool2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AvgPool2d {}
impl Listed for AvgPool2d {
    const ROW: Row = Row {
        id: 164,
        name: "avg_pool2d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for AvgPool2d {
    type Output = Tensor;
}
impl Differentiable for AvgPool2d {}

/// The mean of each window of images.
///
/// The windows are those of `max_pool2d`. Padding counts as zeros unless `count_include_pad` is
/// false. `divisor_override` stands in for the count.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(KH + KW) * eps` of the mean of the magnitudes, for a window of KH x KW.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.ceil_mode()`: bool; by default `false`.
/// - `.count_include_pad()`: bool; by default `true`.
/// - `.divisor_override()`: int; by default none.
pub fn avg_pool2d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, AvgPool2d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, AvgPool2d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(3, ceil_mode)
    }
    /// Sets `count_include_pad`: bool; by default `true`.
    pub fn count_include_pad(self, count_include_pad: bool) -> Self {
        self.set_attribute(4, count_include_pad)
    }
    /// Sets `divisor_override`: int; by default none.
    pub fn divisor_override(self, divisor_override: impl Into<Option<i64>>) -> Self {
        self.set_attribute(5, divisor_override.into())
    }
}

/// Stands for `interpolate` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Interpolate {}
impl Listed for Interpolate {
    const ROW: Row = Row {
        id: 165,
        name: "interpolate",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Interpolate {
    type Output = Tensor;
}
impl Differentiable for Interpolate {}

/// Images at another size.
///
/// `x` is `[N, C, H, W]`, or for `nearest` also `[N, C, L]`. Give either `size` or `scale_factor`,
/// as one number or one for each axis. `align_corners` is for `bilinear` only. Pixels are placed as
/// in PyTorch, with no antialiasing. For `nearest` at a fractional factor its kernels disagree, and
/// this follows the channels-last one.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: `nearest` is exact, and `bilinear` within `4 * eps` of the same mix of the magnitudes.
///
/// # Options
///
/// - `.size()`: ints; by default none.
/// - `.scale_factor()`: floats; by default none.
/// - `.mode()`: nearest, bilinear; by default `nearest`.
/// - `.align_corners()`: bool; by default none.
pub fn interpolate<'a>(x: impl Into<Input<'a>>) -> Call<'a, Interpolate> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, Interpolate> {
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(0, size.into())
    }
    /// Sets `scale_factor`: floats; by default none.
    pub fn scale_factor(self, scale_factor: impl AsRef<[f64]>) -> Self {
        self.set_attribute(1, scale_factor.as_ref())
    }
    /// Sets `mode`: nearest, bilinear; by default `nearest`.
    pub fn mode(self, mode: InterpolateMode) -> Self {
        self.set_attribute(2, mode)
    }
    /// Sets `align_corners`: bool; by default none.
    pub fn align_corners(self, align_corners: impl Into<Option<bool>>) -> Self {
        self.set_attribute(3, align_corners.into())
    }
}

/// Stands for `embedding` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Embedding {}
impl Listed for Embedding {
    const ROW: Row = Row {
        id: 166,
        name: "embedding",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Embedding {
    type Output = Tensor;
}
impl Differentiable for Embedding {}

/// The rows of a table that indices name.
///
/// `weight` is `[rows, width]`, and each index is in `[0, rows)`. The row `padding_idx`, which may
/// count from the end, gets a gradient of zero. The gradient is dense.
///
/// Inputs: `indices` (int32 or int64); `weight` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Exact; the gradient's sums are those of `scatter_add`.
///
/// # Options
///
/// - `.padding_idx()`: int; by default none.
pub fn embedding<'a>(indices: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Embedding> {
    Call::new().set_input(0, indices.into()).set_input(1, weight.into())
}

impl Call<'_, Embedding> {
    /// Sets `padding_idx`: int; by default none.
    pub fn padding_idx(self, padding_idx: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, padding_idx.into())
    }
}

/// Stands for `attention` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Attention {}
impl Listed for Attention {
    const ROW: Row = Row {
        id: 167,
        name: "attention",
        input_count: 4,
        is_view: false,
        saved_inputs: 0b1111,
        saving_attributes: 0b0,
    };
}
impl Op for Attention {
    type Output = Tensor;
}
impl Differentiable for Attention {}

/// softmax(scale \* q @ k.mT + mask) @ v, in memory linear in the sequences' lengths.
///
/// `q` is `[..., L, D]`, `k` is `[..., S, D]` and `v` is `[..., S, E]`; their leading axes
/// broadcast, and `mask` broadcasts to those and `[L, S]`. In a bool mask true attends; a
/// floating-point one is added. `causal` lets query i see the keys up to `i + S - L`, so the last
/// sees all. A query with nothing to attend to gives zeros. `scale` is `1 / sqrt(D)` unless it is
/// given. A weight of zero still multiplies its row of `v`, so NaN there is not masked. `dropout_p`
/// needs a `seed`, and drops the weights that `dropout` would drop of the whole matrix.
///
/// Inputs: `q` (dense); `k` (dense); `v` (dense); `mask` (bool, or dense). Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of the two `matmul` and the `softmax`, one after the other.
///
/// # Options
///
/// - `.mask()`: bool, or dense.
/// - `.causal()`: bool; by default `false`.
/// - `.scale()`: float; by default none.
/// - `.dropout_p()`: float; by default `0.0`.
/// - `.seed()`: int; by default none.
pub fn attention<'a>(q: impl Into<Input<'a>>, k: impl Into<Input<'a>>, v: impl Into<Input<'a>>) -> Call<'a, Attention> {
    Call::new().set_input(0, q.into()).set_input(1, k.into()).set_input(2, v.into())
}

impl<'a> Call<'a, Attention> {
    /// Sets `mask`: bool, or dense.
    pub fn mask(self, mask: impl Into<Input<'a>>) -> Self {
        self.set_input(3, mask.into())
    }
    /// Sets `causal`: bool; by default `false`.
    pub fn causal(self, causal: bool) -> Self {
        self.set_attribute(0, causal)
    }
    /// Sets `scale`: float; by default none.
    pub fn scale(self, scale: impl Into<Option<f64>>) -> Self {
        self.set_attribute(1, scale.into())
    }
    /// Sets `dropout_p`: float; by default `0.0`.
    pub fn dropout_p(self, dropout_p: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(2, dropout_p.into())
    }
    /// Sets `seed`: int; by default none.
    pub fn seed(self, seed: impl Into<Number<'a, i64>>) -> Self {
        self.set_attribute(3, seed.into())
    }
}

/// Stands for `batch_norm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BatchNorm {}
impl Listed for BatchNorm {
    const ROW: Row = Row {
        id: 170,
        name: "batch_norm",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for BatchNorm {
    type Output = [Tensor; 3];
}
impl Differentiable for BatchNorm {}

/// Each channel normalised by its mean and variance over the batch, then scaled and shifted.
///
/// `x` is `[N, C, ...]`; `weight`, `bias`, `mean` and `var` are `[C]`. `var` is biased: running
/// statistics take `var * n / (n - 1)` for n elements a channel. The statistics of an empty batch
/// are NaN.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Results: y, mean, var. Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `64 * eps` of a channel's largest normalised element or of 1, times `weight`,
/// however large the mean is beside the deviation; in float64, the mean's own rounding adds to
/// that. Squares do not overflow.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.bias()`: dense.
/// - `.eps()`: float; by default `1e-05`.
pub fn batch_norm<'a>(x: impl Into<Input<'a>>) -> Call<'a, BatchNorm> {
    Call::new().set_input(0, x.into())
}

impl<'a> Call<'a, BatchNorm> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(1, weight.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `eps`: float; by default `1e-05`.
    pub fn eps(self, eps: f64) -> Self {
        self.set_attribute(0, eps)
    }
}

/// Stands for `batch_norm_inference` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BatchNormInference {}
impl Listed for BatchNormInference {
    const ROW: Row = Row {
        id: 171,
        name: "batch_norm_inference",
        input_count: 5,
        is_view: false,
        saved_inputs: 0b11011,
        saving_attributes: 0b0,
    };
}
impl Op for BatchNormInference {
    type Output = Tensor;
}
impl Differentiable for BatchNormInference {}

/// (x - mean) / sqrt(var + eps) \* weight + bias, for each channel.
///
/// `x` is `[N, C, ...]`, and the others are `[C]`. `weight` and `bias` may be None.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense); `mean` (dense); `var` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `2 * eps` of the sum of the two terms' magnitudes.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.bias()`: dense.
/// - `.eps()`: float; by default `1e-05`.
pub fn batch_norm_inference<'a>(x: impl Into<Input<'a>>, mean: impl Into<Input<'a>>, var: impl Into<Input<'a>>) -> Call<'a, BatchNormInference> {
    Call::new().set_input(0, x.into()).set_input(3, mean.into()).set_input(4, var.into())
}

impl<'a> Call<'a, BatchNormInference> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(1, weight.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `eps`: float; by default `1e-05`.
    pub fn eps(self, eps: f64) -> Self {
        self.set_attribute(0, eps)
    }
}

/// Stands for `layer_norm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LayerNorm {}
impl Listed for LayerNorm {
    const ROW: Row = Row {
        id: 172,
        name: "layer_norm",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for LayerNorm {
    type Output = Tensor;
}
impl Differentiable for LayerNorm {}

/// Each line along the last axis normalised by its mean and variance, then scaled and shifted.
///
/// `weight` and `bias` are vectors as long as that axis.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `batch_norm`, for each line.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.bias()`: dense.
/// - `.eps()`: float; by default `1e-05`.
pub fn layer_norm<'a>(x: impl Into<Input<'a>>) -> Call<'a, LayerNorm> {
    Call::new().set_input(0, x.into())
}

impl<'a> Call<'a, LayerNorm> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(1, weight.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `eps`: float; by default `1e-05`.
    pub fn eps(self, eps: f64) -> Self {
        self.set_attribute(0, eps)
    }
}

/// Stands for `rms_norm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum RmsNorm {}
impl Listed for RmsNorm {
    const ROW: Row = Row {
        id: 173,
        name: "rms_norm",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for RmsNorm {
    type Output = Tensor;
}
impl Differentiable for RmsNorm {}

/// x / sqrt(mean(x \* x) + eps) \* weight, along the last axis.
///
/// `weight` is a vector as long as that axis.
///
/// Inputs: `x` (dense); `weight` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Within `64 * eps` of each element. Squares do not overflow.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.eps()`: float; by default `1e-05`.
pub fn rms_norm<'a>(x: impl Into<Input<'a>>) -> Call<'a, RmsNorm> {
    Call::new().set_input(0, x.into())
}

impl<'a> Call<'a, RmsNorm> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(1, weight.into())
    }
    /// Sets `eps`: float; by default `1e-05`.
    pub fn eps(self, eps: f64) -> Self {
        self.set_attribute(0, eps)
    }
}

/// Stands for `positive` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Positive {}
impl Listed for Positive {
    const ROW: Row = Row {
        id: 200,
        name: "positive",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Positive {
    type Output = Tensor;
}
impl Differentiable for Positive {}

/// Each element as it is.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn positive<'a>(x: impl Into<Input<'a>>) -> Call<'a, Positive> {
    Call::new().set_input(0, x.into())
}

/// Stands for `log10` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Log10 {}
impl Listed for Log10 {
    const ROW: Row = Row {
        id: 201,
        name: "log10",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Log10 {
    type Output = Tensor;
}
impl Differentiable for Log10 {}

/// The logarithm of each element to the base 10.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn log10<'a>(x: impl Into<Input<'a>>) -> Call<'a, Log10> {
    Call::new().set_input(0, x.into())
}

/// Stands for `sinh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sinh {}
impl Listed for Sinh {
    const ROW: Row = Row {
        id: 202,
        name: "sinh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Sinh {
    type Output = Tensor;
}
impl Differentiable for Sinh {}

/// The hyperbolic sine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn sinh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Sinh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `cosh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Cosh {}
impl Listed for Cosh {
    const ROW: Row = Row {
        id: 203,
        name: "cosh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Cosh {
    type Output = Tensor;
}
impl Differentiable for Cosh {}

/// The hyperbolic cosine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn cosh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Cosh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arcsin` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arcsin {}
impl Listed for Arcsin {
    const ROW: Row = Row {
        id: 204,
        name: "arcsin",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arcsin {
    type Output = Tensor;
}
impl Differentiable for Arcsin {}

/// The inverse sine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
pub fn arcsin<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arcsin> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arccos` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arccos {}
impl Listed for Arccos {
    const ROW: Row = Row {
        id: 205,
        name: "arccos",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arccos {
    type Output = Tensor;
}
impl Differentiable for Arccos {}

/// The inverse cosine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
pub fn arccos<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arccos> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arcsinh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arcsinh {}
impl Listed for Arcsinh {
    const ROW: Row = Row {
        id: 206,
        name: "arcsinh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arcsinh {
    type Output = Tensor;
}
impl Differentiable for Arcsinh {}

/// The inverse hyperbolic sine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn arcsinh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arcsinh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arccosh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arccosh {}
impl Listed for Arccosh {
    const ROW: Row = Row {
        id: 207,
        name: "arccosh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arccosh {
    type Output = Tensor;
}
impl Differentiable for Arccosh {}

/// The inverse hyperbolic cosine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn arccosh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arccosh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `arctanh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arctanh {}
impl Listed for Arctanh {
    const ROW: Row = Row {
        id: 208,
        name: "arctanh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Arctanh {
    type Output = Tensor;
}
impl Differentiable for Arctanh {}

/// The inverse hyperbolic tangent of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn arctanh<'a>(x: impl Into<Input<'a>>) -> Call<'a, Arctanh> {
    Call::new().set_input(0, x.into())
}

/// Stands for `erfc` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Erfc {}
impl Listed for Erfc {
    const ROW: Row = Row {
        id: 209,
        name: "erfc",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Erfc {
    type Output = Tensor;
}
impl Differentiable for Erfc {}

/// 1 - erf(x), accurate where that is small.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 9 ULP.
pub fn erfc<'a>(x: impl Into<Input<'a>>) -> Call<'a, Erfc> {
    Call::new().set_input(0, x.into())
}

/// Stands for `erfinv` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Erfinv {}
impl Listed for Erfinv {
    const ROW: Row = Row {
        id: 210,
        name: "erfinv",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Erfinv {
    type Output = Tensor;
}
impl Differentiable for Erfinv {}

/// The inverse of erf.
///
/// 1 and -1 give infinities, and anything beyond them NaN.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 7 ULP.
pub fn erfinv<'a>(x: impl Into<Input<'a>>) -> Call<'a, Erfinv> {
    Call::new().set_input(0, x.into())
}

/// Stands for `floor` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Floor {}
impl Listed for Floor {
    const ROW: Row = Row {
        id: 211,
        name: "floor",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Floor {
    type Output = Tensor;
}
impl Differentiable for Floor {}

/// The largest whole number that is not above each element.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn floor<'a>(x: impl Into<Input<'a>>) -> Call<'a, Floor> {
    Call::new().set_input(0, x.into())
}

/// Stands for `ceil` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Ceil {}
impl Listed for Ceil {
    const ROW: Row = Row {
        id: 212,
        name: "ceil",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Ceil {
    type Output = Tensor;
}
impl Differentiable for Ceil {}

/// The smallest whole number that is not below each element.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn ceil<'a>(x: impl Into<Input<'a>>) -> Call<'a, Ceil> {
    Call::new().set_input(0, x.into())
}

/// Stands for `trunc` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Trunc {}
impl Listed for Trunc {
    const ROW: Row = Row {
        id: 213,
        name: "trunc",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Trunc {
    type Output = Tensor;
}
impl Differentiable for Trunc {}

/// Each element without its fraction.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn trunc<'a>(x: impl Into<Input<'a>>) -> Call<'a, Trunc> {
    Call::new().set_input(0, x.into())
}

/// Stands for `rint` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Rint {}
impl Listed for Rint {
    const ROW: Row = Row {
        id: 214,
        name: "rint",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Rint {
    type Output = Tensor;
}
impl Differentiable for Rint {}

/// The whole number nearest to each element, and of two the even one.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn rint<'a>(x: impl Into<Input<'a>>) -> Call<'a, Rint> {
    Call::new().set_input(0, x.into())
}

/// Stands for `floor_divide` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum FloorDivide {}
impl Listed for FloorDivide {
    const ROW: Row = Row {
        id: 215,
        name: "floor_divide",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for FloorDivide {
    type Output = Tensor;
}
impl Differentiable for FloorDivide {}

/// The quotient rounded down, with broadcasting.
///
/// As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself. The
/// gradient is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Exact while the quotient is below `1 / eps` in size, and within 2 ULP beyond.
pub fn floor_divide<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, FloorDivide> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `remainder` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Remainder {}
impl Listed for Remainder {
    const ROW: Row = Row {
        id: 216,
        name: "remainder",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Remainder {
    type Output = Tensor;
}
impl Differentiable for Remainder {}

/// What floor_divide leaves over, with the sign of b.
///
/// An integer over zero leaves 0, and a float NaN.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Correctly rounded.
pub fn remainder<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Remainder> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `isnan` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Isnan {}
impl Listed for Isnan {
    const ROW: Row = Row {
        id: 217,
        name: "isnan",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Isnan {
    type Output = Tensor;
}

/// Whether each element is NaN, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn isnan<'a>(x: impl Into<Input<'a>>) -> Call<'a, Isnan> {
    Call::new().set_input(0, x.into())
}

/// Stands for `isinf` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Isinf {}
impl Listed for Isinf {
    const ROW: Row = Row {
        id: 218,
        name: "isinf",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Isinf {
    type Output = Tensor;
}

/// Whether each element is an infinity, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn isinf<'a>(x: impl Into<Input<'a>>) -> Call<'a, Isinf> {
    Call::new().set_input(0, x.into())
}

/// Stands for `isfinite` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Isfinite {}
impl Listed for Isfinite {
    const ROW: Row = Row {
        id: 219,
        name: "isfinite",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Isfinite {
    type Output = Tensor;
}

/// Whether each element is neither NaN nor an infinity, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn isfinite<'a>(x: impl Into<Input<'a>>) -> Call<'a, Isfinite> {
    Call::new().set_input(0, x.into())
}

/// Stands for `signbit` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Signbit {}
impl Listed for Signbit {
    const ROW: Row = Row {
        id: 220,
        name: "signbit",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Signbit {
    type Output = Tensor;
}

/// Whether each element has a minus sign, as bools.
///
/// Minus zero has one.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn signbit<'a>(x: impl Into<Input<'a>>) -> Call<'a, Signbit> {
    Call::new().set_input(0, x.into())
}

/// Stands for `copysign` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Copysign {}
impl Listed for Copysign {
    const ROW: Row = Row {
        id: 221,
        name: "copysign",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Copysign {
    type Output = Tensor;
}
impl Differentiable for Copysign {}

/// The magnitude of a with the sign of b, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn copysign<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Copysign> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `nextafter` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Nextafter {}
impl Listed for Nextafter {
    const ROW: Row = Row {
        id: 222,
        name: "nextafter",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Nextafter {
    type Output = Tensor;
}
impl Differentiable for Nextafter {}

/// The number that follows a in the direction of b, with broadcasting.
///
/// The gradient is that of `a`.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn nextafter<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Nextafter> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `arctan2` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arctan2 {}
impl Listed for Arctan2 {
    const ROW: Row = Row {
        id: 223,
        name: "arctan2",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Arctan2 {
    type Output = Tensor;
}
impl Differentiable for Arctan2 {}

/// The angle of the point (b, a), in radians, with broadcasting.
///
/// Special values follow C's `atan2`. The gradient at the origin is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
pub fn arctan2<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Arctan2> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `hypot` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Hypot {}
impl Listed for Hypot {
    const ROW: Row = Row {
        id: 224,
        name: "hypot",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Hypot {
    type Output = Tensor;
}
impl Differentiable for Hypot {}

/// sqrt(a \* a + b \* b) with no overflow on the way, with broadcasting.
///
/// An infinity wins over NaN. The gradient at the origin is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn hypot<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Hypot> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `logaddexp` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Logaddexp {}
impl Listed for Logaddexp {
    const ROW: Row = Row {
        id: 225,
        name: "logaddexp",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for Logaddexp {
    type Output = Tensor;
}
impl Differentiable for Logaddexp {}

/// log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within `4 * eps` of the larger of `abs(max(a, b))` and the result.
pub fn logaddexp<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, Logaddexp> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `bitwise_and` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BitwiseAnd {}
impl Listed for BitwiseAnd {
    const ROW: Row = Row {
        id: 226,
        name: "bitwise_and",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for BitwiseAnd {
    type Output = Tensor;
}

/// The bits that both elements have, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn bitwise_and<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, BitwiseAnd> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `bitwise_or` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BitwiseOr {}
impl Listed for BitwiseOr {
    const ROW: Row = Row {
        id: 227,
        name: "bitwise_or",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for BitwiseOr {
    type Output = Tensor;
}

/// The bits that either element has, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn bitwise_or<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, BitwiseOr> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `bitwise_xor` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum BitwiseXor {}
impl Listed for BitwiseXor {
    const ROW: Row = Row {
        id: 228,
        name: "bitwise_xor",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for BitwiseXor {
    type Output = Tensor;
}

/// The bits that just one of the elements has, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn bitwise_xor<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, BitwiseXor> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `invert` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Invert {}
impl Listed for Invert {
    const ROW: Row = Row {
        id: 229,
        name: "invert",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Invert {
    type Output = Tensor;
}

/// Each element with all its bits flipped; of bools, logical_not.
///
/// Inputs: `x` (dense). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn invert<'a>(x: impl Into<Input<'a>>) -> Call<'a, Invert> {
    Call::new().set_input(0, x.into())
}

/// Stands for `left_shift` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum LeftShift {}
impl Listed for LeftShift {
    const ROW: Row = Row {
        id: 230,
        name: "left_shift",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for LeftShift {
    type Output = Tensor;
}

/// The bits of a moved b places up, with broadcasting.
///
/// A shift that is negative, or at least the dtype's width, gives 0.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
pub fn left_shift<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, LeftShift> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `right_shift` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum RightShift {}
impl Listed for RightShift {
    const ROW: Row = Row {
        id: 231,
        name: "right_shift",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for RightShift {
    type Output = Tensor;
}

/// The bits of a moved b places down, with broadcasting.
///
/// The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
pub fn right_shift<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, RightShift> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

/// Stands for `elu` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Elu {}
impl Listed for Elu {
    const ROW: Row = Row {
        id: 232,
        name: "elu",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Elu {
    type Output = Tensor;
}
impl Differentiable for Elu {}

/// x where that is positive, and alpha \* (exp(x) - 1) elsewhere.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3.5 ULP.
///
/// # Options
///
/// - `.alpha()`: float; by default `1.0`.
pub fn elu<'a>(x: impl Into<Input<'a>>) -> Call<'a, Elu> {
    Call::new().set_input(0, x.into())
}

impl Call<'_, Elu> {
    /// Sets `alpha`: float; by default `1.0`.
    pub fn alpha(self, alpha: f64) -> Self {
        self.set_attribute(0, alpha)
    }
}

/// Stands for `mish` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Mish {}
impl Listed for Mish {
    const ROW: Row = Row {
        id: 233,
        name: "mish",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Mish {
    type Output = Tensor;
}
impl Differentiable for Mish {}

/// x \* tanh(softplus(x)).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 6 ULP, or `abs(x)` times the smallest positive number.
pub fn mish<'a>(x: impl Into<Input<'a>>) -> Call<'a, Mish> {
    Call::new().set_input(0, x.into())
}

/// Stands for `hardsigmoid` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Hardsigmoid {}
impl Listed for Hardsigmoid {
    const ROW: Row = Row {
        id: 234,
        name: "hardsigmoid",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Hardsigmoid {
    type Output = Tensor;
}
impl Differentiable for Hardsigmoid {}

/// clip(x / 6 + 1 / 2, 0, 1).
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
pub fn hardsigmoid<'a>(x: impl Into<Input<'a>>) -> Call<'a, Hardsigmoid> {
    Call::new().set_input(0, x.into())
}

/// Stands for `hardswish` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Hardswish {}
impl Listed for Hardswish {
    const ROW: Row = Row {
        id: 235,
        name: "hardswish",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Hardswish {
    type Output = Tensor;
}
impl Differentiable for Hardswish {}

/// x \* hardsigmoid(x).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
pub fn hardswish<'a>(x: impl Into<Input<'a>>) -> Call<'a, Hardswish> {
    Call::new().set_input(0, x.into())
}

/// Stands for `full` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Full {}
impl Listed for Full {
    const ROW: Row = Row {
        id: 240,
        name: "full",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Full {
    type Output = Tensor;
}

/// A tensor of one value.
///
/// Without a `dtype`, the value decides: bool, int64 or float64. It is converted as `astype` does,
/// but an integer must fit.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Correctly rounded.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn full<'a>(shape: impl Into<Ints>, fill_value: impl Into<Scalar<'a>>) -> Call<'a, Full> {
    Call::new().set_attribute(0, shape.into()).set_attribute(1, fill_value.into())
}

impl Call<'_, Full> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(2, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(3, device.into())
    }
}

/// Stands for `zeros` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Zeros {}
impl Listed for Zeros {
    const ROW: Row = Row {
        id: 241,
        name: "zeros",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Zeros {
    type Output = Tensor;
}

/// A tensor of zeros, by default in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn zeros<'a>(shape: impl Into<Ints>) -> Call<'a, Zeros> {
    Call::new().set_attribute(0, shape.into())
}

impl Call<'_, Zeros> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(1, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(2, device.into())
    }
}

/// Stands for `ones` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Ones {}
impl Listed for Ones {
    const ROW: Row = Row {
        id: 242,
        name: "ones",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Ones {
    type Output = Tensor;
}

/// A tensor of ones, by default in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn ones<'a>(shape: impl Into<Ints>) -> Call<'a, Ones> {
    Call::new().set_attribute(0, shape.into())
}

impl Call<'_, Ones> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(1, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(2, device.into())
    }
}

/// Stands for `full_like` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum FullLike {}
impl Listed for FullLike {
    const ROW: Row = Row {
        id: 243,
        name: "full_like",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for FullLike {
    type Output = Tensor;
}

/// full with the shape, memory order and device of a tensor, and by default its dtype.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Correctly rounded.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
pub fn full_like<'a>(a: impl Into<Input<'a>>, fill_value: impl Into<Scalar<'a>>) -> Call<'a, FullLike> {
    Call::new().set_input(0, a.into()).set_attribute(0, fill_value.into())
}

impl Call<'_, FullLike> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(1, dtype.into())
    }
}

/// Stands for `zeros_like` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ZerosLike {}
impl Listed for ZerosLike {
    const ROW: Row = Row {
        id: 244,
        name: "zeros_like",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for ZerosLike {
    type Output = Tensor;
}

/// full_like with zeros.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
pub fn zeros_like<'a>(a: impl Into<Input<'a>>) -> Call<'a, ZerosLike> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, ZerosLike> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(0, dtype.into())
    }
}

/// Stands for `ones_like` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum OnesLike {}
impl Listed for OnesLike {
    const ROW: Row = Row {
        id: 245,
        name: "ones_like",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for OnesLike {
    type Output = Tensor;
}

/// full_like with ones.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
pub fn ones_like<'a>(a: impl Into<Input<'a>>) -> Call<'a, OnesLike> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, OnesLike> {
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(0, dtype.into())
    }
}

/// Stands for `arange` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Arange {}
impl Listed for Arange {
    const ROW: Row = Row {
        id: 246,
        name: "arange",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Arange {
    type Output = Tensor;
}

/// The vector start, start + step, ... that ends before stop.
///
/// With `start` alone it counts from 0 to that. Without a `dtype` it is int64 if all three are
/// integers, and otherwise float64. Integers must fit the dtype.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8.
///
/// Accuracy: Integers are exact, and floats within `2 * eps` of the larger end.
///
/// # Options
///
/// - `.stop()`: number; by default none.
/// - `.step()`: number; by default `1`.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn arange<'a>(start: impl Into<Scalar<'a>>) -> Call<'a, Arange> {
    Call::new().set_attribute(0, start.into())
}

impl<'a> Call<'a, Arange> {
    /// Sets `stop`: number; by default none.
    pub fn stop(self, stop: impl Into<Scalar<'a>>) -> Self {
        self.set_attribute(1, stop.into())
    }
    /// Sets `step`: number; by default `1`.
    pub fn step(self, step: impl Into<Scalar<'a>>) -> Self {
        self.set_attribute(2, step.into())
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(3, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(4, device.into())
    }
}

/// Stands for `linspace` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Linspace {}
impl Listed for Linspace {
    const ROW: Row = Row {
        id: 247,
        name: "linspace",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Linspace {
    type Output = Tensor;
}

/// num evenly spaced numbers from start to stop, by default in float64.
///
/// Without `endpoint`, `stop` is left out. An integer dtype rounds them down.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8.
///
/// Accuracy: Within `2 * eps` of the larger end; the ends themselves are correctly rounded.
///
/// # Options
///
/// - `.num()`: int; by default `50`.
/// - `.endpoint()`: bool; by default `true`.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn linspace<'a>(start: f64, stop: f64) -> Call<'a, Linspace> {
    Call::new().set_attribute(0, start).set_attribute(1, stop)
}

impl Call<'_, Linspace> {
    /// Sets `num`: int; by default `50`.
    pub fn num(self, num: i64) -> Self {
        self.set_attribute(2, num)
    }
    /// Sets `endpoint`: bool; by default `true`.
    pub fn endpoint(self, endpoint: bool) -> Self {
        self.set_attribute(3, endpoint)
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(4, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(5, device.into())
    }
}

/// Stands for `eye` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Eye {}
impl Listed for Eye {
    const ROW: Row = Row {
        id: 248,
        name: "eye",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Eye {
    type Output = Tensor;
}

/// An N x M matrix with ones on diagonal k, by default square and in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.m()`: int; by default none.
/// - `.k()`: int; by default `0`.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn eye<'a>(n: i64) -> Call<'a, Eye> {
    Call::new().set_attribute(0, n)
}

impl Call<'_, Eye> {
    /// Sets `M`: int; by default none.
    pub fn m(self, m: impl Into<Option<i64>>) -> Self {
        self.set_attribute(1, m.into())
    }
    /// Sets `k`: int; by default `0`.
    pub fn k(self, k: i64) -> Self {
        self.set_attribute(2, k)
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(3, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(4, device.into())
    }
}

/// Stands for `uniform` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Uniform {}
impl Listed for Uniform {
    const ROW: Row = Row {
        id: 250,
        name: "uniform",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Uniform {
    type Output = Tensor;
}

/// Random numbers in \[low, high), by default in float64.
///
/// Each element of a random op depends only on the seed and its row-major position, through the
/// Threefry generator. So it has the same bits on any number of threads, and calls with one seed
/// are not independent. Without a `size` the result has rank 0.
///
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `2 * eps` of the larger end of the same draw in exact arithmetic.
///
/// # Options
///
/// - `.low()`: float; by default `0.0`.
/// - `.high()`: float; by default `1.0`.
/// - `.size()`: ints; by default none.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn uniform<'a>(seed: impl Into<Number<'a, i64>>) -> Call<'a, Uniform> {
    Call::new().set_attribute(3, seed.into())
}

impl<'a> Call<'a, Uniform> {
    /// Sets `low`: float; by default `0.0`.
    pub fn low(self, low: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(0, low.into())
    }
    /// Sets `high`: float; by default `1.0`.
    pub fn high(self, high: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(1, high.into())
    }
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(2, size.into())
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(4, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(5, device.into())
    }
}

/// Stands for `normal` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Normal {}
impl Listed for Normal {
    const ROW: Row = Row {
        id: 251,
        name: "normal",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Normal {
    type Output = Tensor;
}

/// Normally distributed numbers with mean loc and deviation scale, by default in float64.
///
/// They are seeded as for `uniform`, and lie within 6.8 deviations of the mean.
///
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `64 * eps * (abs(loc) + scale)` of the same draw in exact arithmetic, or for a
/// draw very near `loc` within `sqrt(eps) * scale`.
///
/// # Options
///
/// - `.loc()`: float; by default `0.0`.
/// - `.scale()`: float; by default `1.0`.
/// - `.size()`: ints; by default none.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn normal<'a>(seed: impl Into<Number<'a, i64>>) -> Call<'a, Normal> {
    Call::new().set_attribute(3, seed.into())
}

impl<'a> Call<'a, Normal> {
    /// Sets `loc`: float; by default `0.0`.
    pub fn loc(self, loc: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(0, loc.into())
    }
    /// Sets `scale`: float; by default `1.0`.
    pub fn scale(self, scale: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(1, scale.into())
    }
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(2, size.into())
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(4, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(5, device.into())
    }
}

/// Stands for `randint` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Randint {}
impl Listed for Randint {
    const ROW: Row = Row {
        id: 252,
        name: "randint",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Randint {
    type Output = Tensor;
}

/// Random integers in \[low, high), by default in int64.
///
/// With `low` alone they are in `[0, low)`. They are seeded as for `uniform`.
///
/// Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.high()`: int; by default none.
/// - `.size()`: ints; by default none.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn randint<'a>(low: impl Into<Number<'a, i64>>, seed: impl Into<Number<'a, i64>>) -> Call<'a, Randint> {
    Call::new().set_attribute(0, low.into()).set_attribute(4, seed.into())
}

impl<'a> Call<'a, Randint> {
    /// Sets `high`: int; by default none.
    pub fn high(self, high: impl Into<Number<'a, i64>>) -> Self {
        self.set_attribute(1, high.into())
    }
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(2, size.into())
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(3, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(5, device.into())
    }
}

/// Stands for `bernoulli` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Bernoulli {}
impl Listed for Bernoulli {
    const ROW: Row = Row {
        id: 253,
        name: "bernoulli",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Bernoulli {
    type Output = Tensor;
}

/// 1 with probability p and otherwise 0, by default in the shape and dtype of p.
///
/// `p` broadcasts to `size`. The draws are seeded as for `uniform`. On a GPU the call waits until a
/// tensor of probabilities has been checked.
///
/// Inputs: `p` (dense, or a number). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: `p` counts to 24 bits after the point, or in float64 to 53.
///
/// # Options
///
/// - `.size()`: ints; by default none.
/// - `.dtype()`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
/// - `.device()`: device; by default none.
pub fn bernoulli<'a>(p: impl Into<Input<'a>>, seed: impl Into<Number<'a, i64>>) -> Call<'a, Bernoulli> {
    Call::new().set_input(0, p.into()).set_attribute(1, seed.into())
}

impl Call<'_, Bernoulli> {
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(0, size.into())
    }
    /// Sets `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool; by default none.
    pub fn dtype(self, dtype: impl Into<Option<DType>>) -> Self {
        self.set_attribute(2, dtype.into())
    }
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(3, device.into())
    }
}

/// Stands for `multinomial` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Multinomial {}
impl Listed for Multinomial {
    const ROW: Row = Row {
        id: 254,
        name: "multinomial",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Multinomial {
    type Output = Tensor;
}

/// How often each class comes up in n trials, as int64.
///
/// The last axis of `pvals` has the weights of the classes, which need not add up to 1. Its other
/// axes broadcast to `size`. To draw one class, take the `argmax` of one trial. The draws are
/// seeded as for `uniform`.
///
/// Inputs: `pvals` (dense). Dtypes: float16, bfloat16, float32, float64.
///
/// # Options
///
/// - `.size()`: ints; by default none.
pub fn multinomial<'a>(n: impl Into<Number<'a, i64>>, pvals: impl Into<Input<'a>>, seed: impl Into<Number<'a, i64>>) -> Call<'a, Multinomial> {
    Call::new().set_attribute(0, n.into()).set_input(0, pvals.into()).set_attribute(2, seed.into())
}

impl Call<'_, Multinomial> {
    /// Sets `size`: ints; by default none.
    pub fn size(self, size: impl Into<Ints>) -> Self {
        self.set_attribute(1, size.into())
    }
}

/// Stands for `permutation` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Permutation {}
impl Listed for Permutation {
    const ROW: Row = Row {
        id: 255,
        name: "permutation",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Permutation {
    type Output = Tensor;
}

/// The int64 numbers from 0 to x - 1 in a random order.
///
/// It is seeded as for `uniform`. In Python `x` may be an array, whose rows are then shuffled into
/// a copy.
///
/// Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.device()`: device; by default none.
pub fn permutation<'a>(x: i64, seed: impl Into<Number<'a, i64>>) -> Call<'a, Permutation> {
    Call::new().set_attribute(0, x).set_attribute(1, seed.into())
}

impl Call<'_, Permutation> {
    /// Sets `device`: device; by default none.
    pub fn device(self, device: impl Into<Option<Device>>) -> Self {
        self.set_attribute(2, device.into())
    }
}

/// Stands for `cumsum` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Cumsum {}
impl Listed for Cumsum {
    const ROW: Row = Row {
        id: 260,
        name: "cumsum",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Cumsum {
    type Output = Tensor;
}
impl Differentiable for Cumsum {}

/// The running sums along an axis, or of the flattened tensor.
///
/// Integers and bools give int64, which wraps. On the CPU floats are added in float64.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within `k * eps * sum(abs(terms))` for sums of k terms.
///
/// # Options
///
/// - `.axis()`: int; by default none.
pub fn cumsum<'a>(a: impl Into<Input<'a>>) -> Call<'a, Cumsum> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Cumsum> {
    /// Sets `axis`: int; by default none.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `cumprod` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Cumprod {}
impl Listed for Cumprod {
    const ROW: Row = Row {
        id: 261,
        name: "cumprod",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Cumprod {
    type Output = Tensor;
}
impl Differentiable for Cumprod {}

/// The running products, under the rules of cumsum.
///
/// The gradient is right where elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within a relative `k * eps` for products of k factors.
///
/// # Options
///
/// - `.axis()`: int; by default none.
pub fn cumprod<'a>(a: impl Into<Input<'a>>) -> Call<'a, Cumprod> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Cumprod> {
    /// Sets `axis`: int; by default none.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `any` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Any {}
impl Listed for Any {
    const ROW: Row = Row {
        id: 262,
        name: "any",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Any {
    type Output = Tensor;
}

/// Whether some element is other than zero, over some axes or over all.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn any<'a>(a: impl Into<Input<'a>>) -> Call<'a, Any> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Any> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `all` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum All {}
impl Listed for All {
    const ROW: Row = Row {
        id: 263,
        name: "all",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for All {
    type Output = Tensor;
}

/// Whether every element is other than zero, over some axes or over all.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn all<'a>(a: impl Into<Input<'a>>) -> Call<'a, All> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, All> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `count_nonzero` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum CountNonzero {}
impl Listed for CountNonzero {
    const ROW: Row = Row {
        id: 264,
        name: "count_nonzero",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for CountNonzero {
    type Output = Tensor;
}

/// How many elements are other than zero, over some axes or over all, as int64.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: ints; by default none.
/// - `.keepdims()`: bool; by default `false`.
pub fn count_nonzero<'a>(a: impl Into<Input<'a>>) -> Call<'a, CountNonzero> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, CountNonzero> {
    /// Sets `axis`: ints; by default none.
    pub fn axis(self, axis: impl Into<Ints>) -> Self {
        self.set_attribute(0, axis.into())
    }
    /// Sets `keepdims`: bool; by default `false`.
    pub fn keepdims(self, keepdims: bool) -> Self {
        self.set_attribute(1, keepdims)
    }
}

/// Stands for `sort` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Sort {}
impl Listed for Sort {
    const ROW: Row = Row {
        id: 265,
        name: "sort",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Sort {
    type Output = Tensor;
}
impl Differentiable for Sort {}

/// A copy with each line along an axis in ascending order, or flattened if that is None.
///
/// Equal elements keep their order, zeros of either sign are equal, and NaN comes last.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn sort<'a>(a: impl Into<Input<'a>>) -> Call<'a, Sort> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Sort> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `argsort` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Argsort {}
impl Listed for Argsort {
    const ROW: Row = Row {
        id: 266,
        name: "argsort",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Argsort {
    type Output = Tensor;
}

/// The int64 positions that sort takes its elements from.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn argsort<'a>(a: impl Into<Input<'a>>) -> Call<'a, Argsort> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Argsort> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `searchsorted` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Searchsorted {}
impl Listed for Searchsorted {
    const ROW: Row = Row {
        id: 267,
        name: "searchsorted",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Searchsorted {
    type Output = Tensor;
}

/// The int64 positions in a sorted vector at which each element of v would keep it sorted.
///
/// The order is that of `sort`. `side` chooses the first such position or the last.
///
/// Inputs: `a` (dense); `v` (dense, or a number). Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.side()`: left, right; by default `left`.
pub fn searchsorted<'a>(a: impl Into<Input<'a>>, v: impl Into<Input<'a>>) -> Call<'a, Searchsorted> {
    Call::new().set_input(0, a.into()).set_input(1, v.into())
}

impl Call<'_, Searchsorted> {
    /// Sets `side`: left, right; by default `left`.
    pub fn side(self, side: Side) -> Self {
        self.set_attribute(0, side)
    }
}

/// Stands for `nonzero` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Nonzero {}
impl Listed for Nonzero {
    const ROW: Row = Row {
        id: 268,
        name: "nonzero",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Nonzero {
    type Output = Tensor;
}

/// The int64 indices of the elements that are not zero, with a row for each axis.
///
/// They come in row-major order. In Python the rows are a tuple, as in NumPy. A compiled function
/// is recorded again whenever other elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
pub fn nonzero<'a>(a: impl Into<Input<'a>>) -> Call<'a, Nonzero> {
    Call::new().set_input(0, a.into())
}

/// Stands for `unique` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Unique {}
impl Listed for Unique {
    const ROW: Row = Row {
        id: 269,
        name: "unique",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for Unique {
    type Output = [Tensor; 4];
}

/// The distinct elements of the flattened tensor, sorted.
///
/// All NaN count as one. The int64 results are the first position of each value, for each element
/// the position of its value, and how often each value occurs. Those that are not asked for are
/// empty, and Python leaves them out, as NumPy does. A compiled function is recorded again whenever
/// an element changes.
///
/// Inputs: `ar` (dense). Results: values, index, inverse, counts. Dtypes: float16, bfloat16,
/// float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.return_index()`: bool; by default `false`.
/// - `.return_inverse()`: bool; by default `false`.
/// - `.return_counts()`: bool; by default `false`.
pub fn unique<'a>(ar: impl Into<Input<'a>>) -> Call<'a, Unique> {
    Call::new().set_input(0, ar.into())
}

impl Call<'_, Unique> {
    /// Sets `return_index`: bool; by default `false`.
    pub fn return_index(self, return_index: bool) -> Self {
        self.set_attribute(0, return_index)
    }
    /// Sets `return_inverse`: bool; by default `false`.
    pub fn return_inverse(self, return_inverse: bool) -> Self {
        self.set_attribute(1, return_inverse)
    }
    /// Sets `return_counts`: bool; by default `false`.
    pub fn return_counts(self, return_counts: bool) -> Self {
        self.set_attribute(2, return_counts)
    }
}

/// Stands for `scatter_reduce` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ScatterReduce {}
impl Listed for ScatterReduce {
    const ROW: Row = Row {
        id: 270,
        name: "scatter_reduce",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for ScatterReduce {
    type Output = Tensor;
}
impl Differentiable for ScatterReduce {}

/// A copy of x with values combined into it at the given indices along an axis.
///
/// Indices and values are as for `scatter_add`. Without `include_self`, an element that gets values
/// forgets its own; one that gets none always keeps it. NaN wins a maximum or minimum, and equal
/// elements share its gradient evenly. The mean of integers is rounded down.
///
/// Inputs: `x` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: As for `sum`, `mean`, `max`, `min` and `prod`.
///
/// # Options
///
/// - `.axis()`: int; by default `0`.
/// - `.include_self()`: bool; by default `true`.
pub fn scatter_reduce<'a>(x: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>, reduce: Combination) -> Call<'a, ScatterReduce> {
    Call::new().set_input(0, x.into()).set_input(1, indices.into()).set_input(2, values.into()).set_attribute(0, reduce)
}

impl Call<'_, ScatterReduce> {
    /// Sets `axis`: int; by default `0`.
    pub fn axis(self, axis: i64) -> Self {
        self.set_attribute(1, axis)
    }
    /// Sets `include_self`: bool; by default `true`.
    pub fn include_self(self, include_self: bool) -> Self {
        self.set_attribute(2, include_self)
    }
}

/// Stands for `put_along_axis` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum PutAlongAxis {}
impl Listed for PutAlongAxis {
    const ROW: Row = Row {
        id: 271,
        name: "put_along_axis",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b10,
        saving_attributes: 0b0,
    };
}
impl Op for PutAlongAxis {
    type Output = Tensor;
}
impl Differentiable for PutAlongAxis {}

/// A copy of arr with values written where take_along_axis would read.
///
/// `indices` and `values` broadcast to the lines of `arr`. Of repeated indices the last wins.
/// Unlike NumPy's, it changes `arr` only if that is given as `out` too, and then touches just those
/// elements.
///
/// Inputs: `arr` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes:
/// float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.axis()`: int; by default `-1`.
pub fn put_along_axis<'a>(arr: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>) -> Call<'a, PutAlongAxis> {
    Call::new().set_input(0, arr.into()).set_input(1, indices.into()).set_input(2, values.into())
}

impl Call<'_, PutAlongAxis> {
    /// Sets `axis`: int; by default `-1`.
    pub fn axis(self, axis: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, axis.into())
    }
}

/// Stands for `max_pool1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool1d {}
impl Listed for MaxPool1d {
    const ROW: Row = Row {
        id: 272,
        name: "max_pool1d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool1d {
    type Output = Tensor;
}
impl Differentiable for MaxPool1d {}

/// max_pool2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool1d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool1d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool1d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `max_pool3d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool3d {}
impl Listed for MaxPool3d {
    const ROW: Row = Row {
        id: 273,
        name: "max_pool3d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool3d {
    type Output = Tensor;
}
impl Differentiable for MaxPool3d {}

/// max_pool2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
/// before and after each.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: ints; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool3d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool3d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool3d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: ints; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `avg_pool1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AvgPool1d {}
impl Listed for AvgPool1d {
    const ROW: Row = Row {
        id: 274,
        name: "avg_pool1d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AvgPool1d {
    type Output = Tensor;
}
impl Differentiable for AvgPool1d {}

/// avg_pool2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.ceil_mode()`: bool; by default `false`.
/// - `.count_include_pad()`: bool; by default `true`.
pub fn avg_pool1d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, AvgPool1d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, AvgPool1d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(3, ceil_mode)
    }
    /// Sets `count_include_pad`: bool; by default `true`.
    pub fn count_include_pad(self, count_include_pad: bool) -> Self {
        self.set_attribute(4, count_include_pad)
    }
}

/// Stands for `avg_pool3d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AvgPool3d {}
impl Listed for AvgPool3d {
    const ROW: Row = Row {
        id: 275,
        name: "avg_pool3d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AvgPool3d {
    type Output = Tensor;
}
impl Differentiable for AvgPool3d {}

/// avg_pool2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
/// before and after each.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`, with the third side added.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: ints; by default `0`.
/// - `.ceil_mode()`: bool; by default `false`.
/// - `.count_include_pad()`: bool; by default `true`.
/// - `.divisor_override()`: int; by default none.
pub fn avg_pool3d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, AvgPool3d> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, AvgPool3d> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: ints; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(3, ceil_mode)
    }
    /// Sets `count_include_pad`: bool; by default `true`.
    pub fn count_include_pad(self, count_include_pad: bool) -> Self {
        self.set_attribute(4, count_include_pad)
    }
    /// Sets `divisor_override`: int; by default none.
    pub fn divisor_override(self, divisor_override: impl Into<Option<i64>>) -> Self {
        self.set_attribute(5, divisor_override.into())
    }
}

/// Stands for `max_pool1d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool1dWithIndices {}
impl Listed for MaxPool1dWithIndices {
    const ROW: Row = Row {
        id: 276,
        name: "max_pool1d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool1dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for MaxPool1dWithIndices {}

/// max_pool1d, and the int64 position of each winner in its sequence.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool1d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool1dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool1dWithIndices> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `max_pool2d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool2dWithIndices {}
impl Listed for MaxPool2dWithIndices {
    const ROW: Row = Row {
        id: 277,
        name: "max_pool2d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool2dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for MaxPool2dWithIndices {}

/// max_pool2d, and the int64 position of each winner in its flattened plane.
///
/// A window that dilation leaves no pixel gives -1. In Python the plain op does this with
/// `return_indices=True`.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool2d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool2dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool2dWithIndices> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `max_pool3d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum MaxPool3dWithIndices {}
impl Listed for MaxPool3dWithIndices {
    const ROW: Row = Row {
        id: 278,
        name: "max_pool3d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for MaxPool3dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for MaxPool3dWithIndices {}

/// max_pool3d, and the int64 position of each winner in its flattened volume.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// # Options
///
/// - `.stride()`: ints; by default none.
/// - `.padding()`: ints; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.ceil_mode()`: bool; by default `false`.
pub fn max_pool3d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>) -> Call<'a, MaxPool3dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, kernel_size.into())
}

impl Call<'_, MaxPool3dWithIndices> {
    /// Sets `stride`: ints; by default none.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(1, stride.into())
    }
    /// Sets `padding`: ints; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(3, dilation.into())
    }
    /// Sets `ceil_mode`: bool; by default `false`.
    pub fn ceil_mode(self, ceil_mode: bool) -> Self {
        self.set_attribute(4, ceil_mode)
    }
}

/// Stands for `adaptive_avg_pool1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveAvgPool1d {}
impl Listed for AdaptiveAvgPool1d {
    const ROW: Row = Row {
        id: 279,
        name: "adaptive_avg_pool1d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveAvgPool1d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveAvgPool1d {}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
pub fn adaptive_avg_pool1d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveAvgPool1d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_avg_pool2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveAvgPool2d {}
impl Listed for AdaptiveAvgPool2d {
    const ROW: Row = Row {
        id: 280,
        name: "adaptive_avg_pool2d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveAvgPool2d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveAvgPool2d {}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. Of n windows on an axis of s pixels, number i reaches from
/// `floor(i * s / n)` up to `ceil((i + 1) * s / n)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
pub fn adaptive_avg_pool2d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveAvgPool2d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_avg_pool3d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveAvgPool3d {}
impl Listed for AdaptiveAvgPool3d {
    const ROW: Row = Row {
        id: 281,
        name: "adaptive_avg_pool3d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveAvgPool3d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveAvgPool3d {}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
pub fn adaptive_avg_pool3d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveAvgPool3d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_max_pool1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool1d {}
impl Listed for AdaptiveMaxPool1d {
    const ROW: Row = Row {
        id: 282,
        name: "adaptive_max_pool1d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool1d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveMaxPool1d {}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool1d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool1d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_max_pool2d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool2d {}
impl Listed for AdaptiveMaxPool2d {
    const ROW: Row = Row {
        id: 283,
        name: "adaptive_max_pool2d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool2d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveMaxPool2d {}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool2d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool2d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_max_pool3d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool3d {}
impl Listed for AdaptiveMaxPool3d {
    const ROW: Row = Row {
        id: 284,
        name: "adaptive_max_pool3d",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool3d {
    type Output = Tensor;
}
impl Differentiable for AdaptiveMaxPool3d {}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool3d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool3d> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `conv_transpose1d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ConvTranspose1d {}
impl Listed for ConvTranspose1d {
    const ROW: Row = Row {
        id: 285,
        name: "conv_transpose1d",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b100000,
    };
}
impl Op for ConvTranspose1d {
    type Output = Tensor;
}
impl Differentiable for ConvTranspose1d {}

/// conv_transpose2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[C, O / groups, K]`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv1d`.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.stride()`: ints; by default `1`.
/// - `.padding()`: one number, one for each axis, or a pair for each; by default `0`.
/// - `.output_padding()`: ints; by default `0`.
/// - `.groups()`: int; by default `1`.
/// - `.dilation()`: ints; by default `1`.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn conv_transpose1d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, ConvTranspose1d> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, ConvTranspose1d> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `stride`: ints; by default `1`.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(0, stride.into())
    }
    /// Sets `padding`: one number, one for each axis, or a pair for each; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(1, padding.into())
    }
    /// Sets `output_padding`: ints; by default `0`.
    pub fn output_padding(self, output_padding: impl Into<Ints>) -> Self {
        self.set_attribute(2, output_padding.into())
    }
    /// Sets `groups`: int; by default `1`.
    pub fn groups(self, groups: i64) -> Self {
        self.set_attribute(3, groups)
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(4, dilation.into())
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(5, activation.into())
    }
}

/// Stands for `conv3d` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Conv3d {}
impl Listed for Conv3d {
    const ROW: Row = Row {
        id: 286,
        name: "conv3d",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for Conv3d {
    type Output = Tensor;
}
impl Differentiable for Conv3d {}

/// conv2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`, and `weight` is `[O, C / groups, KD, KH, KW]`.
/// `padding` is one number, one for each axis, or six: before and after each. It takes memory for
/// `KD` copies of `x`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv2d`.
///
/// # Options
///
/// - `.bias()`: dense, which may be 16-bit beside float32.
/// - `.stride()`: ints; by default `1`.
/// - `.padding()`: ints, or a [`Padding`]; by default `0`.
/// - `.dilation()`: ints; by default `1`.
/// - `.groups()`: int; by default `1`.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
pub fn conv3d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, Conv3d> {
    Call::new().set_input(0, x.into()).set_input(1, weight.into())
}

impl<'a> Call<'a, Conv3d> {
    /// Sets `bias`: dense, which may be 16-bit beside float32.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `stride`: ints; by default `1`.
    pub fn stride(self, stride: impl Into<Ints>) -> Self {
        self.set_attribute(0, stride.into())
    }
    /// Sets `padding`: ints, or a [`Padding`]; by default `0`.
    pub fn padding(self, padding: impl Into<Ints>) -> Self {
        self.set_attribute(1, padding.into())
    }
    /// Sets `dilation`: ints; by default `1`.
    pub fn dilation(self, dilation: impl Into<Ints>) -> Self {
        self.set_attribute(2, dilation.into())
    }
    /// Sets `groups`: int; by default `1`.
    pub fn groups(self, groups: i64) -> Self {
        self.set_attribute(3, groups)
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(4, activation.into())
    }
}

/// Stands for `clip_grad_norm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum ClipGradNorm {}
impl Listed for ClipGradNorm {
    const ROW: Row = Row {
        id: 287,
        name: "clip_grad_norm",
        input_count: 0,
        is_view: false,
        saved_inputs: 0b0,
        saving_attributes: 0b0,
    };
}
impl Op for ClipGradNorm {
    type Output = Tensor;
}

/// Scales the gradients in place so that their joint norm is at most max_norm, and returns the norm
/// that they had.
///
/// As in `torch.nn.utils.clip_grad_norm_`, the factor is `max_norm / (norm + 1e-6)` where that is
/// below 1. `norm_type` is a positive number or infinity. The norm of 16-bit floats is a float32.
///
/// Inputs: `grads` (dense, one or more, updated in place). Dtypes: float16, bfloat16, float32,
/// float64.
///
/// Accuracy: That of `sum`, on the powers of the elements.
///
/// # Options
///
/// - `.norm_type()`: float; by default `2.0`.
pub fn clip_grad_norm<'a>(grads: impl IntoIterator<Item = impl Into<Output<'a>>>, max_norm: f64) -> Call<'a, ClipGradNorm> {
    Call::new().set_inputs(grads.into_iter().map(Into::<Output>::into)).set_attribute(0, max_norm)
}

impl Call<'_, ClipGradNorm> {
    /// Sets `norm_type`: float; by default `2.0`.
    pub fn norm_type(self, norm_type: f64) -> Self {
        self.set_attribute(1, norm_type)
    }
}

/// Stands for `group_norm` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum GroupNorm {}
impl Listed for GroupNorm {
    const ROW: Row = Row {
        id: 288,
        name: "group_norm",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for GroupNorm {
    type Output = Tensor;
}
impl Differentiable for GroupNorm {}

/// Each item's groups of channels normalised by their mean and variance, then scaled and shifted.
///
/// `x` is `[N, C, ...]`, `num_groups` divides `C`, and `weight` and `bias` are `[C]`.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `batch_norm`, for each group.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.bias()`: dense.
/// - `.eps()`: float; by default `1e-05`.
pub fn group_norm<'a>(x: impl Into<Input<'a>>, num_groups: i64) -> Call<'a, GroupNorm> {
    Call::new().set_input(0, x.into()).set_attribute(0, num_groups)
}

impl<'a> Call<'a, GroupNorm> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(1, weight.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(2, bias.into())
    }
    /// Sets `eps`: float; by default `1e-05`.
    pub fn eps(self, eps: f64) -> Self {
        self.set_attribute(1, eps)
    }
}

/// Stands for `rotary` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Rotary {}
impl Listed for Rotary {
    const ROW: Row = Row {
        id: 289,
        name: "rotary",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for Rotary {
    type Output = Tensor;
}
impl Differentiable for Rotary {}

/// Turns pairs of elements along the last axis by the angles whose cosines and sines are given.
///
/// For rotary position embeddings. `cos` and `sin` have one shape, with an element for each of P
/// pairs on the last axis, and their other axes broadcast to those of `x`. Pair i is the elements i
/// and P + i, or with `interleaved` 2i and 2i + 1. Elements past the pairs are copied.
///
/// Inputs: `x` (dense); `cos` (dense); `sin` (dense). Dtypes: float16, bfloat16, float32, float64.
/// It has a gradient.
///
/// Accuracy: Within `2 * eps` of the sum of the two terms' magnitudes.
///
/// # Options
///
/// - `.interleaved()`: bool; by default `false`.
pub fn rotary<'a>(x: impl Into<Input<'a>>, cos: impl Into<Input<'a>>, sin: impl Into<Input<'a>>) -> Call<'a, Rotary> {
    Call::new().set_input(0, x.into()).set_input(1, cos.into()).set_input(2, sin.into())
}

impl Call<'_, Rotary> {
    /// Sets `interleaved`: bool; by default `false`.
    pub fn interleaved(self, interleaved: bool) -> Self {
        self.set_attribute(0, interleaved)
    }
}

/// Stands for `adaptive_max_pool1d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool1dWithIndices {}
impl Listed for AdaptiveMaxPool1dWithIndices {
    const ROW: Row = Row {
        id: 290,
        name: "adaptive_max_pool1d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool1dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for AdaptiveMaxPool1dWithIndices {}

/// adaptive_max_pool1d, and the int64 position of each winner in its sequence.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool1d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool1dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_max_pool2d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool2dWithIndices {}
impl Listed for AdaptiveMaxPool2dWithIndices {
    const ROW: Row = Row {
        id: 291,
        name: "adaptive_max_pool2d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool2dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for AdaptiveMaxPool2dWithIndices {}

/// adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool2d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool2dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `adaptive_max_pool3d_with_indices` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum AdaptiveMaxPool3dWithIndices {}
impl Listed for AdaptiveMaxPool3dWithIndices {
    const ROW: Row = Row {
        id: 292,
        name: "adaptive_max_pool3d_with_indices",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for AdaptiveMaxPool3dWithIndices {
    type Output = [Tensor; 2];
}
impl Differentiable for AdaptiveMaxPool3dWithIndices {}

/// adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
pub fn adaptive_max_pool3d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Call<'a, AdaptiveMaxPool3dWithIndices> {
    Call::new().set_input(0, x.into()).set_attribute(0, output_size.into())
}

/// Stands for `aggregate` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Aggregate {}
impl Listed for Aggregate {
    const ROW: Row = Row {
        id: 293,
        name: "aggregate",
        input_count: 7,
        is_view: false,
        saved_inputs: 0b1111111,
        saving_attributes: 0b10000,
    };
}
impl Op for Aggregate {
    type Output = Tensor;
}
impl Differentiable for Aggregate {}

/// For each node of a graph, the sum, mean, maximum or minimum of the messages along its incoming
/// edges.
///
/// `x` is `[sources, channels]` or `[sources, heads, channels]`, and `edge_index` is `[2, edges]`,
/// with the sources in its first row. Edge e from s to t carries `weight[e] * leaky_relu(x[s] +
/// target_features[t] + edge_features[e], negative_slope)`, without the parts that are left out.
/// `weight` is `[edges]` or `[edges, heads]`. A node that gets nothing has 0. Then `bias`, which
/// broadcasts to the result, is added and `activation` applied. `symmetric` is the sum with each
/// message divided by the square root of the product of its two ends' numbers of incoming edges.
/// NaN wins a maximum or minimum, and equal messages share its gradient evenly. Graphs explains
/// `size`, `self_loops` and `projection`.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `weight` (dense); `bias` (dense);
/// `target_features` (dense); `edge_features` (dense); `projection` (dense). Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Sums as for `matmul`, with a few `eps` more for each message.
///
/// # Options
///
/// - `.weight()`: dense.
/// - `.reduce()`: sum, mean, max, min, symmetric; by default `sum`.
/// - `.size()`: int; by default none.
/// - `.self_loops()`: bool; by default `false`.
/// - `.negative_slope()`: float; by default none.
/// - `.activation()`: relu, gelu, silu, sigmoid, tanh; by default none.
/// - `.bias()`: dense.
/// - `.target_features()`: dense.
/// - `.edge_features()`: dense.
/// - `.projection()`: dense.
pub fn aggregate<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>) -> Call<'a, Aggregate> {
    Call::new().set_input(0, x.into()).set_input(1, edge_index.into())
}

impl<'a> Call<'a, Aggregate> {
    /// Sets `weight`: dense.
    pub fn weight(self, weight: impl Into<Input<'a>>) -> Self {
        self.set_input(2, weight.into())
    }
    /// Sets `reduce`: sum, mean, max, min, symmetric; by default `sum`.
    pub fn reduce(self, reduce: Aggregation) -> Self {
        self.set_attribute(0, reduce)
    }
    /// Sets `size`: int; by default none.
    pub fn size(self, size: impl Into<Option<i64>>) -> Self {
        self.set_attribute(1, size.into())
    }
    /// Sets `self_loops`: bool; by default `false`.
    pub fn self_loops(self, self_loops: bool) -> Self {
        self.set_attribute(2, self_loops)
    }
    /// Sets `negative_slope`: float; by default none.
    pub fn negative_slope(self, negative_slope: impl Into<Option<f64>>) -> Self {
        self.set_attribute(3, negative_slope.into())
    }
    /// Sets `activation`: relu, gelu, silu, sigmoid, tanh; by default none.
    pub fn activation(self, activation: impl Into<Option<Activation>>) -> Self {
        self.set_attribute(4, activation.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(3, bias.into())
    }
    /// Sets `target_features`: dense.
    pub fn target_features(self, target_features: impl Into<Input<'a>>) -> Self {
        self.set_input(4, target_features.into())
    }
    /// Sets `edge_features`: dense.
    pub fn edge_features(self, edge_features: impl Into<Input<'a>>) -> Self {
        self.set_input(5, edge_features.into())
    }
    /// Sets `projection`: dense.
    pub fn projection(self, projection: impl Into<Input<'a>>) -> Self {
        self.set_input(6, projection.into())
    }
}

/// Stands for `edge_scores` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum EdgeScores {}
impl Listed for EdgeScores {
    const ROW: Row = Row {
        id: 294,
        name: "edge_scores",
        input_count: 6,
        is_view: false,
        saved_inputs: 0b111111,
        saving_attributes: 0b0,
    };
}
impl Op for EdgeScores {
    type Output = Tensor;
}
impl Differentiable for EdgeScores {}

/// For each edge of a graph, its message, or that message's dot product with its target's query.
///
/// The message is `leaky_relu(x[s] + target_features[t] + edge_features[e], negative_slope)`, as in
/// `aggregate`. `query` has a row like `x`'s for each target, or is one such row for all; the
/// products run along the last axis. The result has a row for each edge, in their order.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `query` (dense); `target_features` (dense);
/// `edge_features` (dense); `projection` (dense). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: Within `(channels + 3) * eps` of the sum of the terms' magnitudes.
///
/// # Options
///
/// - `.query()`: dense.
/// - `.size()`: int; by default none.
/// - `.self_loops()`: bool; by default `false`.
/// - `.negative_slope()`: float; by default none.
/// - `.target_features()`: dense.
/// - `.edge_features()`: dense.
/// - `.projection()`: dense.
pub fn edge_scores<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>) -> Call<'a, EdgeScores> {
    Call::new().set_input(0, x.into()).set_input(1, edge_index.into())
}

impl<'a> Call<'a, EdgeScores> {
    /// Sets `query`: dense.
    pub fn query(self, query: impl Into<Input<'a>>) -> Self {
        self.set_input(2, query.into())
    }
    /// Sets `size`: int; by default none.
    pub fn size(self, size: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, size.into())
    }
    /// Sets `self_loops`: bool; by default `false`.
    pub fn self_loops(self, self_loops: bool) -> Self {
        self.set_attribute(1, self_loops)
    }
    /// Sets `negative_slope`: float; by default none.
    pub fn negative_slope(self, negative_slope: impl Into<Option<f64>>) -> Self {
        self.set_attribute(2, negative_slope.into())
    }
    /// Sets `target_features`: dense.
    pub fn target_features(self, target_features: impl Into<Input<'a>>) -> Self {
        self.set_input(3, target_features.into())
    }
    /// Sets `edge_features`: dense.
    pub fn edge_features(self, edge_features: impl Into<Input<'a>>) -> Self {
        self.set_input(4, edge_features.into())
    }
    /// Sets `projection`: dense.
    pub fn projection(self, projection: impl Into<Input<'a>>) -> Self {
        self.set_input(5, projection.into())
    }
}

/// Stands for `graph_attention` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum GraphAttention {}
impl Listed for GraphAttention {
    const ROW: Row = Row {
        id: 295,
        name: "graph_attention",
        input_count: 8,
        is_view: false,
        saved_inputs: 0b11101111,
        saving_attributes: 0b0,
    };
}
impl Op for GraphAttention {
    type Output = Tensor;
}
impl Differentiable for GraphAttention {}

/// For each node of a graph, its neighbours' values weighted by the softmax of the edges' scores,
/// in one pass.
///
/// The scores are `scale` times `edge_scores` of `x` and the arguments of the same names, and have
/// shape `[edges, heads]` for a `value` of `[sources, heads, channels]`, or `[edges]` for one of
/// `[sources, channels]`. With `edge_values` the edge features are added to the values too. A node
/// without edges has 0. `bias` broadcasts to the result. `dropout_p` needs a `seed`, and drops the
/// weights that `dropout` would drop of all of them.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `value` (dense); `query` (dense); `bias`
/// (dense); `target_features` (dense); `edge_features` (dense); `projection` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `edge_scores`, `softmax` and `aggregate`, one after the other.
///
/// # Options
///
/// - `.query()`: dense.
/// - `.size()`: int; by default none.
/// - `.self_loops()`: bool; by default `false`.
/// - `.negative_slope()`: float; by default none.
/// - `.scale()`: float; by default `1.0`.
/// - `.edge_values()`: bool; by default `false`.
/// - `.dropout_p()`: float; by default `0.0`.
/// - `.seed()`: int; by default none.
/// - `.bias()`: dense.
/// - `.target_features()`: dense.
/// - `.edge_features()`: dense.
/// - `.projection()`: dense.
pub fn graph_attention<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, value: impl Into<Input<'a>>) -> Call<'a, GraphAttention> {
    Call::new().set_input(0, x.into()).set_input(1, edge_index.into()).set_input(2, value.into())
}

impl<'a> Call<'a, GraphAttention> {
    /// Sets `query`: dense.
    pub fn query(self, query: impl Into<Input<'a>>) -> Self {
        self.set_input(3, query.into())
    }
    /// Sets `size`: int; by default none.
    pub fn size(self, size: impl Into<Option<i64>>) -> Self {
        self.set_attribute(0, size.into())
    }
    /// Sets `self_loops`: bool; by default `false`.
    pub fn self_loops(self, self_loops: bool) -> Self {
        self.set_attribute(1, self_loops)
    }
    /// Sets `negative_slope`: float; by default none.
    pub fn negative_slope(self, negative_slope: impl Into<Option<f64>>) -> Self {
        self.set_attribute(2, negative_slope.into())
    }
    /// Sets `scale`: float; by default `1.0`.
    pub fn scale(self, scale: f64) -> Self {
        self.set_attribute(3, scale)
    }
    /// Sets `edge_values`: bool; by default `false`.
    pub fn edge_values(self, edge_values: bool) -> Self {
        self.set_attribute(4, edge_values)
    }
    /// Sets `dropout_p`: float; by default `0.0`.
    pub fn dropout_p(self, dropout_p: impl Into<Number<'a, f64>>) -> Self {
        self.set_attribute(5, dropout_p.into())
    }
    /// Sets `seed`: int; by default none.
    pub fn seed(self, seed: impl Into<Number<'a, i64>>) -> Self {
        self.set_attribute(6, seed.into())
    }
    /// Sets `bias`: dense.
    pub fn bias(self, bias: impl Into<Input<'a>>) -> Self {
        self.set_input(4, bias.into())
    }
    /// Sets `target_features`: dense.
    pub fn target_features(self, target_features: impl Into<Input<'a>>) -> Self {
        self.set_input(5, target_features.into())
    }
    /// Sets `edge_features`: dense.
    pub fn edge_features(self, edge_features: impl Into<Input<'a>>) -> Self {
        self.set_input(6, edge_features.into())
    }
    /// Sets `projection`: dense.
    pub fn projection(self, projection: impl Into<Input<'a>>) -> Self {
        self.set_input(7, projection.into())
    }
}

/// Stands for `segment_reduce` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum SegmentReduce {}
impl Listed for SegmentReduce {
    const ROW: Row = Row {
        id: 296,
        name: "segment_reduce",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for SegmentReduce {
    type Output = Tensor;
}
impl Differentiable for SegmentReduce {}

/// The sum, mean, maximum or minimum of the rows of x that have the same index.
///
/// `index` has an element in `[0, size)` for each row, in any order. A segment without rows has 0.
/// NaN and equal elements are treated as in `aggregate`.
///
/// Inputs: `x` (dense); `index` (int32 or int64). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: As for `aggregate`.
///
/// # Options
///
/// - `.reduce()`: sum, mean, max, min; by default `sum`.
pub fn segment_reduce<'a>(x: impl Into<Input<'a>>, index: impl Into<Input<'a>>, size: i64) -> Call<'a, SegmentReduce> {
    Call::new().set_input(0, x.into()).set_input(1, index.into()).set_attribute(0, size)
}

impl Call<'_, SegmentReduce> {
    /// Sets `reduce`: sum, mean, max, min; by default `sum`.
    pub fn reduce(self, reduce: Reduce) -> Self {
        self.set_attribute(1, reduce)
    }
}

/// Stands for `segment_softmax` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum SegmentSoftmax {}
impl Listed for SegmentSoftmax {
    const ROW: Row = Row {
        id: 297,
        name: "segment_softmax",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for SegmentSoftmax {
    type Output = Tensor;
}
impl Differentiable for SegmentSoftmax {}

/// The softmax over the rows of x that have the same index.
///
/// `index` is as for `segment_reduce`. Special values are treated as in `softmax`.
///
/// Inputs: `x` (dense); `index` (int32 or int64). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: As for `softmax`, with `min(rows, 512) * eps` more for a segment of that many rows.
pub fn segment_softmax<'a>(x: impl Into<Input<'a>>, index: impl Into<Input<'a>>, size: i64) -> Call<'a, SegmentSoftmax> {
    Call::new().set_input(0, x.into()).set_input(1, index.into()).set_attribute(0, size)
}

/// Stands for `segment_matmul` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum SegmentMatmul {}
impl Listed for SegmentMatmul {
    const ROW: Row = Row {
        id: 298,
        name: "segment_matmul",
        input_count: 3,
        is_view: false,
        saved_inputs: 0b111,
        saving_attributes: 0b0,
    };
}
impl Op for SegmentMatmul {
    type Output = Tensor;
}
impl Differentiable for SegmentMatmul {}

/// Each stretch of rows of x times a matrix of its own, as for the relation types of a graph.
///
/// `x` is `[rows, in]` and `weight` is `[segments, in, out]`. Segment i is the rows from
/// `offsets[i]` up to `offsets[i + 1]`, so `offsets` goes from 0 to `rows` and never falls.
///
/// Inputs: `x` (dense); `offsets` (int32 or int64); `weight` (dense). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: As for `matmul`.
pub fn segment_matmul<'a>(x: impl Into<Input<'a>>, offsets: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Call<'a, SegmentMatmul> {
    Call::new().set_input(0, x.into()).set_input(1, offsets.into()).set_input(2, weight.into())
}

/// Stands for `normalize_edges` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum NormalizeEdges {}
impl Listed for NormalizeEdges {
    const ROW: Row = Row {
        id: 299,
        name: "normalize_edges",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for NormalizeEdges {
    type Output = Tensor;
}
impl Differentiable for NormalizeEdges {}

/// Each edge's weight divided by the square root of the product of its two ends' degrees.
///
/// `weight` is `[edges]`, and a node's degree is the sum of its incoming edges' weights. A degree
/// of 0 gives weights of 0. For a graph without weights, `aggregate` does the same with
/// `reduce="symmetric"`.
///
/// Inputs: `weight` (dense); `edge_index` (int32 or int64). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `segment_reduce`, and `4 * eps` more.
///
/// # Options
///
/// - `.self_loops()`: bool; by default `false`.
pub fn normalize_edges<'a>(weight: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, size: i64) -> Call<'a, NormalizeEdges> {
    Call::new().set_input(0, weight.into()).set_input(1, edge_index.into()).set_attribute(0, size)
}

impl Call<'_, NormalizeEdges> {
    /// Sets `self_loops`: bool; by default `false`.
    pub fn self_loops(self, self_loops: bool) -> Self {
        self.set_attribute(1, self_loops)
    }
}

/// Stands for `solve_triangular` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum SolveTriangular {}
impl Listed for SolveTriangular {
    const ROW: Row = Row {
        id: 300,
        name: "solve_triangular",
        input_count: 2,
        is_view: false,
        saved_inputs: 0b11,
        saving_attributes: 0b0,
    };
}
impl Op for SolveTriangular {
    type Output = Tensor;
}
impl Differentiable for SolveTriangular {}

/// The dense x with t @ x = b, where t is the upper or the lower triangle of a sparse matrix a.
///
/// `b` is as in `solve`. The entries in the other triangle are not read, nor with `unit_diagonal`
/// those on the diagonal, and their gradient is zero. A zero on the diagonal is an error.
///
/// Inputs: `a` (sparse); `b` (dense). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: That of substitution in float64, rounded to the dtype.
///
/// # Options
///
/// - `.lower()`: bool; by default `false`.
/// - `.unit_diagonal()`: bool; by default `false`.
pub fn solve_triangular<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Call<'a, SolveTriangular> {
    Call::new().set_input(0, a.into()).set_input(1, b.into())
}

impl Call<'_, SolveTriangular> {
    /// Sets `lower`: bool; by default `false`.
    pub fn lower(self, lower: bool) -> Self {
        self.set_attribute(0, lower)
    }
    /// Sets `unit_diagonal`: bool; by default `false`.
    pub fn unit_diagonal(self, unit_diagonal: bool) -> Self {
        self.set_attribute(1, unit_diagonal)
    }
}

/// Stands for `logdet` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Logdet {}
impl Listed for Logdet {
    const ROW: Row = Row {
        id: 301,
        name: "logdet",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Logdet {
    type Output = Tensor;
}
impl Differentiable for Logdet {}

/// The logarithm of the determinant of a sparse, symmetric, positive definite matrix.
///
/// A batch gives a number for each matrix. The gradient is the inverse at the entries of `a`; there
/// is no second derivative.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: That of Cholesky's factorization in float64, rounded to the dtype.
pub fn logdet<'a>(a: impl Into<Input<'a>>) -> Call<'a, Logdet> {
    Call::new().set_input(0, a.into())
}

/// Stands for `eigsh` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum Eigsh {}
impl Listed for Eigsh {
    const ROW: Row = Row {
        id: 302,
        name: "eigsh",
        input_count: 1,
        is_view: false,
        saved_inputs: 0b1,
        saving_attributes: 0b0,
    };
}
impl Op for Eigsh {
    type Output = [Tensor; 2];
}
impl Differentiable for Eigsh {}

/// k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as columns.
///
/// `which` picks those of the largest magnitude (`LM`), the smallest (`SA`) or the largest (`LA`).
/// With `sigma` it picks by `1 / (w - sigma)`, as SciPy does, so `LM` gives those nearest to
/// `sigma`. Each vector's largest element is positive. There is no second derivative.
///
/// Inputs: `a` (sparse). Results: w, v. Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: In float64, `norm(a @ v - w * v)` is about 10⁻¹⁰ of the rows' norms, with `abs(w)` and
/// `abs(sigma)` added to each.
///
/// # Options
///
/// - `.k()`: int; by default `6`.
/// - `.which()`: LM, SA, LA; by default `LM`.
/// - `.sigma()`: float; by default none.
pub fn eigsh<'a>(a: impl Into<Input<'a>>) -> Call<'a, Eigsh> {
    Call::new().set_input(0, a.into())
}

impl Call<'_, Eigsh> {
    /// Sets `k`: int; by default `6`.
    pub fn k(self, k: i64) -> Self {
        self.set_attribute(0, k)
    }
    /// Sets `which`: LM, SA, LA; by default `LM`.
    pub fn which(self, which: Which) -> Self {
        self.set_attribute(1, which)
    }
    /// Sets `sigma`: float; by default none.
    pub fn sigma(self, sigma: impl Into<Option<f64>>) -> Self {
        self.set_attribute(2, sigma.into())
    }
}
