//! Finds Intel's MKL and links it, from a build script. It is for crates that call MKL themselves,
//! and needs nothing else of Ferrule.
//!
//! ```no_run
//! use ferrule_mkl::{Linking, Request, Threading};
//!
//! fn main() -> Result<(), ferrule_mkl::Error> {
//!     Request::new().linking(Linking::Static).threading(Threading::Iomp).find()?.link()
//! }
//! ```
//!
//! The package's programs then start with no library path set.
//!
//! # In a library
//!
//! Cargo gives a build script's linker arguments, and so the rpaths, to its own package alone. So a
//! library sets `links = "its-name"` in its manifest, and the package of the program calls
//! [`inherit`] in its build script. So does each library between them, which has a `links` of its own.
//! A line that is static, and sequential or on `gomp`, needs none of this.
//!
//! ```no_run
//! ferrule_mkl::inherit();
//! ```
//!
//! Windows has no rpath: the program needs [`Line::runtime_folders`] on its `PATH`.

mod directives;
mod search;
mod target;

use std::fmt;
use std::path::{Path, PathBuf};

pub use directives::inherit;

/// Why there is no line: an impossible request with what to use instead, or the places searched.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The plain text, which is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// How MKL itself is linked. The threads' runtime is always shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linking {
    /// Its shared libraries.
    #[default]
    Dynamic,
    /// Its archives.
    Static,
}

/// The width of the integers that MKL's functions take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    /// `i32`
    #[default]
    Lp64,
    /// `i64`, on 64-bit targets only.
    Ilp64,
}

/// What MKL's threads run on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threading {
    /// The calling thread alone.
    #[default]
    Sequential,
    /// Intel's OpenMP.
    Iomp,
    /// GCC's OpenMP, on Linux only.
    Gomp,
    /// Threading Building Blocks.
    Tbb,
}

/// The MKL that is wanted: by default dynamic, LP64 and sequential, for cargo's target.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    linking: Linking,
    interface: Interface,
    threading: Threading,
    target: Option<String>,
    root: Option<PathBuf>,
}

impl Request {
    /// The default request.
    pub fn new() -> Self {
        Self::default()
    }

    /// Static or dynamic.
    pub fn linking(self, linking: Linking) -> Self {
        Self { linking, ..self }
    }

    /// The width of integers.
    pub fn interface(self, interface: Interface) -> Self {
        Self { interface, ..self }
    }

    /// The threading layer.
    pub fn threading(self, threading: Threading) -> Self {
        Self { threading, ..self }
    }

    /// A triple such as `x86_64-apple-darwin`, in place of the variable `TARGET`.
    pub fn target(self, triple: &str) -> Self {
        Self { target: Some(triple.into()), ..self }
    }

    /// The only place to search: a oneAPI root, an MKL root or a conda prefix. By default they are
    /// `MKLROOT`, `ONEAPI_ROOT`, `CONDA_PREFIX`, `VIRTUAL_ENV`, `~/.local` and the system's places.
    pub fn root(self, folder: impl Into<PathBuf>) -> Self {
        Self { root: Some(folder.into()), ..self }
    }

    /// Finds the first install that has all the libraries, judging by their names.
    pub fn find(&self) -> Result<Line, Error> {
        search::find(self)
    }
}

#[derive(Clone, Debug)]
struct Library {
    /// As the linker takes it.
    name: String,
    file: PathBuf,
    /// Whether the linker finds the file by that name.
    has_plain_name: bool,
}

/// The libraries of an install that meet a [`Request`].
#[derive(Clone, Debug)]
#[must_use = "a line does nothing until it is linked"]
pub struct Line {
    system: target::System,
    linking: Linking,
    /// The interface, the threading layer and the core.
    parts: Vec<Library>,
    runtime: Option<Library>,
    /// Libraries of the system.
    needs: Vec<String>,
    headers: PathBuf,
    runtime_folders: Vec<PathBuf>,
}

impl Line {
    /// The folder of `mkl.h`. With [`Interface::Ilp64`], C code must define `MKL_ILP64`.
    pub fn headers(&self) -> &Path {
        &self.headers
    }

    /// The files of MKL's three parts, and of the threads' runtime unless that is the system's.
    pub fn libraries(&self) -> Vec<&Path> {
        self.parts.iter().chain(&self.runtime).map(|library| library.file.as_path()).collect()
    }

    /// The folders of the shared libraries that the program loads.
    pub fn runtime_folders(&self) -> &[PathBuf] {
        &self.runtime_folders
    }
}
