//! The arguments of an op that are not tensors.

use std::ffi::CStr;
use std::marker::PhantomData;

use crate::descriptor::Descriptor;
use crate::op::Padding;
use crate::{DType, Device, TensorBase, sys};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Attribute {
    #[default]
    Default,
    None,
    Int(i64),
    Float(f64),
    Bool(bool),
    Ints(Vec<i64>),
    Floats(Vec<f64>),
    Choice(&'static CStr),
    /// A number in a tensor, which the call borrows.
    Tensor(Box<Descriptor>),
    /// Integers of which one does not fit.
    TooLarge,
}

impl Attribute {
    pub fn is_given(&self) -> bool {
        !matches!(self, Self::Default | Self::None)
    }

    /// It points into `self`.
    #[inline]
    pub fn describe(&self) -> sys::ferrule_attribute {
        use sys::ferrule_attribute_value as Value;
        let (kind, count, value) = match *self {
            Self::Default | Self::TooLarge => (sys::FERRULE_KIND_DEFAULT, 0, Value { integer: 0 }),
            Self::None => (sys::FERRULE_KIND_NONE, 0, Value { integer: 0 }),
            Self::Int(integer) => (sys::FERRULE_KIND_INT, 0, Value { integer }),
            Self::Float(real) => (sys::FERRULE_KIND_FLOAT, 0, Value { real }),
            Self::Bool(flag) => (sys::FERRULE_KIND_BOOL, 0, Value { integer: flag.into() }),
            Self::Ints(ref list) => {
                (sys::FERRULE_KIND_INTS, list.len(), Value { ints: list.as_ptr() })
            }
            Self::Floats(ref list) => {
                (sys::FERRULE_KIND_FLOATS, list.len(), Value { floats: list.as_ptr() })
            }
            Self::Choice(word) => (sys::FERRULE_KIND_CHOICE, 0, Value { choice: word.as_ptr() }),
            Self::Tensor(ref raw) => (sys::FERRULE_KIND_TENSOR, 0, Value { tensor: raw.as_ptr() }),
        };
        sys::ferrule_attribute { kind, count: count.try_into().unwrap_or(i32::MAX), value }
    }
}

macro_rules! attributes {
    ($($given:ty => $convert:expr,)*) => {$(
        impl From<$given> for Attribute {
            fn from(value: $given) -> Self {
                $convert(value)
            }
        }
    )*};
}

attributes! {
    i64 => Attribute::Int,
    f64 => Attribute::Float,
    bool => Attribute::Bool,
    &[f64] => |list: &[f64]| Attribute::Floats(list.to_vec()),
    DType => |dtype: DType| Attribute::Choice(dtype.name()),
    Ints => |ints: Ints| ints.0,
    Device => |device: Device| Attribute::Ints(device.numbers().to_vec()),
    Scalar<'_> => |scalar: Scalar<'_>| scalar.0,
}

impl<T: Into<Attribute>> From<Option<T>> for Attribute {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, T::into)
    }
}

/// An argument that may change between the replays of a compiled function: a plain number, or a
/// reference to a tensor that is one, such as the function's argument.
#[derive(Debug)]
pub struct Number<'a, T>(Attribute, PhantomData<&'a T>);

macro_rules! numbers {
    ($($given:ty as $kind:ty),*) => {$(
        impl From<$given> for Number<'_, $kind> {
            #[inline]
            fn from(value: $given) -> Self {
                Self(value.into(), PhantomData)
            }
        }
    )*};
}

numbers!(f64 as f64, i64 as i64, Option<i64> as i64);

impl<'a, S, T> From<&'a TensorBase<S>> for Number<'a, T> {
    fn from(tensor: &'a TensorBase<S>) -> Self {
        Self(Attribute::Tensor(tensor.raw.clone()), PhantomData)
    }
}

impl<T> From<Number<'_, T>> for Attribute {
    #[inline]
    fn from(number: Number<'_, T>) -> Self {
        number.0
    }
}

/// An argument that is an integer, a float or a `bool`, and stays what it is; or a reference to a
/// tensor that is a number.
#[derive(Debug)]
pub struct Scalar<'a>(Attribute, PhantomData<&'a ()>);

macro_rules! scalars {
    ($($given:ty as $kind:ty),*) => {$(
        impl From<$given> for Scalar<'_> {
            fn from(value: $given) -> Self {
                Self(<$kind>::from(value).into(), PhantomData)
            }
        }
    )*};
}

scalars!(i32 as i64, i64 as i64, f32 as f64, f64 as f64, bool as bool);

impl<'a, S> From<&'a TensorBase<S>> for Scalar<'a> {
    fn from(tensor: &'a TensorBase<S>) -> Self {
        Self(Attribute::Tensor(tensor.raw.clone()), PhantomData)
    }
}

/// An enum for the words that an attribute takes.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident: $($member:ident = $word:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum $name {
            $($member,)*
        }

        impl From<$name> for $crate::attribute::Attribute {
            fn from(choice: $name) -> Self {
                Self::Choice(match choice {
                    $($name::$member => $word,)*
                })
            }
        }
    };
}
pub(crate) use choices;

/// An argument that is one integer or several: `1`, `[0, 2]`, `[[1, 0], [2, 2]]`, a slice or a `Vec`
/// of `i32`, `i64` or `usize`; where the op allows, also `None` or a [`Padding`].
#[derive(Clone, Debug, PartialEq)]
pub struct Ints(Attribute);

pub trait Integers {
    fn append_to(&self, list: &mut Vec<i64>) -> Option<()>;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integers for $integer {
            fn append_to(&self, list: &mut Vec<i64>) -> Option<()> {
                i64::try_from(*self).ok().map(|integer| list.push(integer))
            }
        }
    )*};
}

integers!(i32, i64, usize);

impl<T: Integers> Integers for [T] {
    fn append_to(&self, list: &mut Vec<i64>) -> Option<()> {
        self.iter().try_for_each(|item| item.append_to(list))
    }
}

impl<T: Integers, const N: usize> Integers for [T; N] {
    fn append_to(&self, list: &mut Vec<i64>) -> Option<()> {
        self[..].append_to(list)
    }
}

impl<T: Integers> Integers for Vec<T> {
    fn append_to(&self, list: &mut Vec<i64>) -> Option<()> {
        self[..].append_to(list)
    }
}

impl<T: Integers + ?Sized> Integers for &T {
    fn append_to(&self, list: &mut Vec<i64>) -> Option<()> {
        T::append_to(self, list)
    }
}

impl<T: Integers> From<T> for Ints {
    fn from(integers: T) -> Self {
        let mut list = Vec::new();
        Self(integers.append_to(&mut list).map_or(Attribute::TooLarge, |()| Attribute::Ints(list)))
    }
}

// For one type alone, so that a bare `None` has a type.
impl From<Option<i64>> for Ints {
    fn from(integer: Option<i64>) -> Self {
        Self(integer.into())
    }
}

impl From<Padding> for Ints {
    fn from(word: Padding) -> Self {
        Self(word.into())
    }
}
