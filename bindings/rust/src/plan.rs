//! The work on a call that depends only on shapes and patterns, done once.

use std::fmt;
use std::marker::PhantomData;
use std::ptr;
use std::sync::Arc;

use crate::call::{Call, Differentiable, Listed, Op, Row};
use crate::error::{Result, fail};
use crate::{Context, Input, sys};

#[derive(Debug)]
pub(crate) struct Handle {
    plan: *mut sys::ferrule_plan,
    /// A bit for each input.
    constants: u32,
    pub saves_result: bool,
}

// SAFETY: a plan is immutable, and the library lets any thread run it or destroy it.
unsafe impl Send for Handle {}
// SAFETY: as for Send.
unsafe impl Sync for Handle {}

impl Handle {
    pub fn as_ptr(&self) -> *const sys::ferrule_plan {
        self.plan
    }

    pub fn is_constant(&self, input: usize) -> bool {
        input < 32 && self.constants >> input & 1 != 0
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: every call that uses the plan holds the handle.
        unsafe { sys::ferrule_plan_destroy(self.plan) }
    }
}

/// A call that is prepared to run again on new values of the same shapes, dtypes and patterns. It
/// borrows nothing, and threads may share it.
///
/// ```
/// # use ferrule::{Tensor, op};
/// let a = Tensor::csr(&[2.0_f32, 3.0], &[1, 0], &[0, 1, 2], &[2, 2])?;
/// let times_a = op::matmul(&a, &[0.0_f32; 2]).plan(&[0])?;
/// assert_eq!(times_a.call([&[1.0_f32, 10.0]]).run()?.as_slice::<f32>()?, [20.0, 3.0]);
/// # Ok::<(), ferrule::Error>(())
/// ```
pub struct Plan<O> {
    handle: Arc<Handle>,
    context: Option<Arc<Context>>,
    op: PhantomData<fn() -> O>,
}

/// Stands for a planned op in the type of a [`Call`]. Its options are those of the plan.
#[derive(Debug)]
pub struct Planned<O>(PhantomData<O>);

impl<O: Op> Listed for Planned<O> {
    const ROW: Row = O::ROW;
}

impl<O: Op> Op for Planned<O> {
    type Output = O::Output;
}

impl<O: Differentiable> Differentiable for Planned<O> {}

impl<O: Op> Call<'_, O> {
    /// Plans the call. The inputs at the positions in `constant` are bound: the plan keeps a copy of
    /// each, packed, transformed or factorised.
    pub fn plan(self, constant: &[usize]) -> Result<Plan<O>> {
        let call = self.arguments;
        let positions = call.inputs.len().min(32);
        if let Some(position) = constant.iter().find(|&&position| position >= positions) {
            return fail!(
                InvalidArgument,
                "plan: argument 'constant': got position {position}, expected one in [0, {positions})"
            );
        }
        let constants = constant.iter().fold(0, |bits, position| bits | 1 << position);
        let mut plan = ptr::null_mut();
        // SAFETY: planning only reads the call, and keeps none of its pointers.
        call.pass_to(&[], |call| unsafe { sys::ferrule_plan_create(call, constants, &mut plan) })?;
        let handle = Arc::new(Handle { plan, constants, saves_result: call.saves_result() });
        Ok(Plan { handle, context: call.context, op: PhantomData })
    }
}

impl<O: Op> Plan<O> {
    /// The planned op on the inputs that are not constant, in their order. Optional ones at the end
    /// may be left off.
    pub fn call<'a>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    ) -> Call<'a, Planned<O>> {
        let mut call = Call::new().set_inputs(inputs);
        call.arguments.context = self.context.clone();
        call.arguments.plan = Some(Arc::clone(&self.handle));
        call
    }
}

impl<O> Clone for Plan<O> {
    fn clone(&self) -> Self {
        Self { handle: Arc::clone(&self.handle), context: self.context.clone(), op: PhantomData }
    }
}

impl<O: Op> fmt::Debug for Plan<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plan({})", O::ROW.name)
    }
}
