//! The library's statuses as errors.

use std::ffi::{CStr, c_char};
use std::fmt;

use crate::sys;

/// What every function that can fail returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, which has left the inputs untouched. Its text names the op, the argument, what was
/// seen and what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A shape, value, index or setting, or the contents of a file.
    InvalidArgument,
    /// A dtype, or dense where sparse is needed and the reverse.
    InvalidDType,
    /// The machine or the device cannot hold a result.
    OutOfMemory,
    /// No permitted back end takes the op; the message has their reasons.
    Declined,
    /// The system refused to open, read or write a file.
    Io,
    /// A fault of the library's, or of one that it has loaded.
    Internal,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message: message.into() }
    }

    /// What kind of cause it has.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// An error of the kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)*))
    };
}

macro_rules! fail {
    ($($error:tt)*) => {
        Err($crate::error::error!($($error)*))
    };
}
pub(crate) use {error, fail};

/// For the status of this thread's last call.
#[inline]
pub(crate) fn check(status: sys::ferrule_status) -> Result<()> {
    if status == sys::FERRULE_OK { Ok(()) } else { Err(last_error(status)) }
}

#[cold]
fn last_error(status: sys::ferrule_status) -> Error {
    let kind = match status {
        sys::FERRULE_INVALID_ARGUMENT => ErrorKind::InvalidArgument,
        sys::FERRULE_INVALID_DTYPE => ErrorKind::InvalidDType,
        sys::FERRULE_OUT_OF_MEMORY => ErrorKind::OutOfMemory,
        sys::FERRULE_DECLINED => ErrorKind::Declined,
        sys::FERRULE_IO_ERROR => ErrorKind::Io,
        _ => ErrorKind::Internal,
    };
    // SAFETY: the message is this thread's, and valid until its next failure.
    Error::new(kind, unsafe { copy_text(sys::ferrule_last_error()) })
}

/// # Safety
///
/// `text` is a C string.
pub(crate) unsafe fn copy_text(text: *const c_char) -> String {
    // SAFETY: the caller says so.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
