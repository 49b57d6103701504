use ferrule::ErrorKind::{InvalidArgument, InvalidDType};
use ferrule::{self as fr, DType, Tensor, View, op};

use crate::{Result, assert_fails, counting, matrix};

#[test]
fn csr_sorts_and_adds_up() -> Result {
    let a = Tensor::csr(&[1_f32, 2.0, 4.0], &[2_i64, 0, 2], &[0_i64, 3, 3], &[2, 3])?;
    assert_eq!(format!("{a:?}"), "float32 [2, 3] with 2 stored entries on cpu");
    assert_eq!(a.as_slice::<f32>()?, [2.0, 5.0]);
    assert_eq!(a.indices()?.as_slice::<i64>()?, [0, 2]);
    assert_eq!(a.indptr()?.as_slice::<i64>()?, [0, 2, 2]);
    Ok(())
}

#[test]
fn csr_keeps_nothing_that_it_borrowed() -> Result {
    let (mut values, mut indices) = (vec![5.0], vec![1]);
    let a = Tensor::csr(&values, &indices, &[0, 1], &[1, 2])?;
    (values[0], indices[0]) = (0.0, 0);
    assert_eq!(fr::to_dense(&a)?.as_slice::<f64>()?, [0.0, 5.0]);
    Ok(())
}

#[test]
fn bad_arrays_are_errors() {
    assert_fails(
        Tensor::csr(&[1.0], &[3], &[0, 1], &[1, 3]),
        InvalidArgument,
        "argument 'indices'",
    );
    assert_fails(
        Tensor::csr(&[1.0], &[-1], &[0, 1], &[1, 3]),
        InvalidArgument,
        "argument 'indices'",
    );
    assert_fails(Tensor::csr(&[1.0], &[0], &[0, 9], &[1, 3]), InvalidArgument, "csr: ");
    assert_fails(Tensor::csr(&[1.0], &[0], &[0, 1], &[usize::MAX, 3]), InvalidArgument, "csr: ");
    assert_fails(Tensor::csr(&[1.0], &[0], &[0, 1], &[]), InvalidArgument, "argument 'shape'");
    assert_fails(Tensor::csr(&[1], &[0], &[0, 1], &[1, 1]), InvalidDType, "float32 or float64");
    assert_fails(counting(&[2]).indices(), InvalidDType, "got a dense tensor");
    assert_fails(counting(&[2]).into_sparse(&matrix()), InvalidArgument, "with_values");
}

#[test]
fn a_matrix_may_have_no_entries() -> Result {
    let a = Tensor::csr(&[0_f32; 0], &[0; 0], &[0, 0, 0], &[2, 2])?;
    assert!(a.as_slice::<f32>()?.is_empty() && a.indices()?.as_slice::<i32>()?.is_empty());
    assert_eq!(fr::matmul(&a, &[1_f32; 2])?.as_slice::<f32>()?, [0.0; 2]);
    assert_eq!(op::values(&a).run()?.shape(), [0]);
    Ok(())
}

#[test]
fn values_are_views_where_the_type_says_so() -> Result {
    let mut a = matrix();
    let address = a.as_slice::<f64>()?.as_ptr();
    assert_eq!(fr::values(&a)?.as_slice::<f64>()?.as_ptr(), address);
    let copy = op::values(&a).run()?;
    fr::sgd_step(a.view_mut().into_values(), &[1.0; 3], 1.0)?;
    assert_eq!(
        (a.to_vec::<f64>()?, copy.to_vec::<f64>()?),
        (vec![0.0, 1.0, 2.0], vec![1.0, 2.0, 3.0])
    );
    assert_eq!(a.into_values().into_sparse(&matrix())?.as_slice::<f64>()?.as_ptr(), address);
    Ok(())
}

#[test]
fn a_pattern_outlives_the_tensor_that_made_it() -> Result {
    let b = View::new(&[4.0, 5.0, 6.0], &[3])?.flip(0)?.into_sparse(&matrix())?;
    assert_eq!(fr::to_dense(b)?.as_slice::<f64>()?, [6.0, 0.0, 5.0, 0.0, 0.0, 4.0]);
    Ok(())
}

#[test]
fn batches_have_their_whole_shape() -> Result {
    assert_eq!(counting(&[4, 3]).into_sparse(&matrix())?.shape(), [4, 2, 3]);
    let stack = fr::from_dense(counting(&[2, 1, 2]))?;
    assert_eq!((stack.shape(), stack.indptr()?.to_vec::<i32>()?), (vec![2, 1, 2], vec![0, 1, 3]));
    Ok(())
}

#[test]
fn a_planned_product_fills_a_sparse_output() -> Result {
    let (a, b) = (matrix(), fr::transpose(matrix())?);
    let plan = op::matmul(&a, &b).plan(&[])?;
    let mut c = plan.call([&a, &b]).run()?;
    plan.call([&fr::multiply(&a, 2)?, &b]).run_into(&mut c)?;
    assert_eq!(fr::astype(c, DType::Float32)?.as_slice::<f32>()?, [10.0, 12.0, 12.0, 18.0]);
    Ok(())
}
