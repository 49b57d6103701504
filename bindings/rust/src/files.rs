//! Matrix Market and NumPy files.

use std::ffi::CString;
use std::path::Path;
use std::ptr;

use crate::descriptor::Descriptor;
use crate::error::{Result, check, error};
use crate::{Context, DType, Input, Tensor, sys};

fn c_path(function: &str, path: &Path) -> Result<CString> {
    CString::new(path.as_os_str().as_encoded_bytes())
        .map_err(|_| error!(InvalidArgument, "{function}: got a NUL in the path {path:?}"))
}

/// Reads a `.mtx`, `.mtx.gz` or `.npy` file. A coordinate file gives a sparse matrix. Without a
/// dtype, Matrix Market gives float64, and `.npy` the file's own.
pub fn read(path: impl AsRef<Path>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    let path = c_path("read", path.as_ref())?;
    let dtype = dtype.into().map_or(sys::FERRULE_NO_DTYPE, |dtype| dtype as i32);
    let mut result = Descriptor::blank();
    // SAFETY: the output is blank, and is taken over once. The reader makes every bool 0 or 1.
    unsafe {
        check(sys::ferrule_read(ptr::null(), path.as_ptr(), dtype, result.as_mut_ptr()))?;
        Tensor::adopt(result, &Context::new())
    }
}

/// Writes a `.mtx`, `.mtx.gz` or `.npy` file, which is replaced whole or not at all.
pub fn write<'a>(path: impl AsRef<Path>, tensor: impl Into<Input<'a>>) -> Result<()> {
    let (path, tensor) = (c_path("write", path.as_ref())?, tensor.into());
    // SAFETY: it reads both.
    check(unsafe { sys::ferrule_write(ptr::null(), path.as_ptr(), tensor.as_ptr()?) })
}
