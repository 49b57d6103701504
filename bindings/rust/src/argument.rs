//! What an op takes as an input, and as a place to write.

use std::fmt;
use std::marker::PhantomData;
use std::ptr;
use std::sync::Arc;

use crate::descriptor::Descriptor;
use crate::error::Result;
use crate::{ArcTensor, Element, Error, Tensor, TensorBase, View, ViewMut, Writable, sys};

/// An input of an op. The ops convert their arguments, so this is named only to mix kinds in a list.
///
/// | from | is |
/// | --- | --- |
/// | `&tensor`, `&Arc<Tensor>`, a [`View`] | borrowed |
/// | a [`Tensor`], an [`ArcTensor`], an `Arc<Tensor>` | kept for as long as it is needed, so a [`Pullback`](crate::Pullback) can be `'static` |
/// | `&[T]`, `&[T; N]`, `&Vec<T>` | a borrowed vector |
/// | `f32`, `f64`, `i32`, `i64` | a plain number, which takes the dtype of the tensors that it meets |
/// | `Option<&Tensor>`, [`Input::optional`] | an optional input |
/// | `&mut tensor`, an [`Output`] | one that a plan or a function may update in place |
/// | `&array`, an `ArrayView` | borrowed, with the feature `ndarray` |
pub struct Input<'a>(Source<'a>);

enum Source<'a> {
    Absent,
    Borrowed(&'a Descriptor),
    /// The elements are borrowed for `'a`, unless their owner is here.
    Held(Box<Descriptor>, Option<Arc<dyn Send + Sync>>),
    /// A conversion's error, which the call reports.
    Failed(Error),
}

impl Input<'_> {
    /// Null for one that is left out.
    #[inline]
    pub(crate) fn as_ptr(&self) -> Result<*const sys::ferrule_tensor> {
        match &self.0 {
            Source::Absent => Ok(ptr::null()),
            Source::Borrowed(raw) => Ok(raw.as_ptr()),
            Source::Held(raw, _) => Ok(raw.as_ptr()),
            Source::Failed(error) => Err(error.clone()),
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(&self.0, Source::Held(raw, _) if raw.flags & sys::FERRULE_SCALAR != 0)
    }

    /// Lets go of a tensor's elements, and keeps its shape and pattern.
    pub(crate) fn forget_elements(&mut self) {
        if let (false, Source::Held(raw, owner)) = (self.is_number(), &mut self.0) {
            raw.data = ptr::null_mut();
            *owner = None;
        }
    }

    /// The tensor's shape and pattern alone.
    pub(crate) fn without_elements(tensor: &Tensor) -> Self {
        let mut raw = tensor.raw.clone();
        raw.data = ptr::null_mut();
        Self(Source::Held(raw, None))
    }

    fn number<T: Element>(value: T) -> Self {
        let owner = Arc::new(value);
        let mut raw = Descriptor::blank();
        raw.flags = sys::FERRULE_SCALAR | sys::FERRULE_READ_ONLY;
        raw.data = Arc::as_ptr(&owner).cast_mut().cast();
        raw.buffer_bytes = size_of::<T>() as i64;
        raw.dtype = T::DTYPE as i32;
        raw.device_type = sys::FERRULE_CPU;
        Self(Source::Held(raw, Some(owner)))
    }
}

impl<'a> Input<'a> {
    /// Any kind of input, or none.
    pub fn optional(input: Option<impl Into<Self>>) -> Self {
        input.map_or(Self(Source::Absent), Into::into)
    }

    pub(crate) fn of(view: Result<View<'a>>) -> Self {
        view.map_or_else(|error| Self(Source::Failed(error)), Self::from)
    }
}

impl<'a, S> From<&'a TensorBase<S>> for Input<'a> {
    #[inline]
    fn from(tensor: &'a TensorBase<S>) -> Self {
        Self(Source::Borrowed(&tensor.raw))
    }
}

