//! Vector-Jacobian products.

use std::ptr;

use crate::call::{Arguments, Call, Differentiable, Results, adopt_all, into_array};
use crate::descriptor::Descriptor;
use crate::error::{Result, fail};
use crate::{Input, Output, Tensor, sys};

/// Maps a cotangent of a call's first result to the gradients of its inputs, as often as asked.
///
/// It borrows what the call borrowed. Of the inputs that the call owned, it keeps those that the
/// gradient reads. An input is named by its position among the op's inputs, or among those that
/// were given to a plan. The gradient of a sparse input is sparse, on that input's pattern.
#[derive(Debug)]
pub struct Pullback<'a> {
    call: Arguments<'a>,
    result: Input<'a>,
}

impl<'a, O: Differentiable> Call<'a, O> {
    /// Runs the op, and returns its results with the pullback of the first.
    pub fn vjp(self) -> Result<(O::Output, Pullback<'a>)> {
        let results: O::Output = Results::compute(&self.arguments)?;
        let pullback = Pullback::new(self.arguments, &results.as_slice()[0])?;
        Ok((results, pullback))
    }
}

impl<'a> Pullback<'a> {
    fn new(mut call: Arguments<'a>, result: &Tensor) -> Result<Self> {
        let result = if call.saves_result() {
            call.context().transfer(result, result.device())?.into()
        } else {
            Input::without_elements(result)
        };
        let plan = call.plan.as_deref();
        let positions = (0..).filter(|&i| !plan.is_some_and(|plan| plan.is_constant(i)));
        for (input, position) in call.inputs.iter_mut().zip(positions) {
            if call.row.saved_inputs >> position.min(31) & 1 == 0 {
                input.forget_elements();
            }
        }
        Ok(Self { call, result })
    }

    /// The gradients of the inputs at the positions in `wrt`. No other is computed.
    pub fn gradients<'b, const N: usize>(
        &self,
        cotangent: impl Into<Input<'b>>,
        wrt: [usize; N],
    ) -> Result<[Tensor; N]> {
        self.gradient_list(cotangent, &wrt).map(into_array)
    }

    /// As [`gradients`](Self::gradients), for positions that are known only at run time.
    pub fn gradient_list<'b>(
        &self,
        cotangent: impl Into<Input<'b>>,
        wrt: &[usize],
    ) -> Result<Vec<Tensor>> {
        let cotangent = cotangent.into();
        let mut outputs: Vec<_> = wrt.iter().map(|&i| (i, Descriptor::blank())).collect();
        // SAFETY: the outputs are blank, and are taken over once while the inputs live.
        unsafe {
            self.differentiate(&cotangent, &mut outputs)?;
            adopt_all(outputs.into_iter().map(|(_, raw)| raw), self.call.context())
        }
    }

    /// Writes the gradient of the input at each position into the output beside it.
    pub fn gradients_into<'b, 'c>(
        &self,
        cotangent: impl Into<Input<'b>>,
        outputs: impl IntoIterator<Item = (usize, impl Into<Output<'c>>)>,
    ) -> Result<()> {
        let outputs = outputs.into_iter().map(|(position, out)| Ok((position, out.into().0?)));
        let mut outputs = outputs.collect::<Result<Vec<_>>>()?;
        // SAFETY: they are Outputs'.
        unsafe { self.differentiate(&cotangent.into(), &mut outputs) }
    }

    /// # Safety
    ///
    /// Each output is blank or an [`Output`]'s.
    unsafe fn differentiate(
        &self,
        cotangent: &Input<'_>,
        outputs: &mut [(usize, Box<Descriptor>)],
    ) -> Result<()> {
        let inputs = &self.call.inputs;
        let mut gradients = vec![ptr::null_mut::<sys::ferrule_tensor>(); inputs.len()];
        for (position, raw) in outputs {
            if inputs.get(*position).is_none_or(Input::is_number) || !gradients[*position].is_null()
            {
                return fail!(
                    InvalidArgument,
                    "{}: argument 'wrt': got {position}, expected the position of a tensor among {} inputs, once",
                    self.call.row.name,
                    inputs.len()
                );
            }
            gradients[*position] = raw.as_mut_ptr();
        }
        let cotangent = cotangent.as_ptr()?;
        // SAFETY: there is an element for each input. The library writes only to the gradients; it
        // reads the result, and the elements of those inputs alone that were kept.
        self.call.pass_to(&[self.result.as_ptr()?.cast_mut()], |call| unsafe {
            sys::ferrule_vjp(call, cotangent, gradients.as_ptr())
        })
    }
}
