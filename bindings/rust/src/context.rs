//! Threads, back ends and instruction sets.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use crate::error::{Result, check, copy_text};
use crate::sys;

/// How a call runs; see [`Call::with`](crate::Call::with). What is not set takes the process's
/// default, which starts out as the environment says. A bad setting is an error where it is used.
///
/// ```
/// # use ferrule::{Context, op};
/// let plain = Context::new().backend("reference").threads(1);
/// op::exp(&[0.0_f32]).with(&plain).run()?;
/// assert_eq!(ferrule::last_run()?.backend, "reference");
/// # Ok::<(), ferrule::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Context {
    threads: i32,
    backends: Option<Arc<CStr>>,
    isa: Option<Arc<CStr>>,
    strict: i32,
    stream: usize,
}

/// A NUL is replaced, so that the library refuses the name and does not take its start.
pub(crate) fn c_name(name: &str) -> CString {
    CString::new(name.replace('\0', "\u{2400}")).expect("it has no NUL")
}

impl Context {
    /// A context that sets nothing.
    #[inline]
    pub const fn new() -> Self {
        Self { threads: 0, backends: None, isa: None, strict: 0, stream: 0 }
    }

    /// The most threads for one op; 0 for the default.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count.try_into().unwrap_or(i32::MAX), ..self }
    }

    /// This back end alone: an op that it declines is an error with its reason.
    pub fn backend(self, name: &str) -> Self {
        Self { strict: 1, ..self.backends(name) }
    }

    /// The back ends to ask in turn, such as `"mkl,native"`.
    pub fn backends(self, names: &str) -> Self {
        Self { backends: Some(c_name(names).into()), strict: -1, ..self }
    }

    /// The highest instruction set to use, such as `"sse4"`.
    pub fn isa(self, name: &str) -> Self {
        Self { isa: Some(c_name(name).into()), ..self }
    }

    /// The CUDA or HIP stream to queue work on, in place of this thread's own.
    ///
    /// # Safety
    ///
    /// It is a stream of the tensors' device, and outlives the context, the plans and pullbacks that
    /// are made under it, and the tensors that are used on it.
    pub unsafe fn stream(self, stream: *mut c_void) -> Self {
        Self { stream: stream.expose_provenance(), ..self }
    }

    /// Changes the process's defaults to what this context sets.
    pub fn set_default(&self) -> Result<()> {
        // SAFETY: the library copies the strings.
        check(unsafe { sys::ferrule_set_default_context(&self.describe()) })
    }

    /// It points into `self`.
    #[inline]
    pub(crate) fn describe(&self) -> sys::ferrule_context {
        let text = |text: &Option<Arc<CStr>>| text.as_deref().map_or(ptr::null(), CStr::as_ptr);
        let mut raw = sys::ferrule_context::default();
        raw.threads = self.threads;
        raw.backends = text(&self.backends);
        raw.isa = text(&self.isa);
        raw.strict = self.strict;
        raw.stream = ptr::with_exposed_provenance_mut(self.stream);
        raw
    }
}

/// The most threads that an op takes by default.
pub fn num_threads() -> Result<usize> {
    let mut context = Context::new().describe();
    // SAFETY: it fills a struct that has its size.
    check(unsafe { sys::ferrule_get_default_context(&mut context) })?;
    Ok(context.threads as usize)
}

fn names(
    list: unsafe extern "C" fn(usize) -> *const c_char,
) -> impl Iterator<Item = &'static CStr> {
    // SAFETY: the library's lists take any index, and give a constant string or null.
    (0..).map_while(move |i| unsafe {
        Some(list(i)).filter(|name| !name.is_null()).map(|name| CStr::from_ptr(name))
    })
}

/// The names of the back ends that are usable here. Finding out loads their libraries.
pub fn backends() -> Vec<String> {
    // SAFETY: it reads a string.
    let is_usable =
        |name: &&CStr| unsafe { sys::ferrule_check_backend(name.as_ptr(), 0) } == sys::FERRULE_OK;
    names(sys::ferrule_backend_name)
        .filter(is_usable)
        .map(|name| name.to_string_lossy().into())
        .collect()
}

/// The instruction sets that this CPU and this build share, best first.
pub fn instruction_sets() -> Vec<String> {
    names(sys::ferrule_isa_name).map(|name| name.to_string_lossy().into()).collect()
}

/// Who ran an op; see [`last_run`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The back end's name.
    pub backend: String,
    /// The instruction set.
    pub isa: String,
    /// How many threads it could use; small work stays on one.
    pub threads: usize,
    /// The reason of each back end that was asked before, a line each.
    pub declined: String,
}

/// Who ran this thread's last op. The strings are empty before the first.
pub fn last_run() -> Result<Report> {
    let mut report = sys::ferrule_report::default();
    // SAFETY: it fills a struct that has its size. The strings stay until this thread's next op.
    unsafe {
        check(sys::ferrule_last_run(&mut report))?;
        Ok(Report {
            backend: copy_text(report.backend),
            isa: copy_text(report.isa),
            threads: report.threads as usize,
            declined: copy_text(report.declined),
        })
    }
}

/// The relative residual after each iteration of this thread's latest iterative solve, for its last
/// right-hand side.
pub fn last_residuals() -> Result<Vec<f64>> {
    let (mut residuals, mut count) = (ptr::null(), 0);
    // SAFETY: it gives `count` numbers, which stay until this thread's next iteration.
    unsafe {
        check(sys::ferrule_last_residuals(&mut residuals, &mut count))?;
        Ok((0..count).map(|i| *residuals.add(i)).collect())
    }
}

/// As JSON: the CPU, the threads, and each back end, with where it was found or else the cure.
pub fn doctor() -> Result<String> {
    let mut json = ptr::null();
    // SAFETY: the text stays until this thread asks again.
    unsafe { check(sys::ferrule_doctor(&mut json)).map(|()| copy_text(json)) }
}

/// The version of the native library.
pub fn version() -> String {
    // SAFETY: it is a constant string.
    unsafe { copy_text(sys::ferrule_version()) }
}

/// Returns the cached, unused memory to the system and the devices.
pub fn trim_cache() {
    // SAFETY: it touches no memory that is in use.
    unsafe { sys::ferrule_trim_cache() }
}
