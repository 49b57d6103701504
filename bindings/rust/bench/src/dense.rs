//! The peers' dense products. A batch is a loop, on one thread or on rayon's.

use faer::{Accum, MatMut, MatRef, Par};
use ferrule::Tensor;
use ndarray::{ArrayView2, ArrayViewMut2, Axis, Ix3, linalg::general_mat_mul};
use rayon::prelude::*;

use crate::{Result, Timer};

fn matrices(tensor: &Tensor) -> Result<Vec<ArrayView2<'_, f32>>> {
    let array = tensor.as_array::<f32>()?;
    let batch = if array.ndim() == 2 { array.insert_axis(Axis(0)) } else { array };
    Ok(batch.into_dimensionality::<Ix3>()?.into_outer_iter().collect())
}

/// `multiply` fills one row-major result.
fn time(
    timer: &mut Timer,
    method: &str,
    [a, b]: [&Tensor; 2],
    multiply: impl Fn(ArrayView2<f32>, ArrayView2<f32>, &mut [f32]) + Sync,
) -> Result {
    let (a, b) = (matrices(a)?, matrices(b)?);
    let size = a[0].nrows() * b[0].ncols();
    let mut c = Tensor::zeros(&[a.len() * size], ferrule::DType::Float32)?; // Aligned, as ours is.
    let item = |(i, c): (usize, &mut [f32])| multiply(a[i], b[i], c);
    let elements = c.as_mut_slice()?;
    timer.time(method, || elements.chunks_mut(size).enumerate().for_each(item));
    timer.keep(method, "values", &*elements)?;
    if a.len() > 1 {
        let method = format!("{method}, items in parallel");
        timer.time(&method, || elements.par_chunks_mut(size).enumerate().for_each(item));
        timer.keep(&method, "values", &*elements)?;
    }
    Ok(())
}

fn for_faer(matrix: ArrayView2<'_, f32>) -> MatRef<'_, f32> {
    let (rows, cols) = matrix.dim();
    match matrix.to_slice() {
        Some(elements) => MatRef::from_row_major_slice(elements, rows, cols),
        None => for_faer(matrix.reversed_axes()).transpose(),
    }
}

pub fn with_faer(timer: &mut Timer, a: &Tensor, b: &Tensor) -> Result {
    for (method, threads) in [("one thread", Par::Seq), ("rayon", Par::rayon(0))] {
        time(timer, method, [a, b], |a, b, c| {
            let c = MatMut::from_row_major_slice_mut(c, a.nrows(), b.ncols());
            faer::linalg::matmul::matmul(c, Accum::Replace, for_faer(a), for_faer(b), 1.0, threads);
        })?;
        // faer is made for columns, and the transposes of these rows are that.
        time(timer, &format!("{method}, transposed"), [a, b], |a, b, c| {
            let c = MatMut::from_column_major_slice_mut(c, b.ncols(), a.nrows());
            let (a, b) = (for_faer(a).transpose(), for_faer(b).transpose());
            faer::linalg::matmul::matmul(c, Accum::Replace, b, a, 1.0, threads);
        })?;
    }
    Ok(())
}

pub fn with_ndarray(timer: &mut Timer, a: &Tensor, b: &Tensor) -> Result {
    time(timer, "general_mat_mul", [a, b], |a, b, c| {
        let mut c = ArrayViewMut2::from_shape((a.nrows(), b.ncols()), c).unwrap();
        general_mat_mul(1.0, &a, &b, 0.0, &mut c);
    })
}
