//! An op with its arguments, and running it.

use std::array;
use std::marker::PhantomData;
use std::ptr;
use std::sync::Arc;

use crate::attribute::Attribute;
use crate::descriptor::Descriptor;
use crate::error::{Result, check, fail};
use crate::plan::Handle;
use crate::{Context, Input, Output, Tensor, View, sys};

/// What the crate needs of an op's row in the table. The masks have a bit for each argument.
#[derive(Debug)]
pub struct Row {
    pub id: u32,
    pub name: &'static str,
    pub input_count: usize,
    /// Whether the result shares an input's elements.
    pub is_view: bool,
    /// Those whose elements the gradient reads.
    pub saved_inputs: u32,
    /// Those that, if given, have the gradient read the result.
    pub saving_attributes: u32,
}

pub trait Listed {
    const ROW: Row;
}

/// One of the types in [`op`](crate::op) that stand for an op, or its [`Planned`](crate::Planned) form.
pub trait Op: Listed {
    /// What it returns: a [`Tensor`], an array of them, or `()` if it works in place.
    type Output: Results;
}

/// An [`Op`] that has a gradient.
pub trait Differentiable: Op {}

pub trait Results: Sized {
    fn compute(call: &Arguments<'_>) -> Result<Self>;
    fn as_slice(&self) -> &[Tensor];
}

impl Results for () {
    fn compute(call: &Arguments<'_>) -> Result<Self> {
        <[Tensor; 0]>::compute(call).map(drop)
    }

    fn as_slice(&self) -> &[Tensor] {
        &[]
    }
}

impl Results for Tensor {
    fn compute(call: &Arguments<'_>) -> Result<Self> {
        let mut result = Descriptor::blank();
        // SAFETY: the output is blank, and is taken over once while `call` keeps the inputs.
        let tensor = unsafe {
            call.run(&[result.as_mut_ptr()])?;
            Tensor::adopt(result, call.context())
        };
        if call.row.is_view { tensor?.unshared() } else { tensor }
    }

    fn as_slice(&self) -> &[Tensor] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> Results for [Tensor; N] {
    fn compute(call: &Arguments<'_>) -> Result<Self> {
        let mut results = array::from_fn::<_, N, _>(|_| Descriptor::blank());
        // SAFETY: the outputs are blank, and are taken over once while `call` keeps the inputs.
        unsafe {
            call.run(&results.each_mut().map(|result| result.as_mut_ptr()))?;
            adopt_all(results, call.context()).map(into_array)
        }
    }

    fn as_slice(&self) -> &[Tensor] {
        self
    }
}

/// # Safety
///
/// As for [`Tensor::adopt`].
pub(crate) unsafe fn adopt_all(
    results: impl IntoIterator<Item = Box<Descriptor>>,
    context: &Context,
) -> Result<Vec<Tensor>> {
    // SAFETY: the caller says so.
    let adopt = |raw| unsafe { Tensor::adopt(raw, context) };
    let all: Vec<_> = results.into_iter().map(adopt).collect(); // So that an error leaks none.
    all.into_iter().collect()
}

pub(crate) fn into_array<const N: usize>(tensors: Vec<Tensor>) -> [Tensor; N] {
    tensors.try_into().expect("there is a result for each output")
}

/// A call without its type.
#[derive(Debug)]
pub struct Arguments<'a> {
    pub(crate) row: &'static Row,
    pub(crate) inputs: Vec<Input<'a>>,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) context: Option<Arc<Context>>,
    pub(crate) plan: Option<Arc<Handle>>,
}

/// That many elements, on the stack if they fit: an allocation is a tenth of a tiny op.
#[inline]
fn room<'a, T: Copy>(few: &'a mut [T], many: &'a mut Vec<T>, count: usize) -> &'a mut [T] {
    if count <= few.len() {
        return &mut few[..count];
    }
    many.resize(count, few[0]);
    many
}

impl Arguments<'_> {
    #[inline]
    pub(crate) fn context(&self) -> &Context {
        static DEFAULT: Context = Context::new();
        self.context.as_deref().unwrap_or(&DEFAULT)
    }

