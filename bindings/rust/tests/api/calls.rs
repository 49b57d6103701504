use ferrule::ErrorKind::{InvalidArgument, InvalidDType};
use ferrule::{self as fr, DType, Input, Tensor, op};

use crate::{Result, assert_fails, counting, matrix};

#[test]
fn numbers_take_the_tensors_dtype() -> Result {
    assert_eq!(fr::subtract(1, &[1_f32, 3.0])?.as_slice::<f32>()?, [0.0, -2.0]);
    assert_eq!(fr::multiply(&[1_u8, 2], 3)?.as_slice::<u8>()?, [3, 6]);
    assert_eq!(fr::r#where(&[true, false], &[1.0, 2.0], 0.5)?.as_slice::<f64>()?, [1.0, 0.5]);
    assert_eq!(fr::clip(&[-3, 3], None, 1)?.as_slice::<i32>()?, [-3, 1]);
    assert_eq!(fr::greater(&vec![1_i64, 5], 2)?.as_slice::<bool>()?, [false, true]);
    assert_fails(fr::add(&[1], 0.5), InvalidDType, "got the float 0.5");
    Ok(())
}

#[test]
fn attributes_of_each_kind_arrive() -> Result {
    let x = counting(&[2, 3]);
    assert_eq!(fr::sum(&x, None)?.item::<f64>()?, 15.0);
    assert_eq!(fr::sum(&x, -1)?.as_slice::<f64>()?, [3.0, 12.0]);
    assert_eq!(op::sum(&x).axis([0, 1]).keepdims(true).run()?.shape(), [1, 1]);
    assert_eq!(fr::argmax(&x, 0)?.as_slice::<i64>()?, [1, 1, 1]);
    assert_eq!(fr::leaky_relu(&[-2.0], 0.25)?.item::<f64>()?, -0.5);
    assert_eq!(fr::astype(&[2.7], DType::Uint8)?.item::<u8>()?, 2);
    assert_eq!(fr::pad(&[1, 2], [[2, 1]], op::PadMode::Wrap)?.as_slice::<i32>()?, [1, 2, 1, 2, 1]);
    assert_eq!(op::copy(&x).order(op::Order::F).run()?.strides(), [1, 2]);
    let image = x.reshape(&[1, 1, 2, 3])?;
    assert_eq!(op::interpolate(&image).scale_factor([2.0, 3.0]).run()?.shape(), [1, 1, 4, 9]);
    let same = op::conv2d(&image, counting(&[2, 1, 3, 3])).padding(op::Padding::Same).run()?;
    assert_eq!(same.shape(), [1, 2, 2, 3]);
    Ok(())
}

#[test]
fn a_list_may_be_long_and_none_differs_from_the_default() -> Result {
    let rows: Vec<_> = (0..40).map(|_| counting(&[1, 2])).collect();
    assert_eq!(op::concatenate(&rows).run()?.shape(), [40, 2]);
    assert_eq!(fr::concatenate(&rows, None)?.as_slice::<f64>()?, [0.0, 1.0].repeat(40));
    assert_fails(fr::concatenate(&rows[..0], 0), InvalidArgument, "got 0 tensors");
    Ok(())
}

#[test]
fn several_results_come_as_an_array() -> Result {
    let [values, indices] = fr::topk(&[1.0, 5.0, 3.0], 2, -1)?;
    assert_eq!(
        (values.as_slice::<f64>()?, indices.as_slice::<i64>()?),
        (&[5.0, 3.0][..], &[1, 2][..])
    );
    let [_, mean, var] = fr::batch_norm(counting(&[2, 2]), None, None)?;
    assert_eq!((mean.to_vec::<f64>()?, var.to_vec::<f64>()?), (vec![1.0, 2.0], vec![1.0, 1.0]));
    Ok(())
}

#[test]
fn an_optional_input_may_stand_before_a_required_one() -> Result {
    let call = op::batch_norm_inference(counting(&[2, 1]), &[1.0], &[4.0]);
    assert_eq!(call.bias(&[10.0]).eps(0.0).run()?.as_slice::<f64>()?, [9.5, 10.0]);
    Ok(())
}

#[test]
fn an_optimizer_works_in_place() -> Result {
    let (mut param, mut velocity) = (vec![1.0, 2.0], [1.0, 1.0]);
    op::sgd_step(&mut param, &[2.0, 4.0]).velocity(&mut velocity).lr(0.5).momentum(0.5).run()?;
    assert_eq!((param, velocity), (vec![-0.25, -0.25], [2.5, 4.5]));
    Ok(())
}

#[test]
fn a_failure_has_the_librarys_message_and_leaves_the_output() {
    let (x, mut out) = (counting(&[2, 3]), [7.0; 2]);
    assert_fails(fr::matmul(&x, &x), InvalidArgument, "matmul: argument 'b': got shape [2, 3]");
    assert_fails(
        op::take(&x, &[0, 6]).run_into(&mut out),
        InvalidArgument,
        "take: argument 'indices'",
    );
    assert_fails(op::exp(&x).run_into(&mut out), InvalidArgument, "argument 'out'");
    assert_fails(op::exp(&[1_f32; 2]).run_into(&mut out), InvalidDType, "argument 'out'");
    assert_fails(fr::sum(&x, vec![0; 100]), InvalidArgument, "got 100 numbers");
    #[cfg(target_pointer_width = "64")]
    assert_fails(fr::roll(&x, usize::MAX, None), InvalidArgument, "roll: got an integer past");
    assert_fails(fr::exp(None), InvalidArgument, "exp: argument 'x'");
    assert_eq!(out, [7.0; 2]);
}

#[test]
fn a_plan_outlives_its_inputs_and_checks_new_ones() -> Result {
    let plan = op::matmul(matrix(), &[0.0; 3]).plan(&[0])?;
    assert_eq!(plan.call([&[1.0, 10.0, 100.0]]).run()?.as_slice::<f64>()?, [201.0, 300.0]);
    assert_fails(plan.call([&[1.0; 4]]).run(), InvalidArgument, "as planned");
    assert_fails(plan.call([&[1.0; 3]; 2]).run(), InvalidArgument, "got 2 inputs");
    assert_fails(op::exp(&[1.0]).plan(&[1]), InvalidArgument, "got position 1");
    Ok(())
}

#[test]
fn a_plan_updates_only_what_is_lent_mutably() -> Result {
    let (mut param, grad) = (counting(&[2]), Tensor::from_vec(vec![1.0, 1.0], &[2])?);
    let plan = op::sgd_step(&mut param, &grad).lr(2.0).plan(&[])?;
    assert_fails(plan.call([&param, &grad]).run(), InvalidArgument, "read-only");
    let lent = param.view_mut();
    assert_fails(
        plan.call([Input::from(&lent), Input::from(&grad)]).run(),
        InvalidArgument,
        "read-only",
    );
    plan.call([Input::from(&mut param), Input::from(&grad)]).run()?;
    assert_eq!(param.as_slice::<f64>()?, [-2.0, -1.0]);
    Ok(())
}

#[test]
fn ops_may_have_no_input() -> Result {
    let exact = (1i64 << 60) + 1;
    assert_eq!(fr::full(2, exact, None)?.as_slice::<i64>()?, [exact, exact]);
    assert_eq!(op::arange(1).stop(2).step(0.5).run()?.as_slice::<f64>()?, [1.0, 1.5]);
    assert_eq!(fr::sort(fr::permutation(4, 7)?, 0)?.as_slice::<i64>()?, [0, 1, 2, 3]);
    assert_eq!(fr::normal(7, [2, 3])?.as_slice::<f64>()?.len(), 6);
    Ok(())
}
