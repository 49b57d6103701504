//! The C ABI's description of a tensor. It says nothing of who owns the elements.

use std::ops::{Deref, DerefMut};
use std::{fmt, mem};

use crate::error::{Result, check, fail};
use crate::{DType, sys};

/// A `ferrule_tensor` that holds a reference to its pattern.
pub(crate) struct Descriptor(sys::ferrule_tensor);

// SAFETY: a pattern is immutable and counts its references atomically. The elements are reached
// only through the types that hold a descriptor together with a borrow of them, or their owner.
unsafe impl Send for Descriptor {}
// SAFETY: as for Send.
unsafe impl Sync for Descriptor {}

impl Descriptor {
    /// An output for the library to describe.
    #[inline]
    pub fn blank() -> Box<Self> {
        Box::new(Self(sys::ferrule_tensor::default()))
    }

    /// # Safety
    ///
    /// The pattern is null or alive.
    pub unsafe fn copy_of(raw: &sys::ferrule_tensor) -> Self {
        // SAFETY: the caller says so.
        unsafe { sys::ferrule_pattern_retain(raw.pattern) };
        Self(*raw)
    }

    /// # Safety
    ///
    /// Its reference to the pattern, if it has one, is the caller's to give.
    pub unsafe fn take_over(raw: sys::ferrule_tensor) -> Box<Self> {
        Box::new(Self(raw))
    }

    /// Of a read-only, dense tensor on the CPU, which has no data yet.
    pub fn row_major(function: &str, shape: &[usize], dtype: DType) -> Result<Box<Self>> {
        let mut raw = Self::blank();
        raw.flags = sys::FERRULE_READ_ONLY;
        raw.dtype = dtype as i32;
        raw.device_type = sys::FERRULE_CPU;
        raw.set_shape(function, shape)?;
        raw.buffer_bytes = raw.len() * dtype.size() as i64;
        Ok(raw)
    }

    /// Of a slice's elements.
    pub fn over<T: crate::Element>(
        function: &str,
        data: *const [T],
        shape: &[usize],
    ) -> Result<Box<Self>> {
        let mut raw = Self::row_major(function, shape, T::DTYPE)?;
        if raw.len() != data.len() as i64 {
            return fail!(
                InvalidArgument,
                "{function}: got {} elements for shape {shape:?}",
                data.len()
            );
        }
        raw.data = data.cast_mut().cast();
        Ok(raw)
    }

    /// With row-major strides.
    pub fn set_shape(&mut self, function: &str, shape: &[usize]) -> Result<()> {
        if shape.len() > sys::FERRULE_MAX_RANK {
            return fail!(
                InvalidArgument,
                "{function}: got rank {}, expected at most 32",
                shape.len()
            );
        }
        let mut stride = 1_isize;
        for (axis, &extent) in shape.iter().enumerate().rev() {
            self.shape[axis] = extent as i64;
            self.strides[axis] = stride as i64;
            let next = isize::try_from(extent.max(1)).ok().and_then(|n| stride.checked_mul(n));
            let Some(next) = next.filter(|&count| (count as i64) < 1 << 60) else {
                return fail!(
                    InvalidArgument,
                    "{function}: got shape {shape:?}, which has too many elements"
                );
            };
            stride = next;
        }
        self.rank = shape.len() as i32;
        Ok(())
    }

    /// Has the library check that the view lies in its buffer. It ignores strides that are never
    /// taken, so those are replaced by ones that no arithmetic overflows on.
    pub fn validate(&mut self) -> Result<()> {
        // SAFETY: it reads the descriptor and the pattern alone.
        check(unsafe { sys::ferrule_check_tensor(&self.0) })?;
        let is_empty = self.len() == 0;
        if is_empty {
            self.offset = 0;
        }
        for axis in 0..self.rank as usize {
            if is_empty || self.shape[axis] == 1 {
                self.strides[axis] = 0;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn is_recorded(&self) -> bool {
        self.device_type & sys::FERRULE_RECORDED != 0
    }

    /// A recorded number stays a number.
    #[inline]
    pub fn make_read_only(&mut self) {
        self.flags = sys::FERRULE_READ_ONLY | self.flags & sys::FERRULE_SCALAR;
    }

    pub fn extents(&self) -> &[i64] {
        &self.shape[..self.rank as usize]
    }

    pub fn steps(&self) -> &[i64] {
        &self.strides[..self.rank as usize]
    }

    pub fn len(&self) -> i64 {
        self.extents().iter().product()
    }

    pub fn is_row_major(&self) -> bool {
        let mut expected = 1;
        self.len() == 0
            || self.extents().iter().zip(self.steps()).rev().all(|(&extent, &stride)| {
                let fits = extent == 1 || stride == expected;
                expected *= extent;
                fits
            })
    }

    /// Whether each stride steps over all that the smaller ones reach, so that no two places are
    /// one element.
    pub fn has_distinct_elements(&self) -> bool {
        let axes = self.steps().iter().map(|stride| stride.abs()).zip(self.extents());
        let mut axes: Vec<_> = axes.filter(|&(_, &extent)| extent > 1).collect();
        axes.sort_unstable();
        let mut reach = 0;
        self.len() == 0
            || axes.into_iter().all(|(stride, extent)| {
                let clears = stride > reach;
                reach += stride * (extent - 1);
                clears
            })
    }

    pub fn drop_pattern(&mut self) {
        // SAFETY: the descriptor holds this reference, and forgets it.
        unsafe {
            sys::ferrule_pattern_release(mem::replace(&mut self.pattern, std::ptr::null_mut()))
        }
    }

    pub fn pattern_info(&self) -> Option<sys::ferrule_pattern_info> {
        let mut info = sys::ferrule_pattern_info::default();
        // SAFETY: the descriptor keeps the pattern alive.
        let describe = |info| unsafe { sys::ferrule_pattern_describe(self.pattern, info) };
        (!self.pattern.is_null() && describe(&mut info) == sys::FERRULE_OK).then_some(info)
    }

    pub fn as_ptr(&self) -> *const sys::ferrule_tensor {
        &self.0
    }

    pub fn as_mut_ptr(&mut self) -> *mut sys::ferrule_tensor {
        &mut self.0
    }
}

impl Clone for Descriptor {
    fn clone(&self) -> Self {
        // SAFETY: this descriptor keeps the pattern alive.
        unsafe { Self::copy_of(&self.0) }
    }
}

/// By identity.
impl PartialEq for Descriptor {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", DType::with_code(self.dtype), self.extents())
    }
}

impl Drop for Descriptor {
    #[inline]
    fn drop(&mut self) {
        if !self.pattern.is_null() {
            self.drop_pattern();
        }
    }
}

impl Deref for Descriptor {
    type Target = sys::ferrule_tensor;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Descriptor {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
