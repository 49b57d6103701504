//! Copies of the matrices of `sprs` and the reverse.

use std::ops::Deref;

use sprs::{CsMatBase, CsMatI, CsMatViewI, SpIndex};

use crate::error::{Error, Result, error, fail};
use crate::{DType, Element, Tensor, TensorBase, View};

fn convert<From: SpIndex, To: SpIndex>(indices: &[From]) -> Result<Vec<To>> {
    let mut converted = Vec::new();
    if converted.try_reserve_exact(indices.len()).is_err() {
        return fail!(OutOfMemory, "sprs: out of memory for {} indices", indices.len());
    }
    for index in indices {
        let Some(index) = index.try_index().and_then(To::try_from_usize) else {
            let name = std::any::type_name::<To>();
            return fail!(
                InvalidArgument,
                "sprs: got the index {index:?}, expected one that fits {name}"
            );
        };
        converted.push(index);
    }
    Ok(converted)
}

/// Of a matrix in either order, as if its outer axis were the rows.
fn by_outer_axis<Index: SpIndex + Element, T: Element, I: SpIndex, P: SpIndex>(
    matrix: &CsMatViewI<'_, T, I, P>,
) -> Result<Tensor> {
    let indices: Vec<Index> = convert(matrix.indices())?;
    let indptr: Vec<Index> = convert(&matrix.proper_indptr())?;
    Tensor::csr(matrix.data(), &indices, &indptr, &[matrix.outer_dims(), matrix.inner_dims()])
}

/// From CSR or CSC of `f32` or `f64`. The indices become `i32` where that holds them.
impl<T, I, P, Starts, Indices, Values> TryFrom<&CsMatBase<T, I, Starts, Indices, Values, P>>
    for Tensor
where
    T: Element,
    I: SpIndex,
    P: SpIndex,
    Starts: Deref<Target = [P]>,
    Indices: Deref<Target = [I]>,
    Values: Deref<Target = [T]>,
{
    type Error = Error;

    fn try_from(matrix: &CsMatBase<T, I, Starts, Indices, Values, P>) -> Result<Self> {
        let matrix = matrix.view();
        let tensor = if i32::try_from(matrix.nnz().max(matrix.inner_dims())).is_ok() {
            by_outer_axis::<i32, T, I, P>(&matrix)?
        } else {
            by_outer_axis::<i64, T, I, P>(&matrix)?
        };
        if matrix.is_csr() { Ok(tensor) } else { crate::transpose(&tensor) }
    }
}

fn indices_of<I: SpIndex>(array: View<'_>) -> Result<Vec<I>> {
    match array.dtype() {
        DType::Int32 => convert(array.as_slice::<i32>()?),
        _ => convert(array.as_slice::<i64>()?),
    }
}

/// As CSR, from one sparse matrix on the CPU.
impl<S, T: Element, I: SpIndex, P: SpIndex> TryFrom<&TensorBase<S>> for CsMatI<T, I, P> {
    type Error = Error;

    fn try_from(tensor: &TensorBase<S>) -> Result<Self> {
        let (indptr, shape) = (indices_of(tensor.indptr()?)?, tensor.shape());
        let [rows, cols] = shape[..] else {
            return fail!(
                InvalidArgument,
                "sprs: got a batch of shape {shape:?}, expected one matrix"
            );
        };
        Self::try_new((rows, cols), indptr, indices_of(tensor.indices()?)?, tensor.to_vec()?)
            .map_err(|(.., cause)| error!(InvalidArgument, "sprs: {cause}"))
    }
}