impl<'a> From<View<'a>> for Input<'a> {
    fn from(view: View<'a>) -> Self {
        Self(Source::Held(view.raw, None))
    }
}

impl From<Tensor> for Input<'_> {
    fn from(tensor: Tensor) -> Self {
        Self(Source::Held(tensor.raw, Some(Arc::new(tensor.storage))))
    }
}

impl From<Arc<Tensor>> for Input<'_> {
    fn from(tensor: Arc<Tensor>) -> Self {
        Self(Source::Held(tensor.raw.clone(), Some(tensor)))
    }
}

impl From<ArcTensor> for Input<'_> {
    fn from(tensor: ArcTensor) -> Self {
        Self(Source::Held(tensor.raw, Some(tensor.storage.0)))
    }
}

impl<'a> From<&'a Arc<Tensor>> for Input<'a> {
    fn from(tensor: &'a Arc<Tensor>) -> Self {
        Self::from(&**tensor)
    }
}

// For one type alone, so that a bare `None` has a type.
impl<'a> From<Option<&'a Tensor>> for Input<'a> {
    #[inline]
    fn from(tensor: Option<&'a Tensor>) -> Self {
        Self::optional(tensor)
    }
}

impl<'a> From<Output<'a>> for Input<'a> {
    fn from(output: Output<'a>) -> Self {
        Self(output.0.map_or_else(Source::Failed, |raw| Source::Held(raw, None)))
    }
}

impl<'a, S: Writable> From<&'a mut TensorBase<S>> for Input<'a> {
    fn from(tensor: &'a mut TensorBase<S>) -> Self {
        Output::from(tensor).into()
    }
}

macro_rules! numbers {
    ($($given:ty as $wide:ty),*) => {$(
        impl From<$given> for Input<'_> {
            fn from(value: $given) -> Self {
                Self::number(<$wide>::from(value))
            }
        }
    )*};
}

numbers!(f32 as f64, f64 as f64, i32 as i64, i64 as i64);

/// Memory for an op to write: `&mut tensor`, a [`ViewMut`], a vector as `&mut [T]`, `&mut [T; N]` or
/// `&mut Vec<T>`, or with the feature `ndarray`, `&mut array` or an `ArrayViewMut`.
pub struct Output<'a>(pub(crate) Result<Box<Descriptor>>, PhantomData<ViewMut<'a>>);

impl<'a> Output<'a> {
    pub(crate) fn of(view: Result<ViewMut<'a>>) -> Self {
        let raw = view.map(|mut view| {
            view.raw.flags = 0;
            view.raw
        });
        Self(raw, PhantomData)
    }
}

impl<'a> From<ViewMut<'a>> for Output<'a> {
    fn from(view: ViewMut<'a>) -> Self {
        Self::of(Ok(view))
    }
}

impl<'a, S: Writable> From<&'a mut TensorBase<S>> for Output<'a> {
    fn from(tensor: &'a mut TensorBase<S>) -> Self {
        tensor.view_mut().into()
    }
}

macro_rules! vectors {
    ($($vector:ty $(, const $length:ident)?;)*) => {$(
        impl<'a, T: Element $(, const $length: usize)?> From<&'a $vector> for Input<'a> {
            fn from(elements: &'a $vector) -> Self {
                Self::of(View::new(elements, &[elements.len()]))
            }
        }

        impl<'a, T: Element $(, const $length: usize)?> From<&'a mut $vector> for Output<'a> {
            fn from(elements: &'a mut $vector) -> Self {
                let shape = [elements.len()];
                Self::of(ViewMut::new(elements, &shape))
            }
        }
    )*};
}

vectors!([T]; Vec<T>; [T; N], const N;);

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Absent => f.write_str("None"),
            Source::Borrowed(raw) => raw.fmt(f),
            Source::Held(raw, _) => raw.fmt(f),
            Source::Failed(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ok(raw) => raw.fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}
