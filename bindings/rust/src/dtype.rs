//! The types of elements.

use std::ffi::CStr;
use std::fmt;

use crate::sys;

/// The type of a tensor's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(i32)]
pub enum DType {
    /// `half::f16`
    Float16 = sys::FERRULE_FLOAT16,
    /// `half::bf16`
    BFloat16 = sys::FERRULE_BFLOAT16,
    /// `f32`
    Float32 = sys::FERRULE_FLOAT32,
    /// `f64`
    Float64 = sys::FERRULE_FLOAT64,
    /// `i32`
    Int32 = sys::FERRULE_INT32,
    /// `i64`
    Int64 = sys::FERRULE_INT64,
    /// `u8`
    Uint8 = sys::FERRULE_UINT8,
    /// `bool`
    Bool = sys::FERRULE_BOOL,
}

const NAMES: [(DType, &CStr); 8] = [
    (DType::Float16, c"float16"),
    (DType::BFloat16, c"bfloat16"),
    (DType::Float32, c"float32"),
    (DType::Float64, c"float64"),
    (DType::Int32, c"int32"),
    (DType::Int64, c"int64"),
    (DType::Uint8, c"uint8"),
    (DType::Bool, c"bool"),
];

impl DType {
    /// The bytes of one element.
    pub fn size(self) -> usize {
        (self as usize & 0xff) / 8
    }

    fn row(code: i32) -> (DType, &'static CStr) {
        let row = NAMES.into_iter().find(|(dtype, _)| *dtype as i32 == code);
        row.expect("the library's dtypes are all listed")
    }

    pub(crate) fn with_code(code: i32) -> Self {
        Self::row(code).0
    }

    pub(crate) fn name(self) -> &'static CStr {
        Self::row(self as i32).1
    }
}

/// NumPy's name for it.
impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().to_string_lossy())
    }
}

pub trait Sealed {}

/// A Rust type that has the bits of a [`DType`]. The 16-bit floats need the feature `half`.
pub trait Element: Sealed + Copy + Send + Sync + 'static {
    /// Its dtype.
    const DTYPE: DType;
}

macro_rules! elements {
    ($($element:ty: $dtype:ident),*) => {$(
        impl Sealed for $element {}
        impl Element for $element {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}

elements!(f32: Float32, f64: Float64, i32: Int32, i64: Int64, u8: Uint8, bool: Bool);
#[cfg(feature = "half")]
elements!(half::f16: Float16, half::bf16: BFloat16);