    /// Gives `function` the C form of the call, which is valid until it returns.
    pub(crate) fn pass_to(
        &self,
        outputs: &[*mut sys::ferrule_tensor],
        function: impl FnOnce(&sys::ferrule_call) -> sys::ferrule_status,
    ) -> Result<()> {
        let (mut few, mut many) = ([ptr::null(); 8], Vec::new());
        let inputs = room(&mut few, &mut many, self.inputs.len());
        for (pointer, input) in inputs.iter_mut().zip(&self.inputs) {
            *pointer = input.as_ptr()?;
        }
        let (mut few, mut many) = ([Attribute::Default.describe(); 4], Vec::new());
        let attributes = room(&mut few, &mut many, self.attributes.len());
        for (described, attribute) in attributes.iter_mut().zip(&self.attributes) {
            if matches!(attribute, Attribute::TooLarge) {
                return fail!(InvalidArgument, "{}: got an integer past i64::MAX", self.row.name);
            }
            *described = attribute.describe();
        }
        let context = self.context.as_deref().map(Context::describe);
        let mut call = sys::ferrule_call::default();
        call.op = self.row.id;
        call.context = context.as_ref().map_or(ptr::null(), ptr::from_ref);
        call.plan = self.plan.as_ref().map_or(ptr::null(), |plan| plan.as_ptr());
        (call.inputs, call.input_count) = (inputs.as_ptr(), inputs.len());
        (call.attributes, call.attribute_count) = (attributes.as_ptr(), attributes.len());
        (call.outputs, call.output_count) = (outputs.as_ptr(), outputs.len());
        check(function(&call))
    }

    /// # Safety
    ///
    /// Each output is blank or an [`Output`]'s. The caller owns the call, whose inputs may be written.
    unsafe fn run(&self, outputs: &[*mut sys::ferrule_tensor]) -> Result<()> {
        // SAFETY: the library checks the call, and writes only to descriptors that are blank and to
        // elements that are not read-only, which are borrowed mutably.
        self.pass_to(outputs, |call| unsafe { sys::ferrule_run(call) })
    }

    /// Whether an attribute has the gradient read the result.
    pub(crate) fn saves_result(&self) -> bool {
        let saves = |(i, value): (usize, &Attribute)| {
            self.row.saving_attributes >> i & 1 != 0 && value.is_given()
        };
        self.attributes.iter().enumerate().any(saves)
            || self.plan.as_ref().is_some_and(|plan| plan.saves_result)
    }
}

/// An op with its arguments, made by a function of [`op`](crate::op) or by a [`Plan`](crate::Plan).
/// It has a method for each of the op's options.
#[derive(Debug)]
#[must_use = "a call does nothing until it is run"]
pub struct Call<'a, O> {
    pub(crate) arguments: Arguments<'a>,
    op: PhantomData<fn() -> O>,
}

impl<'a, O: Op> Call<'a, O> {
    #[inline]
    pub(crate) fn new() -> Self {
        let arguments = Arguments {
            row: &O::ROW,
            inputs: (0..O::ROW.input_count).map(|_| None.into()).collect(),
            attributes: Vec::new(),
            context: None,
            plan: None,
        };
        Self { arguments, op: PhantomData }
    }

    #[inline]
    pub(crate) fn set_input(mut self, position: usize, input: Input<'a>) -> Self {
        self.arguments.inputs[position] = input;
        self
    }

    pub(crate) fn set_inputs(
        mut self,
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
    ) -> Self {
        self.arguments.inputs.clear();
        self.arguments.inputs.extend(inputs.into_iter().map(Into::into));
        self
    }

    #[inline]
    pub(crate) fn set_attribute(mut self, position: usize, value: impl Into<Attribute>) -> Self {
        let attributes = &mut self.arguments.attributes;
        while attributes.len() <= position {
            attributes.push(Attribute::Default);
        }
        attributes[position] = value.into();
        self
    }

    /// The same call under another context, which a plan or pullback made from it keeps.
    pub fn with(mut self, context: &Context) -> Self {
        self.arguments.context = Some(Arc::new(context.clone()));
        self
    }

    /// Runs the op. The results are in memory from the library's cache.
    pub fn run(self) -> Result<O::Output> {
        Results::compute(&self.arguments)
    }

    /// Writes the first result into `out`, which has its shape, dtype and pattern, and any strides.
    pub fn run_into<'b>(self, out: impl Into<Output<'b>>) -> Result<()> {
        let mut out = out.into().0?;
        // SAFETY: it is an Output's, and the call is ours.
        unsafe { self.arguments.run(&[out.as_mut_ptr()]) }
    }

    /// # Safety
    ///
    /// The op's result is a view of an input, and the call owns none of its inputs.
    pub(crate) unsafe fn run_as_view(self) -> Result<View<'a>> {
        let mut result = Descriptor::blank();
        // SAFETY: the output is blank, and becomes a view of memory that is borrowed for 'a.
        unsafe {
            self.arguments.run(&[result.as_mut_ptr()])?;
            Ok(View::with_descriptor(result))
        }
    }
}
