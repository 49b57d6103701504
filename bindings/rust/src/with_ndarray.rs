//! Views of `ndarray`'s arrays and the reverse. No element is copied.

use std::ptr;

use ndarray::{
    ArrayBase, ArrayRef, ArrayView, ArrayViewD, ArrayViewMut, ArrayViewMutD, Axis, Data, DataMut,
    Dimension, IxDyn, RawArrayViewMut, ShapeBuilder,
};

use crate::descriptor::Descriptor;
use crate::error::{Error, Result};
use crate::tensor::strided;
use crate::{Element, Input, Output, TensorBase, View, ViewMut, Writable};

/// The buffer runs from the lowest element to the highest. What lies between them may be another's,
/// so no slice is made of it; the library touches the elements alone.
fn describe<T: Element>(
    first: *const T,
    shape: &[usize],
    strides: &[isize],
) -> Result<Box<Descriptor>> {
    let (mut below, mut above) = (0, 0);
    if !shape.contains(&0) {
        for (&extent, &stride) in shape.iter().zip(strides) {
            *(if stride < 0 { &mut below } else { &mut above }) +=
                (extent - 1) * stride.unsigned_abs();
        }
    }
    let buffer = ptr::slice_from_raw_parts(first.wrapping_sub(below), below + above + 1);
    strided(buffer, shape, strides, below)
}

/// It fails only past the highest rank or size.
impl<'a, T: Element, D: Dimension> TryFrom<ArrayView<'a, T, D>> for View<'a> {
    type Error = Error;

    fn try_from(array: ArrayView<'a, T, D>) -> Result<Self> {
        let raw = describe(array.as_ptr(), array.shape(), array.strides())?;
        // SAFETY: these are the array's elements, which it borrows for 'a.
        Ok(unsafe { Self::with_descriptor(raw) })
    }
}

/// It fails only past the highest rank or size.
impl<'a, T: Element, D: Dimension> TryFrom<ArrayViewMut<'a, T, D>> for ViewMut<'a> {
    type Error = Error;

    fn try_from(mut array: ArrayViewMut<'a, T, D>) -> Result<Self> {
        let raw = describe(array.as_mut_ptr(), array.shape(), array.strides())?;
        // SAFETY: these are the array's elements, which it borrows mutably for 'a.
        unsafe { Self::with_descriptor(raw) }
    }
}

impl<'a, T: Element, D: Dimension> From<ArrayView<'a, T, D>> for Input<'a> {
    fn from(array: ArrayView<'a, T, D>) -> Self {
        Self::of(array.try_into())
    }
}

impl<'a, T: Element, D: Dimension> From<&'a ArrayRef<T, D>> for Input<'a> {
    fn from(array: &'a ArrayRef<T, D>) -> Self {
        array.view().into()
    }
}

impl<'a, T: Element, S: Data<Elem = T>, D: Dimension> From<&'a ArrayBase<S, D>> for Input<'a> {
    fn from(array: &'a ArrayBase<S, D>) -> Self {
        array.view().into()
    }
}

impl<'a, T: Element, D: Dimension> From<ArrayViewMut<'a, T, D>> for Output<'a> {
    fn from(array: ArrayViewMut<'a, T, D>) -> Self {
        Self::of(array.try_into())
    }
}

impl<'a, T: Element, D: Dimension> From<&'a mut ArrayRef<T, D>> for Output<'a> {
    fn from(array: &'a mut ArrayRef<T, D>) -> Self {
        array.view_mut().into()
    }
}

impl<'a, T: Element, S: DataMut<Elem = T>, D: Dimension> From<&'a mut ArrayBase<S, D>>
    for Output<'a>
{
    fn from(array: &'a mut ArrayBase<S, D>) -> Self {
        array.view_mut().into()
    }
}

/// `ndarray` makes a view from its lowest element and strides that are not negative.
struct Upright<T> {
    lowest: *mut T,
    shape: ndarray::StrideShape<IxDyn>,
    reversed: Vec<Axis>,
}

impl<S> TensorBase<S> {
    fn upright<T: Element>(&self, function: &str) -> Result<Upright<T>> {
        self.require_dense(function)?;
        let (mut lowest, shape) = (self.first::<T>(function)?, self.shape());
        if self.is_empty() {
            return Ok(Upright { lowest, shape: shape.into(), reversed: Vec::new() });
        }
        let (mut strides, mut reversed) = (Vec::new(), Vec::new());
        for (axis, stride) in self.strides().into_iter().enumerate() {
            strides.push(stride.unsigned_abs());
            if stride < 0 {
                lowest = lowest.wrapping_offset((shape[axis] as isize - 1) * stride);
                reversed.push(Axis(axis));
            }
        }
        Ok(Upright { lowest, shape: shape.strides(strides), reversed })
    }

    /// A dense tensor on the CPU as an array of `ndarray`, without a copy.
    pub fn as_array<T: Element>(&self) -> Result<ArrayViewD<'_, T>> {
        let Upright { lowest, shape, reversed } = self.upright("as_array")?;
        // SAFETY: the elements lie in one buffer, fewer than isize::MAX, and `self` is borrowed.
        let mut array = unsafe { ArrayView::from_shape_ptr(shape, lowest) };
        reversed.into_iter().for_each(|axis| array.invert_axis(axis));
        Ok(array)
    }
}

impl<S: Writable> TensorBase<S> {
    /// As [`as_array`](Self::as_array).
    pub fn as_array_mut<T: Element>(&mut self) -> Result<ArrayViewMutD<'_, T>> {
        let Upright { lowest, shape, reversed } = self.upright("as_array_mut")?;
        // SAFETY: as in as_array; also, the elements are distinct and only `self` has them.
        let mut array =
            unsafe { RawArrayViewMut::from_shape_ptr(shape, lowest).deref_into_view_mut() };
        reversed.into_iter().for_each(|axis| array.invert_axis(axis));
        Ok(array)
    }
}
