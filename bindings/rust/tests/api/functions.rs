//! Whole functions, and the tensors that a framework holds.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ferrule::ErrorKind::InvalidArgument;
use ferrule::{self as fr, Input, Pullback, Tensor, op};

use crate::{Result, assert_fails, counting, matrix};

fn vector<const N: usize>(elements: [f64; N]) -> Tensor {
    Tensor::from_vec(elements.into(), &[N]).unwrap()
}

fn sum_of_cubes([x]: [Tensor; 1]) -> fr::Result<Tensor> {
    fr::sum(fr::power(x, 3)?, None)
}

#[test]
fn derivatives_nest() -> Result {
    let x = vector([1.0, 2.0]);
    let (value, [slope]) = fr::value_and_grad(sum_of_cubes, [&x])?;
    assert_eq!((value.item::<f64>()?, slope.to_vec::<f64>()?), (9.0, vec![3.0, 12.0]));
    let [second] = fr::grad(|x| fr::sum(&fr::grad(sum_of_cubes, x)?[0], None), [&x])?;
    assert_eq!(second.to_vec::<f64>()?, [6.0, 12.0]);
    let (_, [along]) = fr::jvp(|x| fr::grad(sum_of_cubes, x), [&x], [&[1.0, -1.0]])?;
    assert_eq!(along.to_vec::<f64>()?, [6.0, -12.0]);
    let (_, partial) = fr::jvp(|[a, b]| fr::multiply(a, b), [&x, &x], [None, Some(&x)])?;
    assert_eq!(partial.to_vec::<f64>()?, [1.0, 4.0]);
    Ok(())
}

#[test]
fn views_and_sparse_matrices_have_gradients() -> Result {
    let arguments = vec![matrix(), vector([1.0, 2.0, 3.0])];
    let found = fr::grad(|a| fr::sum(fr::matmul(&a[0], a[1].view().flip(0)?)?, None), arguments)?;
    assert_eq!((found[0].nnz(), found[0].to_vec::<f64>()?), (Some(3), vec![3.0, 1.0, 1.0]));
    assert_eq!(found[1].to_vec::<f64>()?, [5.0, 0.0, 1.0]);
    Ok(())
}

#[test]
fn a_functions_pullback_borrows_nothing() -> Result {
    let mut x = vector([1.0, 2.0]);
    let (_, pullback) = fr::vjp(|[x]| Ok([fr::square(&x)?, fr::multiply(&x, 5)?]), [&x])?;
    x.scale(0)?;
    let [both] = pullback.gradients([&[1.0, 1.0], &[1.0, 0.0]])?;
    assert_eq!(both.to_vec::<f64>()?, [7.0, 4.0]);
    let [first] = pullback.gradients([Some(&vector([1.0, 1.0])), None])?;
    assert_eq!(first.to_vec::<f64>()?, [2.0, 4.0]);
    Ok(())
}

#[test]
fn a_step_is_recorded_once_and_writes_only_what_is_mutable() -> Result {
    let recordings = Cell::new(0);
    let step = fr::compile(|[mut w, rate]: [Tensor; 2]| {
        recordings.set(recordings.get() + 1);
        let [slope] = fr::grad(|[w]| fr::sum(fr::square(w)?, None), [&w])?;
        fr::sgd_step(&mut w, slope, &rate)
    })?;
    let mut w = vector([8.0, 16.0]);
    assert!(step.program([Input::from(&mut w), 0.25.into()], true)?.contains("sgd_step"));
    step.call([Input::from(&mut w), 0.25.into()])?;
    step.call([Input::from(&mut w), 0.375.into()])?;
    assert_eq!(recordings.get(), 1);
    assert_fails(step.call([Input::from(&w), 0.25.into()]), InvalidArgument, "read-only");
    assert_fails(step.call([&w]), InvalidArgument, "the function takes 2");
    assert_eq!(w.as_slice::<f64>()?, [1.0, 2.0]);
    Ok(())
}

