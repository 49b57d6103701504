//! Derivatives of whole functions.

use std::marker::PhantomData;
use std::{fmt, ptr};

use crate::error::{Result, check, fail};
use crate::recording::{Operands, pass_function, results_of};
use crate::{Input, Inputs, Tensor, Tensors, sys};

/// The value of a function that returns one scalar, and its gradient for each argument.
///
/// The function is given recorded values, which have a dtype and a shape but no elements. What it
/// captures is constant. It may call these functions too, for derivatives of any order.
pub fn value_and_grad<'a, A: Inputs<'a>>(
    function: impl FnOnce(A::Tensors) -> Result<Tensor>,
    arguments: A,
) -> Result<(Tensor, A::Tensors)> {
    let mut found = differentiate(function, arguments, true)?;
    Ok((found.remove(0), Tensors::from_list(found)?))
}

/// The gradients alone; see [`value_and_grad`].
pub fn grad<'a, A: Inputs<'a>>(
    function: impl FnOnce(A::Tensors) -> Result<Tensor>,
    arguments: A,
) -> Result<A::Tensors> {
    Tensors::from_list(differentiate(function, arguments, false)?)
}

fn differentiate<'a, A: Inputs<'a>>(
    function: impl FnOnce(A::Tensors) -> Result<Tensor>,
    arguments: A,
    with_value: bool,
) -> Result<Vec<Tensor>> {
    let arguments = Operands::new(arguments)?;
    // SAFETY: the library writes only to arguments that are borrowed mutably, and these outlive the call.
    unsafe {
        results_of(|results| {
            pass_function(function, &arguments, None, |call| {
                sys::ferrule_function_grad(call, with_value.into(), results)
            })
        })
    }
}

/// A function's results, and their derivatives along the tangents. There is one for each argument:
/// `None` for one that stays fixed.
pub fn jvp<'a, 'b, A: Inputs<'a>, R: Tensors>(
    function: impl FnOnce(A::Tensors) -> Result<R>,
    arguments: A,
    tangents: impl IntoIterator<Item: Into<Input<'b>>>,
) -> Result<(R, R)> {
    let (arguments, mut tangents) = (Operands::new(arguments)?, Operands::new(tangents)?);
    let chosen: Vec<u8> =
        tangents.pointers.iter().map(|tangent| (!tangent.is_null()).into()).collect();
    if chosen.len() != arguments.pointers.len() {
        let (given, count) = (chosen.len(), arguments.pointers.len());
        return fail!(
            InvalidArgument,
            "jvp: argument 'tangents': got {given}, expected one for each of the {count} arguments"
        );
    }
    tangents.pointers.retain(|tangent| !tangent.is_null());
    let (along, count) = (tangents.pointers.as_ptr(), tangents.pointers.len());
    // SAFETY: as in `differentiate`; the tangents are only read.
    let mut both = unsafe {
        results_of(|results| {
            pass_function(function, &arguments, Some(&chosen), |call| {
                sys::ferrule_function_jvp(call, along, count, results)
            })
        })
    }?;
    let tangents = both.split_off(both.len() / 2);
    Ok((R::from_list(both)?, R::from_list(tangents)?))
}

/// A function's results, and its pullback.
pub fn vjp<'a, A: Inputs<'a>, R: Tensors>(
    function: impl FnOnce(A::Tensors) -> Result<R>,
    arguments: A,
) -> Result<(R, FunctionPullback<A::Tensors>)> {
    let arguments = Operands::new(arguments)?;
    let mut pullback = FunctionPullback { handle: ptr::null_mut(), gradients: PhantomData };
    // SAFETY: as in `differentiate`.
    let results = unsafe {
        results_of(|results| {
            pass_function(function, &arguments, None, |call| {
                sys::ferrule_function_vjp(call, results, &mut pullback.handle)
            })
        })
    }?;
    Ok((R::from_list(results)?, pullback))
}

/// Maps cotangents of a function's results to the gradients of its arguments, as often as asked. It
/// has its own copy of what it reads, so it borrows nothing.
pub struct FunctionPullback<G> {
    handle: *mut sys::ferrule_pullback,
    gradients: PhantomData<fn() -> G>,
}

// SAFETY: the library lets any thread run a pullback or destroy it.
unsafe impl<G> Send for FunctionPullback<G> {}
// SAFETY: as for Send.
unsafe impl<G> Sync for FunctionPullback<G> {}

impl<G: Tensors> FunctionPullback<G> {
    /// The gradient of each argument, from a cotangent for each result: `None` for zero.
    pub fn gradients<'a>(&self, cotangents: impl IntoIterator<Item: Into<Input<'a>>>) -> Result<G> {
        let cotangents = Operands::new(cotangents)?;
        let (given, count) = (cotangents.pointers.as_ptr(), cotangents.pointers.len());
        // SAFETY: the cotangents are only read, and outlive the call.
        G::from_list(unsafe {
            results_of(|results| {
                check(sys::ferrule_pullback_run(self.handle, ptr::null(), given, count, results))
            })
        }?)
    }
}

impl<G> Drop for FunctionPullback<G> {
    fn drop(&mut self) {
        // SAFETY: it is null or ours.
        unsafe { sys::ferrule_pullback_destroy(self.handle) }
    }
}

impl<G> fmt::Debug for FunctionPullback<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FunctionPullback")
    }
}
