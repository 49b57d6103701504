//! The lists of tensors that a function takes and returns.

use crate::error::{Result, error};
use crate::{Input, Tensor};

/// What a function takes or returns: a [`Tensor`], an array or a `Vec` of them, or `()`.
pub trait Tensors: Sized {
    /// Its tensors, in order.
    fn into_list(self) -> Vec<Tensor>;
    /// The reverse, which fails for another count.
    fn from_list(list: Vec<Tensor>) -> Result<Self>;
}

impl Tensors for Vec<Tensor> {
    fn into_list(self) -> Vec<Tensor> {
        self
    }

    fn from_list(list: Vec<Tensor>) -> Result<Self> {
        Ok(list)
    }
}

impl<const N: usize> Tensors for [Tensor; N] {
    fn into_list(self) -> Vec<Tensor> {
        self.into()
    }

    fn from_list(list: Vec<Tensor>) -> Result<Self> {
        let count = list.len();
        list.try_into()
            .map_err(|_| error!(InvalidArgument, "got {count} tensors, but the function takes {N}"))
    }
}

impl Tensors for Tensor {
    fn into_list(self) -> Vec<Tensor> {
        vec![self]
    }

    fn from_list(list: Vec<Tensor>) -> Result<Self> {
        <[Tensor; 1]>::from_list(list).map(|[tensor]| tensor)
    }
}

impl Tensors for () {
    fn into_list(self) -> Vec<Tensor> {
        Vec::new()
    }

    fn from_list(list: Vec<Tensor>) -> Result<Self> {
        <[Tensor; 0]>::from_list(list).map(drop)
    }
}

/// The arguments of a function: an array or a `Vec` of anything that is an [`Input`].
pub trait Inputs<'a>: IntoIterator<Item: Into<Input<'a>>> {
    /// As many tensors: what the function is given, and their gradients.
    type Tensors: Tensors;
}

impl<'a, I: Into<Input<'a>>, const N: usize> Inputs<'a> for [I; N] {
    type Tensors = [Tensor; N];
}

impl<'a, I: Into<Input<'a>>> Inputs<'a> for Vec<I> {
    type Tensors = Vec<Tensor>;
}
