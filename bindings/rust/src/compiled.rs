//! Functions that run as one program.

use std::marker::PhantomData;
use std::{fmt, ptr};

use crate::error::{Result, check, copy_text};
use crate::recording::{Operands, pass_function, results_of};
use crate::{Input, Tensors, sys};

/// A function that is recorded once for each set of dtypes, shapes, strides and patterns, and then
/// replayed. Threads may share it.
pub struct Compiled<A, F> {
    handle: Programs,
    function: F,
    arguments: PhantomData<fn(A)>,
}

struct Programs(*mut sys::ferrule_compiled);

// SAFETY: the library lets many threads run a compiled function at once, and any destroy it.
unsafe impl Send for Programs {}
// SAFETY: as for Send.
unsafe impl Sync for Programs {}

impl Drop for Programs {
    fn drop(&mut self) {
        // SAFETY: it is null or ours.
        unsafe { sys::ferrule_compiled_destroy(self.0) }
    }
}

/// Makes a function run as one program. The tensors that it captures are copied and packed when it
/// is recorded, so pass those that change, and numbers that change, as arguments.
pub fn compile<A: Tensors, R: Tensors, F: Fn(A) -> Result<R>>(
    function: F,
) -> Result<Compiled<A, F>> {
    let mut handle = Programs(ptr::null_mut());
    // SAFETY: it stores one pointer.
    check(unsafe { sys::ferrule_compiled_create(&mut handle.0) })?;
    Ok(Compiled { handle, function, arguments: PhantomData })
}

impl<A: Tensors, R: Tensors, F: Fn(A) -> Result<R>> Compiled<A, F> {
    /// Runs the function, which may change the arguments that are given as `&mut`.
    pub fn call<'a>(&self, arguments: impl IntoIterator<Item: Into<Input<'a>>>) -> Result<R> {
        let arguments = Operands::new(arguments)?;
        // SAFETY: the library writes only to arguments that are borrowed mutably, and these outlive the call.
        R::from_list(unsafe {
            results_of(|results| {
                pass_function(&self.function, &arguments, None, |call| {
                    sys::ferrule_compiled_run(self.handle.0, call, 0, results)
                })
            })
        }?)
    }

    /// The steps that a call with these arguments takes, who runs each, and the memory. For their
    /// times it runs them, on copies of the tensors that they change.
    pub fn program<'a>(
        &self,
        arguments: impl IntoIterator<Item: Into<Input<'a>>>,
        with_times: bool,
    ) -> Result<String> {
        let mut text = ptr::null();
        // SAFETY: as in `call`. The text is valid until this thread asks again.
        unsafe {
            pass_function(&self.function, &Operands::new(arguments)?, None, |call| {
                sys::ferrule_compiled_program(self.handle.0, call, 0, with_times.into(), &mut text)
            })?;
            Ok(copy_text(text))
        }
    }
}

impl<A, F> fmt::Debug for Compiled<A, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Compiled")
    }
}
