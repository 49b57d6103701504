//! The peers' sparse products, with 32-bit indices. Neither has threads for a dense operand, so rows
//! are also divided among rayon's here.

use faer::sparse::linalg::matmul::{sparse_dense_matmul, sparse_sparse_matmul};
use faer::sparse::{SparseRowMatRef, SymbolicSparseRowMatRef};
use faer::{Accum, Mat, MatMut, MatRef, Par};
use ferrule::Tensor;
use ndarray::{ArrayView2, ArrayViewMut2};
use rayon::prelude::*;
use sprs::CsMatI;
use sprs::smmp::ThreadingStrategy;

use crate::{Result, Timer};

type Csr = CsMatI<f32, u32>;

fn keep(timer: &Timer, method: &str, indptr: &[u32], indices: &[u32], values: &[f32]) -> Result {
    let signed = |list: &[u32]| list.iter().map(|&i| i64::from(i)).collect::<Vec<_>>();
    timer.keep(method, "indptr", &signed(indptr))?;
    timer.keep(method, "indices", &signed(indices))?;
    timer.keep(method, "values", values)
}

/// `multiply` fills the row-major result of some rows.
fn time_by_rows<'a, Part: Sync>(
    timer: &mut Timer,
    parts: &'a [Vec<Csr>; 2],
    width: usize,
    prepare: impl Fn(&'a Csr) -> Part,
    multiply: impl Fn(&Part, &mut [f32]) + Sync,
) -> Result {
    let mut c = Tensor::zeros(&[parts[0][0].rows() * width], ferrule::DType::Float32)?;
    let c = c.as_mut_slice()?;
    let whole = prepare(&parts[0][0]);
    timer.time("by rows", || multiply(&whole, c));
    timer.keep("by rows", "values", &*c)?;
    let (size, pieces) = (parts[1][0].rows() * width, Vec::from_iter(parts[1].iter().map(prepare)));
    timer.time("by rows, in parallel", || {
        c.par_chunks_mut(size).zip(&pieces).for_each(|(c, a)| multiply(a, c))
    });
    timer.keep("by rows, in parallel", "values", &*c)
}

/// The whole matrix, and runs of its rows for the threads to share.
fn divided(a: Csr) -> [Vec<Csr>; 2] {
    let size = a.rows().div_ceil(4 * rayon::current_num_threads());
    let piece = |start| {
        let rows = a.slice_outer(start..a.rows().min(start + size));
        Csr::new(
            rows.shape(),
            rows.proper_indptr().into(),
            rows.indices().into(),
            rows.data().into(),
        )
    };
    let pieces = (0..a.rows()).step_by(size).map(piece).collect();
    [vec![a], pieces]
}

pub fn with_sprs(timer: &mut Timer, a: &Tensor, b: &Tensor) -> Result {
    let a = Csr::try_from(a)?;
    if b.is_sparse() {
        let b = Csr::try_from(b)?;
        for threads in [1, rayon::current_num_threads()] {
            sprs::smmp::set_thread_threading_strategy(ThreadingStrategy::Fixed(threads));
            let method = format!("on {threads} threads");
            timer.time(&method, || &a * &b);
            let (indptr, indices, values) = (&a * &b).into_raw_storage();
            keep(timer, &method, &indptr, &indices, &values)?;
        }
        return Ok(());
    }
    let (width, b) = (b.len() / a.cols(), b.as_slice::<f32>()?);
    let matrix = ArrayView2::from_shape((a.cols(), width), b)?;
    time_by_rows(timer, &divided(a), width, Csr::view, |a, c| {
        c.fill(0.0);
        if width == 1 {
            sprs::prod::mul_acc_mat_vec_csr(*a, b, c);
        } else {
            let c = ArrayViewMut2::from_shape((a.rows(), width), c).unwrap();
            sprs::prod::csr_mulacc_dense_rowmaj(*a, matrix, c);
        }
    })
}

fn for_faer(a: &Csr) -> SparseRowMatRef<'_, u32, f32> {
    let (indptr, indices) = (a.indptr().into_raw_storage(), a.indices());
    let pattern = SymbolicSparseRowMatRef::new_checked(a.rows(), a.cols(), indptr, None, indices);
    SparseRowMatRef::new(pattern, a.data())
}

pub fn with_faer(timer: &mut Timer, a: &Tensor, b: &Tensor) -> Result {
    let a = Csr::try_from(a)?;
    if b.is_sparse() {
        let b = Csr::try_from(b)?;
        let (a, b) = (for_faer(&a).transpose(), for_faer(&b).transpose());
        for (method, threads) in [("one thread", Par::Seq), ("rayon", Par::rayon(0))] {
            let multiply = || sparse_sparse_matmul(b, a, 1_f32, threads).unwrap();
            timer.time(method, multiply);
            let c = multiply();
            keep(timer, method, c.col_ptr(), c.row_idx(), c.val())?;
        }
        return Ok(());
    }
    let width = b.len() / a.cols();
    let b = MatRef::from_row_major_slice(b.as_slice::<f32>()?, a.cols(), width);

    let (transposed, columns) = (a.transpose_view().to_csr(), b.to_owned());
    let (by_columns, mut c) =
        (for_faer(&transposed).transpose(), Mat::<f32>::zeros(a.rows(), width));
    timer.time("by columns", || {
        sparse_dense_matmul(
            c.as_mut(),
            Accum::Replace,
            by_columns,
            columns.as_ref(),
            1.0,
            Par::rayon(0),
        )
    });
    timer.keep(
        "by columns",
        "values",
        &Vec::from_iter(c.row_iter().flat_map(|row| row.iter().copied())),
    )?;

    time_by_rows(timer, &divided(a), width, for_faer, |a, c| {
        let c = MatMut::from_row_major_slice_mut(c, a.nrows(), width);
        sparse_dense_matmul(c, Accum::Replace, *a, b, 1.0, Par::Seq);
    })
}
