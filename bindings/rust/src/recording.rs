//! Handing a closure to the library, which calls it with recorded values.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice, thread};

use crate::call::adopt_all;
use crate::descriptor::Descriptor;
use crate::error::{Result, check};
use crate::{Context, Input, Tensor, Tensors, sys};

/// Inputs with their C form, which is null for one that is left out.
pub(crate) struct Operands<'a> {
    _inputs: Vec<Input<'a>>,
    pub pointers: Vec<*const sys::ferrule_tensor>,
}

impl<'a> Operands<'a> {
    pub fn new(inputs: impl IntoIterator<Item: Into<Input<'a>>>) -> Result<Self> {
        let inputs: Vec<Input<'a>> = inputs.into_iter().map(Into::into).collect();
        let pointers = inputs.iter().map(Input::as_ptr).collect::<Result<_>>()?;
        Ok(Self { _inputs: inputs, pointers })
    }
}

/// The tensors that `function` has the library describe.
///
/// # Safety
///
/// If it succeeds, it has passed its argument to one of the library's functions, whose inputs are
/// alive until this returns.
pub(crate) unsafe fn results_of(
    function: impl FnOnce(&mut sys::ferrule_results) -> Result<()>,
) -> Result<Vec<Tensor>> {
    let mut results = sys::ferrule_results::default();
    function(&mut results)?;
    // SAFETY: the list has that many descriptors, each of which is taken over once.
    unsafe {
        let each = (0..results.count).map(|i| Descriptor::take_over(*results.tensors.add(i)));
        let tensors = adopt_all(each, &Context::new());
        sys::ferrule_free(results.tensors.cast());
        tensors
    }
}

struct Body<'a> {
    function: &'a mut dyn FnMut(Vec<Tensor>) -> Result<Vec<Tensor>>,
    outcome: thread::Result<Result<()>>,
}

/// # Safety
///
/// `body` is a [`Body`], and the rest is as the library passes it.
unsafe extern "C" fn call_body(
    body: *mut c_void,
    arguments: *const sys::ferrule_tensor,
    count: usize,
) -> i32 {
    // SAFETY: the caller says so.
    let body = unsafe { &mut *body.cast::<Body<'_>>() };
    body.outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        // SAFETY: there are that many recorded values, which have no elements to own.
        let given = unsafe {
            let arguments = if count == 0 { &[] } else { slice::from_raw_parts(arguments, count) };
            adopt_all(
                arguments.iter().map(|raw| Box::new(Descriptor::copy_of(raw))),
                &Context::new(),
            )
        };
        let results = Operands::new((body.function)(given?)?)?;
        // SAFETY: it reads the results, and copies those that are not recorded.
        check(unsafe { sys::ferrule_return(results.pointers.as_ptr(), results.pointers.len(), 0) })
    }));
    matches!(body.outcome, Ok(Ok(()))).into()
}

/// Gives `library` the C form of a call of `function`, whose error or panic comes first.
pub(crate) fn pass_function<A: Tensors, R: Tensors>(
    function: impl FnOnce(A) -> Result<R>,
    arguments: &Operands<'_>,
    chosen: Option<&[u8]>,
    library: impl FnOnce(&sys::ferrule_function_call) -> sys::ferrule_status,
) -> Result<()> {
    let mut function = Some(function);
    let mut listed = |given| {
        let function = function.take().expect("a body is called once");
        function(A::from_list(given)?).map(R::into_list)
    };
    let mut body = Body { function: &mut listed, outcome: Ok(Ok(())) };
    let mut call = sys::ferrule_function_call::default();
    call.body = Some(call_body);
    call.data = ptr::from_mut(&mut body).cast();
    (call.arguments, call.argument_count) = (arguments.pointers.as_ptr(), arguments.pointers.len());
    call.chosen = chosen.map_or(ptr::null(), <[u8]>::as_ptr);
    let status = check(library(&call));
    body.outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)).and(status)
}