#[test]
fn recorded_tensors_share_no_more_than_real_ones() -> Result {
    let function = |[a]: [Tensor; 1]| {
        let mut values = op::values(&a).run()?;
        let mut other = Tensor::csr(&values, a.indices()?, a.indptr()?, &[2, 3])?;
        let mut third = a.clone();
        values.scale(2)?;
        other.scale(3)?;
        third.scale(4)?;
        Ok([a, values, other, third])
    };
    let found = fr::compile(function)?.call([&matrix()])?;
    for (factor, tensor) in [1.0, 2.0, 3.0, 4.0].into_iter().zip(found) {
        assert_eq!(tensor.to_vec::<f64>()?, [factor, 2.0 * factor, 3.0 * factor]);
    }
    Ok(())
}

#[test]
fn threads_share_a_compiled_function() -> Result {
    let slope = &fr::compile(|x: [Tensor; 1]| fr::grad(sum_of_cubes, x))?;
    std::thread::scope(|scope| {
        for x in [1.0, 2.0, 3.0] {
            scope.spawn(move || {
                for _ in 0..100 {
                    assert_eq!(slope.call([&[x]]).unwrap()[0].item(), Ok(3.0 * x * x));
                }
            });
        }
    });
    Ok(())
}

#[test]
fn misuse_is_named_and_a_panic_comes_through() -> Result {
    let x = vector([1.0, 2.0]);
    assert_fails(fr::grad(|[x]| Ok(x), [&x]), InvalidArgument, "scalar");
    assert_fails(fr::vjp(|[x]| x.to_vec::<f64>().map(drop), [&x]), InvalidArgument, "recorded");
    assert_fails(
        fr::vjp(|[x]| fr::greater(x, 0)?.to_host()?.as_slice::<bool>().map(drop), [&x]),
        InvalidArgument,
        "recorded",
    );
    let (mut escaped, mut outside) = (None, vector([0.0, 0.0]));
    assert_fails(fr::vjp(|[x]| outside.accumulate(x), [&x]), InvalidArgument, "constant");
    fr::vjp(|[x]| Ok(escaped.insert(x).clone()), [&x])?;
    assert_fails(fr::exp(escaped.unwrap()), InvalidArgument, "escaped");
    let thrown = catch_unwind(AssertUnwindSafe(|| fr::grad(|_| std::panic::panic_any(7), [&x])));
    assert_eq!(thrown.unwrap_err().downcast_ref(), Some(&7));
    assert_eq!(fr::sum(&x, None)?.item::<f64>()?, 3.0);
    Ok(())
}

#[test]
fn a_shared_tensor_is_copied_only_for_a_write() -> Result {
    let mut x = counting(&[4]).into_shared();
    let address = x.as_raw().data;
    let square = x.clone().reshape(&[2, 2])?.permute(&[1, 0])?;
    assert_eq!(square.as_raw().data, address);
    let (_, pullback): (_, Pullback<'static>) = op::square(square).vjp()?;
    x.make_mut()?.accumulate(10)?;
    assert_eq!(x.to_vec::<f64>()?, [10.0, 11.0, 12.0, 13.0]);
    let [slope] = pullback.gradients(x.clone().slice(0, ..1)?.broadcast_to(&[2, 2])?, [0])?;
    assert_eq!(slope.to_vec::<f64>()?, [0.0, 40.0, 20.0, 60.0]);

    let address = x.as_raw().data;
    x.make_mut()?.scale(&[1.0, 0.0, 0.0, 0.0])?;
    assert_eq!(x.as_raw().data, address);
    let mut repeated = x.slice(0, ..1)?.broadcast_to(&[2])?.into_tensor()?;
    repeated.accumulate(&[1.0, 2.0])?;
    assert_eq!(repeated.as_slice::<f64>()?, [11.0, 12.0]);
    Ok(())
}

#[test]
fn a_sparse_gradient_accumulates_on_its_pattern() -> Result {
    let mut total = matrix();
    total.accumulate(matrix())?;
    assert_eq!(total.to_vec::<f64>()?, [2.0, 4.0, 6.0]);
    Ok(())
}
