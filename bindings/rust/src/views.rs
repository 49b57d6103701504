//! Other arrangements of a dense tensor's elements. Each picks among those that it is given, so the
//! result has the same storage.

use std::ops::{Bound, RangeBounds};

use crate::error::{Result, fail};
use crate::{ReadOnly, TensorBase};

/// These never copy. They take the tensor, even if they fail; to keep it, start from [`view`](Self::view) or
/// [`view_mut`](Self::view_mut).
impl<S> TensorBase<S> {
    pub(crate) fn require_dense(&self, function: &str) -> Result<()> {
        if self.is_sparse() {
            return fail!(InvalidDType, "{function}: got a sparse matrix, expected a dense tensor");
        }
        Ok(())
    }

    fn require_axis(&self, function: &str, axis: usize) -> Result<()> {
        self.require_dense(function)?;
        let rank = self.raw.rank as usize;
        if axis >= rank {
            return fail!(
                InvalidArgument,
                "{function}: got axis {axis} of a tensor of rank {rank}"
            );
        }
        Ok(())
    }

    /// The elements in row-major order, with another shape. It is an error if no strides give that.
    pub fn reshape(mut self, shape: &[usize]) -> Result<Self> {
        self.require_dense("reshape")?;
        let old = self.raw.clone();
        self.raw.set_shape("reshape", shape)?;
        if self.raw.len() != old.len() {
            let old = old.extents();
            return fail!(
                InvalidArgument,
                "reshape: cannot give shape {shape:?} to a tensor of {old:?}"
            );
        }
        if old.is_row_major() {
            return Ok(self);
        }
        // From the last axis, each new one is cut from a run of evenly spaced elements, which takes
        // in old axes for as long as they continue it.
        let mut sources = old.extents().iter().zip(old.steps()).rev().filter(|axis| *axis.0 != 1);
        let (mut run, mut stride) = (1, 1_i64);
        for (axis, &extent) in shape.iter().enumerate().rev() {
            let extent = extent as i64;
            while run % extent != 0 {
                match sources.next() {
                    Some((&length, &step)) if run == 1 => (run, stride) = (length, step),
                    Some((&length, &step)) if step == stride * run => run *= length,
                    _ => {
                        let old = old.steps();
                        return fail!(
                            InvalidArgument,
                            "reshape: shape {shape:?} is no view of strides {old:?}; see op::copy with Order::C"
                        );
                    }
                }
            }
            self.raw.strides[axis] = if extent == 1 { 0 } else { stride };
            stride *= extent;
            run /= extent;
        }
        Ok(self)
    }

    /// A range of an axis, which must lie inside it.
    pub fn slice(mut self, axis: usize, range: impl RangeBounds<usize>) -> Result<Self> {
        self.require_axis("slice", axis)?;
        let extent = self.raw.shape[axis] as usize;
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => extent,
        };
        if start > end || end > extent {
            return fail!(
                InvalidArgument,
                "slice: got {start}..{end} of axis {axis}, expected a range inside 0..{extent}"
            );
        }
        self.raw.shape[axis] = (end - start) as i64;
        if !self.is_empty() {
            self.raw.offset += start as i64 * self.raw.strides[axis];
        }
        Ok(self)
    }

    /// Every `step`th element of an axis, from the first.
    pub fn step_by(mut self, axis: usize, step: usize) -> Result<Self> {
        self.require_axis("step_by", axis)?;
        if step == 0 {
            return fail!(InvalidArgument, "step_by: got step 0, expected 1 or more");
        }
        let extent = (self.raw.shape[axis] as usize).div_ceil(step);
        self.raw.shape[axis] = extent as i64;
        if extent > 1 {
            self.raw.strides[axis] *= step as i64;
        }
        Ok(self)
    }

    /// An axis in reverse.
    pub fn flip(mut self, axis: usize) -> Result<Self> {
        self.require_axis("flip", axis)?;
        if !self.is_empty() {
            self.raw.offset += (self.raw.shape[axis] - 1) * self.raw.strides[axis];
            self.raw.strides[axis] *= -1;
        }
        Ok(self)
    }

    /// Axis i of the result is axis `axes[i]`; `&[1, 0]` transposes a matrix.
    pub fn permute(mut self, axes: &[usize]) -> Result<Self> {
        self.require_dense("permute")?;
        let old = self.raw.clone();
        let rank = old.rank as usize;
        if axes.len() != rank || !(0..rank).all(|axis| axes.contains(&axis)) {
            let shape = old.extents();
            return fail!(
                InvalidArgument,
                "permute: got axes {axes:?}, expected each axis of {shape:?} once"
            );
        }
        for (axis, &source) in axes.iter().enumerate() {
            self.raw.shape[axis] = old.shape[source];
            self.raw.strides[axis] = old.strides[source];
        }
        Ok(self)
    }
}

impl<S: ReadOnly> TensorBase<S> {
    /// The elements repeated to a shape, by NumPy's rules.
    pub fn broadcast_to(mut self, shape: &[usize]) -> Result<Self> {
        self.require_dense("broadcast_to")?;
        let old = self.raw.clone();
        self.raw.set_shape("broadcast_to", shape)?;
        let mut sources = old.extents().iter().zip(old.steps()).rev();
        let mut fits = shape.len() >= sources.len();
        for axis in (0..shape.len()).rev() {
            let source = sources.next().filter(|axis| *axis.0 != 1);
            fits &= source.is_none_or(|(&extent, _)| extent == self.raw.shape[axis]);
            self.raw.strides[axis] = source.map_or(0, |(_, &stride)| stride);
        }
        if !fits {
            let old = old.extents();
            return fail!(InvalidArgument, "broadcast_to: cannot broadcast {old:?} to {shape:?}");
        }
        Ok(self)
    }
}
