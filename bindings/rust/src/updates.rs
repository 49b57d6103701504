//! Arithmetic in place, which the borrow rules would not let a caller write as an op.

use crate::error::Result;
use crate::{Input, TensorBase, View, Writable, op};

impl<S: Writable> TensorBase<S> {
    /// Adds a tensor or a number in place. It broadcasts to this shape, or lies on this pattern.
    pub fn accumulate<'a>(&mut self, addend: impl Into<Input<'a>>) -> Result<()> {
        // SAFETY: only the library sees this second view, and it lets a result replace an input.
        let same = unsafe { View::with_descriptor(self.raw.clone()) };
        op::add(same, addend).run_into(self)
    }

    /// Multiplies by a tensor or a number in place; see [`accumulate`](Self::accumulate).
    pub fn scale<'a>(&mut self, factor: impl Into<Input<'a>>) -> Result<()> {
        // SAFETY: as in `accumulate`.
        let same = unsafe { View::with_descriptor(self.raw.clone()) };
        op::multiply(same, factor).run_into(self)
    }
}
