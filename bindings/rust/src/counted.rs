//! Tensors that share their elements.

use std::sync::Arc;

use crate::error::Result;
use crate::tensor::Sealed;
use crate::{Owned, ReadOnly, Tensor, TensorBase, ViewMut};

/// A tensor that owns its elements together with its clones, like `Arc<[T]>`. Each clone can be
/// reshaped or sliced by itself, and an op or a pullback that is given one borrows nothing.
pub type ArcTensor = TensorBase<Counted>;

/// The storage of an [`ArcTensor`].
#[derive(Clone, Debug)]
pub struct Counted(pub(crate) Arc<Owned>);

impl Sealed for Counted {}
impl ReadOnly for Counted {}

impl Tensor {
    /// The same elements, to be shared.
    pub fn into_shared(self) -> ArcTensor {
        TensorBase { raw: self.raw, storage: Counted(Arc::new(self.storage)) }
    }
}

impl ArcTensor {
    /// The same elements if nothing else shares them, and otherwise a copy.
    pub fn into_tensor(mut self) -> Result<Tensor> {
        if self.raw.has_distinct_elements() {
            match Arc::try_unwrap(self.storage.0) {
                Ok(storage) => return Ok(TensorBase { raw: self.raw, storage }),
                Err(owner) => self.storage = Counted(owner),
            }
        }
        self.to_tensor()
    }

    /// Borrows the elements to change them, after copying them if anything else shares them.
    pub fn make_mut(&mut self) -> Result<ViewMut<'_>> {
        if Arc::get_mut(&mut self.storage.0).is_none() || !self.raw.has_distinct_elements() {
            *self = self.to_tensor()?.into_shared();
        }
        // SAFETY: only `self` has the elements, which is borrowed mutably.
        unsafe { ViewMut::with_descriptor(self.raw.clone()) }
    }
}

/// Shares the elements.
impl Clone for ArcTensor {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), storage: self.storage.clone() }
    }
}
