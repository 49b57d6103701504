#[cfg(feature = "ndarray")]
mod with_ndarray {
    use ferrule::ErrorKind::{InvalidArgument, InvalidDType};
    use ferrule::{self as fr, View, op};
    use ndarray::{Array, Array2, ArrayD, array, s};

    use crate::{Result, assert_fails, counting, matrix};

    #[test]
    fn arrays_of_any_strides_are_inputs() -> Result {
        let a = Array::range(0.0, 35.0, 1.0).into_shape_with_order((5, 7))?;
        let (left, right) = (a.slice(s![..;-2, 1..6]), a.slice(s![.., ..;-3]));
        assert_eq!(fr::matmul(left, right)?.as_array::<f64>()?, left.dot(&right).into_dyn());
        assert_eq!(fr::matmul(&a, a.t())?.as_array::<f64>()?, a.dot(&a.t()).into_dyn());
        assert_eq!(fr::sum(array![2].broadcast((3, 4)).unwrap(), None)?.item::<i64>()?, 24);
        assert_eq!(fr::exp(a.slice(s![..0, ..;-1]))?.as_array::<f64>()?.shape(), [0, 7]);
        Ok(())
    }

    #[test]
    fn there_and_back_is_the_same_memory() -> Result {
        let a = Array2::<f32>::zeros((4, 6));
        let part = a.slice(s![1..;-1, ..;2]);
        let view = View::try_from(part)?;
        let back = view.as_array::<f32>()?;
        assert_eq!((back.as_ptr(), back.strides()), (part.as_ptr(), part.strides()));
        Ok(())
    }

    #[test]
    fn interleaved_parts_are_input_and_output() -> Result {
        let mut a = array![1, 0, 2, 0];
        let (even, odd) = a.multi_slice_mut((s![..;2], s![1..;-2]));
        op::negative(&even).run_into(odd)?;
        assert_eq!(a, array![1, -2, 2, -1]);
        let mut x = counting(&[3]).flip(0)?;
        x.as_array_mut::<f64>()?[0] = 9.0;
        assert_eq!(x.flip(0)?.as_slice::<f64>()?, [0.0, 1.0, 9.0]);
        assert!(counting(&[2, 0]).as_array_mut::<f64>()?.is_empty());
        Ok(())
    }

    #[test]
    fn what_has_no_counterpart_is_an_error() {
        assert_fails(fr::exp(&ArrayD::<f32>::zeros(vec![1; 33])), InvalidArgument, "rank 33");
        assert_fails(matrix().as_array::<f64>(), InvalidDType, "got a sparse matrix");
        assert_fails(counting(&[1]).as_array::<f32>(), InvalidDType, "asked for float32");
    }
}

#[cfg(feature = "sprs")]
mod with_sprs {
    use ferrule::ErrorKind::{InvalidArgument, InvalidDType};
    use ferrule::{self as fr, Tensor};
    use sprs::{CsMat, CsMatI};

    use crate::{Result, assert_fails, counting, matrix};

    #[test]
    fn a_product_agrees_in_either_order() -> Result {
        let a = CsMat::new((2, 3), vec![0, 2, 3], vec![0, 2, 2], vec![1.0, 2.0, 3.0]);
        let ours = fr::matmul(Tensor::try_from(&a)?, Tensor::try_from(&a.transpose_view())?)?;
        assert_eq!(CsMat::<f64>::try_from(&ours)?, (&a * &a.transpose_view()).to_csr());
        let last_row = Tensor::try_from(&a.slice_outer(1..))?;
        assert_eq!(fr::to_dense(last_row)?.as_slice::<f64>()?, [0.0, 0.0, 3.0]);
        Ok(())
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn indices_are_as_wide_as_they_need() -> Result {
        let wide = CsMat::new((1, 1 << 40), vec![0, 1], vec![1 << 39], vec![1_f32]);
        let tensor = Tensor::try_from(&wide)?;
        assert_eq!(CsMat::try_from(&tensor)?, wide);
        assert_fails(CsMatI::<f32, u32>::try_from(&tensor), InvalidArgument, "fits u32");
        let few_entries = Tensor::csr(&[1_f32], &[0], &[0, 1], &[1, 1 << 20])?;
        assert_fails(CsMatI::<f32, u16>::try_from(&few_entries), InvalidArgument, "sprs");
        Ok(())
    }

    #[test]
    fn what_has_no_counterpart_is_an_error() -> Result {
        assert_fails(CsMat::<f64>::try_from(&counting(&[2, 2])), InvalidDType, "dense");
        let batch = counting(&[2, 3]).into_sparse(&matrix())?;
        assert_fails(CsMat::<f64>::try_from(&batch), InvalidArgument, "got a batch");
        Ok(())
    }
}

#[test]
#[cfg(feature = "half")]
fn halves_are_elements() -> crate::Result {
    use half::{bf16, f16};
    let sum = ferrule::add(&[f16::from_f32(1.5)], 0.25)?;
    assert_eq!(sum.item::<f16>()?, f16::from_f32(1.75));
    assert_eq!(
        ferrule::astype(sum, ferrule::DType::BFloat16)?.item::<bf16>()?,
        bf16::from_f32(1.75)
    );
    Ok(())
}
