//! Sparse tensors: values on a shared, immutable pattern.

use std::ffi::c_void;
use std::ptr;

use crate::descriptor::Descriptor;
use crate::error::{Result, check, fail};
use crate::{Context, DType, Input, Tensor, TensorBase, View, sys};

impl Tensor {
    /// A sparse matrix from copies of CSR arrays. Unsorted columns are sorted and duplicates are
    /// added up. Values of shape `[..., nnz]` make a batch on one pattern.
    ///
    /// Values are `f32` or `f64`. Indices are `i32`, which is faster, or `i64`.
    pub fn csr<'a>(
        values: impl Into<Input<'a>>,
        indices: impl Into<Input<'a>>,
        indptr: impl Into<Input<'a>>,
        shape: &[usize],
    ) -> Result<Self> {
        let (values, indices, indptr) = (values.into(), indices.into(), indptr.into());
        let shape: Vec<i64> = shape.iter().map(|&n| n.try_into().unwrap_or(i64::MAX)).collect();
        let rank = shape.len().try_into().unwrap_or(i32::MAX);
        let mut result = Descriptor::blank();
        // SAFETY: the inputs are only read, and they live until the result is taken over.
        unsafe {
            check(sys::ferrule_csr(
                ptr::null(),
                values.as_ptr()?,
                indices.as_ptr()?,
                indptr.as_ptr()?,
                shape.as_ptr(),
                rank,
                result.as_mut_ptr(),
            ))?;
            Self::adopt(result, &Context::new())?.unshared()
        }
    }
}

impl<S> TensorBase<S> {
    /// Whether it has a pattern.
    pub fn is_sparse(&self) -> bool {
        !self.raw.pattern.is_null()
    }

    /// The number of entries in a sparse tensor's pattern.
    pub fn nnz(&self) -> Option<usize> {
        self.raw.pattern_info().map(|info| info.nnz as usize)
    }

    /// Where each row starts in [`indices`](Self::indices), and where the last ends.
    pub fn indptr(&self) -> Result<View<'_>> {
        self.index_array("indptr", |info| {
            (info.indptr, if info.items < 0 { 1 } else { info.items } * info.rows + 1)
        })
    }

    /// The column of each stored entry, as `i32` or `i64`. A pattern is always on the CPU.
    pub fn indices(&self) -> Result<View<'_>> {
        self.index_array("indices", |info| (info.indices, info.nnz))
    }

    fn index_array(
        &self,
        function: &str,
        choose: fn(&sys::ferrule_pattern_info) -> (*const c_void, i64),
    ) -> Result<View<'_>> {
        let Some(info) = self.raw.pattern_info() else {
            return fail!(InvalidDType, "{function}: got a dense tensor, expected a sparse matrix");
        };
        let (data, count) = choose(&info);
        let mut raw =
            Descriptor::row_major(function, &[count as usize], DType::with_code(info.index_dtype))?;
        raw.data = data.cast_mut();
        // SAFETY: the array never changes, and lives as long as the pattern, which `self` holds.
        Ok(unsafe { View::with_descriptor(raw) })
    }

    /// The stored values, of shape `[..., nnz]`, without a copy; a dense tensor itself. To change
    /// them in place, start from [`view_mut`](Self::view_mut).
    pub fn into_values(mut self) -> Self {
        self.raw.drop_pattern();
        self
    }

    /// These values on the pattern of `like`, without a copy.
    pub fn into_sparse<Other>(self, like: &TensorBase<Other>) -> Result<Self> {
        let raw = crate::with_values(like, &self)?.raw;
        Ok(Self { raw, storage: self.storage })
    }
}
