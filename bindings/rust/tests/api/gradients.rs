use std::sync::Arc;

use ferrule::ErrorKind::{InvalidArgument, InvalidDType};
use ferrule::{self as fr, Call, Differentiable, Input, Pullback, Tensor, op};

use crate::{Result, assert_fails, counting, matrix, random};

/// Against central differences. The call owns its inputs, so what it fails to keep is gone.
fn check<O: Differentiable<Output = Tensor>>(
    inputs: &[Tensor],
    call: impl Fn(Vec<Tensor>) -> Call<'static, O>,
) -> Result {
    let copies = || inputs.to_vec();
    let (mut y, pullback) = call(copies()).vjp()?;
    let weights = random(&[y.len()], 99);
    y.as_mut_slice()?.copy_from_slice(weights.as_slice::<f64>()?);
    let positions: Vec<_> = (0..inputs.len()).rev().collect();
    for (&position, gradient) in positions.iter().zip(pullback.gradient_list(&y, &positions)?) {
        assert_eq!(
            (gradient.shape(), gradient.nnz()),
            (inputs[position].shape(), inputs[position].nnz())
        );
        for (i, element) in gradient.to_vec::<f64>()?.into_iter().enumerate() {
            let loss = |step: f64| -> Result<f64> {
                let mut moved = copies();
                moved[position].as_mut_slice::<f64>()?[i] += step;
                let y = call(moved).run()?.to_vec::<f64>()?;
                Ok(y.iter().zip(weights.as_slice::<f64>()?).map(|(y, w)| y * w).sum())
            };
            let expected = (loss(1e-6)? - loss(-1e-6)?) / 2e-6;
            assert!(
                (element - expected).abs() < 1e-7,
                "input {position}: {element}, not {expected}"
            );
        }
    }
    Ok(())
}

#[test]
fn gradients_agree_with_finite_differences() -> Result {
    check(&[matrix(), random(&[3, 4], 1)], |mut t| op::matmul(t.remove(0), t.remove(0)))?;
    check(&[matrix(), fr::transpose(matrix())?], |mut t| op::matmul(t.remove(0), t.remove(0)))?;
    check(&[matrix(), random(&[3], 2)], |mut t| op::with_values(t.remove(0), t.remove(0)))?;
    check(&[random(&[2, 3], 3), random(&[3], 4)], |mut t| op::add(t.remove(0), t.remove(0)))?;
    check(&[random(&[3], 5)], |mut t| op::power(t.remove(0), 3))?;
    check(&(0..35).map(|seed| random(&[1], seed)).collect::<Vec<_>>(), op::concatenate)
}

#[test]
fn an_activation_is_differentiated_from_a_copy_of_the_result() -> Result {
    let inputs = [random(&[2, 3], 1), random(&[4, 3], 2)];
    let linear =
        |mut t: Vec<Tensor>| op::linear(t.remove(0), t.remove(0)).activation(op::Activation::Tanh);
    check(&inputs, linear)?;
    let plan = linear(vec![counting(&[2, 3]), counting(&[4, 3])]).plan(&[])?;
    check(&inputs, |t| plan.call(t))
}

#[test]
fn a_plans_positions_leave_out_its_constants() -> Result {
    let choice = op::r#where(&[true, false], &[0.0; 2], &[0.0; 2]).plan(&[0])?;
    check(&[random(&[2], 1), random(&[2], 2)], |t| choice.call(t))?;
    // The op saves its second input and not its first, which is the constant.
    let sampled = op::sddmm(matrix(), counting(&[2, 2]), counting(&[2, 3])).plan(&[0])?;
    check(&[random(&[2, 2], 3), random(&[2, 3], 4)], |t| sampled.call(t))
}

#[test]
fn a_pullback_keeps_only_the_inputs_that_it_reads() -> Result {
    let x = Arc::new(counting(&[2]));
    let tape: Vec<Pullback<'static>> =
        vec![op::add(x.clone(), 1).vjp()?.1, op::square(x.clone()).vjp()?.1];
    assert_eq!(Arc::strong_count(&x), 2);
    drop(x);
    assert_eq!(tape[0].gradients(&[3.0, 4.0], [0])?[0].as_slice::<f64>()?, [3.0, 4.0]);
    assert_eq!(tape[1].gradients(&[3.0, 4.0], [0])?[0].as_slice::<f64>()?, [0.0, 8.0]);
    Ok(())
}

#[test]
fn gradients_go_into_the_callers_memory() -> Result {
    let (mut da, mut db) = ([0.0; 2], [0.0; 2]);
    let (_, pullback) = op::multiply(&[1.0, 2.0], &[3.0, 4.0]).vjp()?;
    pullback.gradients_into(&[1.0, -1.0], [(1, &mut db), (0, &mut da)])?;
    assert_eq!((da, db), ([3.0, -4.0], [1.0, -2.0]));
    Ok(())
}

#[test]
fn the_first_of_several_results_has_the_gradient() -> Result {
    let ([values, _], pullback) = op::topk(&[1.0, 5.0, 3.0], 1).vjp()?;
    assert_eq!(pullback.gradients(values, [0])?[0].as_slice::<f64>()?, [0.0, 5.0, 0.0]);
    Ok(())
}

#[test]
fn bad_requests_are_errors() -> Result {
    let (y, pullback) = op::multiply(&[1.0, 2.0], 3).vjp()?;
    assert_fails(pullback.gradients(&y, [1]), InvalidArgument, "multiply: argument 'wrt': got 1");
    assert_fails(pullback.gradients(&y, [2]), InvalidArgument, "got 2");
    assert_fails(pullback.gradients(&y, [0, 0]), InvalidArgument, "once");
    assert_fails(pullback.gradients(&[1.0], [0]), InvalidArgument, "argument 'cotangent'");
    let (y, pullback) = op::take(&[1.0], &[0]).vjp()?;
    assert_fails(pullback.gradients(&y, [1]), InvalidDType, "has no gradient");
    let weight = Arc::new(counting(&[1, 1]));
    let (y, pullback) =
        op::linear(&[1.0], &weight).bias(Input::optional(None::<Arc<Tensor>>)).vjp()?;
    assert_fails(pullback.gradients(&y, [2]), InvalidArgument, "got nothing");
    Ok(())
}
