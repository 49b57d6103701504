//! The C ABI of Ferrule, as in `ferrule/ferrule.h`. The `ferrule` crate is the safe interface.
//!
//! The build script links an installed library that pkg-config knows, or else builds the one whose
//! sources it carries. The feature `vendored` always builds. A dependent's build script gets the
//! folder of the headers in `DEP_FERRULE_INCLUDE`.
#![no_std]

#[rustfmt::skip]
#[allow(missing_docs, missing_debug_implementations, non_camel_case_types)]
#[path = "generated/abi.rs"]
mod abi;

pub use abi::*;
