#![doc = include_str!("../README.md")]

mod argument;
mod attribute;
mod call;
mod compiled;
mod context;
mod counted;
mod derivatives;
mod descriptor;
mod device;
mod dtype;
mod error;
mod files;
mod lists;
mod plan;
mod pullback;
mod recording;
mod sparse;
mod tensor;
mod updates;
mod views;
#[cfg(feature = "ndarray")]
mod with_ndarray;
#[cfg(feature = "sprs")]
mod with_sprs;

/// Every op as a [`Call`]: to set its options, and then to run, plan or differentiate it.
///
/// ```
/// # use ferrule::{DType, Tensor, op};
/// let x = Tensor::zeros(&[1, 3, 8, 8], DType::Float32)?;
/// let w = Tensor::zeros(&[4, 3, 3, 3], DType::Float32)?;
/// let y = op::conv2d(&x, &w).padding(1).stride(2).activation(op::Activation::Relu).run()?;
/// assert_eq!(y.shape(), [1, 4, 4, 4]);
/// # Ok::<(), ferrule::Error>(())
/// ```
#[rustfmt::skip]
#[path = "generated/builders.rs"]
pub mod op;
#[rustfmt::skip]
#[path = "generated/shortcuts.rs"]
mod shortcuts;

#[cfg(doctest)]
#[doc = include_str!("../tests/does_not_compile.md")]
struct DoesNotCompile;

pub use argument::{Input, Output};
pub use attribute::{Ints, Number, Scalar};
pub use call::{Call, Differentiable, Op};
pub use compiled::{Compiled, compile};
pub use context::{
    Context, Report, backends, doctor, instruction_sets, last_residuals, last_run, num_threads,
    trim_cache, version,
};
pub use counted::{ArcTensor, Counted};
pub use derivatives::{FunctionPullback, grad, jvp, value_and_grad, vjp};
pub use device::Device;
pub use dtype::{DType, Element};
pub use error::{Error, ErrorKind, Result};
pub use ferrule_sys as sys;
pub use files::{read, write};
pub use lists::{Inputs, Tensors};
pub use plan::{Plan, Planned};
pub use pullback::Pullback;
pub use shortcuts::*;
pub use tensor::{Exclusive, Owned, ReadOnly, Shared, Tensor, TensorBase, View, ViewMut, Writable};
