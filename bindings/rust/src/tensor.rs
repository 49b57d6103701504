//! Tensors that own their elements or borrow them, and how elements get in and out.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};
use std::slice;

use crate::descriptor::Descriptor;
use crate::error::{Result, check, fail};
use crate::{Context, DType, Device, Element, sys};

/// A dense or sparse tensor on some device: a [`Tensor`], a [`View`], a [`ViewMut`] or an [`ArcTensor`](crate::ArcTensor).
///
/// The elements of a sparse tensor, here, are its stored values.
// Invariants: `raw` is valid and has FERRULE_READ_ONLY, which only an `Output` clears. Its elements
// are initialised, and `storage` owns or borrows them. If that is `Writable`, they are distinct.
// A recorded value has no elements, and its `data` is only a name.
pub struct TensorBase<S> {
    pub(crate) raw: Box<Descriptor>,
    pub(crate) storage: S,
}

/// A tensor that owns its elements. To share them, see [`into_shared`](Self::into_shared).
pub type Tensor = TensorBase<Owned>;
/// A tensor that borrows its elements, like `&[T]`.
pub type View<'a> = TensorBase<Shared<'a>>;
/// A tensor that borrows its elements and may change them, like `&mut [T]`.
pub type ViewMut<'a> = TensorBase<Exclusive<'a>>;

/// The storage of a [`Tensor`].
pub struct Owned {
    allocation: *mut c_void,
    _vector: Option<Box<dyn Send + Sync>>,
}

/// The storage of a [`View`].
#[derive(Clone, Debug)]
pub struct Shared<'a>(PhantomData<&'a [u8]>);

/// The storage of a [`ViewMut`].
#[derive(Debug)]
pub struct Exclusive<'a>(PhantomData<&'a mut [u8]>);

// SAFETY: it is the only owner of plain numbers, and any thread may call ferrule_free.
unsafe impl Send for Owned {}
// SAFETY: the elements are written only through `&mut`.
unsafe impl Sync for Owned {}
impl std::panic::UnwindSafe for Owned {}
impl std::panic::RefUnwindSafe for Owned {}

impl Drop for Owned {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: it is null or the library's, which waits for a device's work on it by itself.
        unsafe { sys::ferrule_free(self.allocation) }
    }
}

impl fmt::Debug for Owned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Owned")
    }
}

pub trait Sealed {}

/// The storage of a tensor whose elements can be changed: [`Owned`] or [`Exclusive`].
pub trait Writable: Sealed {}

/// The storage of a tensor whose elements may be shared: [`Shared`] or [`Counted`](crate::Counted).
pub trait ReadOnly: Sealed {}

impl Sealed for Shared<'_> {}
impl ReadOnly for Shared<'_> {}
impl Sealed for Owned {}
impl Writable for Owned {}
impl Sealed for Exclusive<'_> {}
impl Writable for Exclusive<'_> {}

impl Tensor {
    /// Takes over elements in row-major order, without a copy. An empty shape has one element.
    pub fn from_vec<T: Element>(mut elements: Vec<T>, shape: &[usize]) -> Result<Self> {
        let data = ptr::slice_from_raw_parts(elements.as_mut_ptr(), elements.len());
        let raw = Descriptor::over("from_vec", data, shape)?;
        let storage = Owned { allocation: ptr::null_mut(), _vector: Some(Box::new(elements)) };
        Ok(Self { raw, storage })
    }

    /// A dense tensor on the CPU, in row-major order.
    pub fn zeros(shape: &[usize], dtype: DType) -> Result<Self> {
        let mut raw = Descriptor::row_major("zeros", shape, dtype)?;
        // SAFETY: it stores one pointer.
        check(unsafe { sys::ferrule_allocate(raw.buffer_bytes, &mut raw.data) })?;
        raw.flags = sys::FERRULE_ALLOCATED;
        // SAFETY: the allocation has that many bytes, and zero is a value of every dtype.
        unsafe {
            raw.data.write_bytes(0, raw.buffer_bytes as usize);
            Self::adopt(raw, &Context::new())
        }
    }

    /// Takes over a result that the library described, or copies it if it is a real view of an input.
    ///
    /// # Safety
    ///
    /// The call succeeded, nothing else has taken over this result, and the inputs are alive.
    #[inline]
    pub(crate) unsafe fn adopt(mut raw: Box<Descriptor>, context: &Context) -> Result<Self> {
        if raw.flags & sys::FERRULE_ALLOCATED == 0 {
            if raw.is_recorded() {
                raw.make_read_only();
                return Ok(Self {
                    raw,
                    storage: Owned { allocation: ptr::null_mut(), _vector: None },
                });
            }
            if raw.len() > 0 {
                // SAFETY: the view ends here, while its input lives.
                let view = unsafe { View::with_descriptor(raw) };
                return context.transfer(&view, view.device());
            }
            raw.data = ptr::null_mut();
        }
        raw.flags = sys::FERRULE_READ_ONLY;
        let storage = Owned { allocation: raw.data, _vector: None };
        Ok(Self { raw, storage })
    }

    /// For a result that may be a view of an input, which `adopt` cannot tell of a recorded one.
    pub(crate) fn unshared(self) -> Result<Self> {
        if self.raw.is_recorded() { self.to_tensor() } else { Ok(self) }
    }
}

impl<'a> View<'a> {
    /// A view of elements in row-major order.
    pub fn new<T: Element>(elements: &'a [T], shape: &[usize]) -> Result<Self> {
        let raw = Descriptor::over("view", elements, shape)?;
        // SAFETY: it describes the slice.
        Ok(unsafe { Self::with_descriptor(raw) })
    }

    /// A view whose element (i, j, ...) is `buffer[offset + i * strides[0] + j * strides[1] + ...]`.
    pub fn strided<T: Element>(
        buffer: &'a [T],
        shape: &[usize],
        strides: &[isize],
        offset: usize,
    ) -> Result<Self> {
        let raw = strided(buffer, shape, strides, offset)?;
        // SAFETY: it lies inside the slice.
        Ok(unsafe { Self::with_descriptor(raw) })
    }

    /// A view of memory that something else has, such as a buffer of another CUDA library.
    ///
    /// # Safety
    ///
    /// The pattern is null or alive. For `'a`, and until the work that is queued on them is done,
    /// the elements are valid values on that device and nothing writes them.
    pub unsafe fn from_raw(descriptor: &sys::ferrule_tensor) -> Result<Self> {
        // SAFETY: the caller says so.
        let mut raw = Box::new(unsafe { Descriptor::copy_of(descriptor) });
        raw.validate()?;
        // SAFETY: the caller says so.
        Ok(unsafe { Self::with_descriptor(raw) })
    }

    /// # Safety
    ///
    /// It is valid, and its elements are borrowed for `'a`.
    pub(crate) unsafe fn with_descriptor(mut raw: Box<Descriptor>) -> Self {
        raw.make_read_only();
        Self { raw, storage: Shared(PhantomData) }
    }
}

impl<'a> ViewMut<'a> {
    /// A view of elements in row-major order.
    pub fn new<T: Element>(elements: &'a mut [T], shape: &[usize]) -> Result<Self> {
        let raw = Descriptor::over("view", ptr::from_mut(elements), shape)?;
        Ok(Self { raw, storage: Exclusive(PhantomData) })
    }

    /// As [`View::strided`], but each stride must step over all that the smaller ones reach.
    pub fn strided<T: Element>(
        buffer: &'a mut [T],
        shape: &[usize],
        strides: &[isize],
        offset: usize,
    ) -> Result<Self> {
        let raw = strided(ptr::from_mut(buffer), shape, strides, offset)?;
        // SAFETY: it lies inside the slice, whose pointer was taken for writing.
        unsafe { Self::with_descriptor(raw) }
    }

    /// As [`View::from_raw`].
    ///
    /// # Safety
    ///
    /// Also, the elements may be written, and nothing else reads them.
    pub unsafe fn from_raw(descriptor: &sys::ferrule_tensor) -> Result<Self> {
        // SAFETY: the caller says so.
        unsafe { Self::with_descriptor(View::from_raw(descriptor)?.raw) }
    }

    /// # Safety
    ///
    /// It is valid and read-only, and its elements are borrowed mutably for `'a`.
    pub(crate) unsafe fn with_descriptor(raw: Box<Descriptor>) -> Result<Self> {
        if !raw.has_distinct_elements() {
            let (shape, strides) = (raw.extents(), raw.steps());
            return fail!(
                InvalidArgument,
                "view: got shape {shape:?} with strides {strides:?}, whose elements may overlap, expected distinct ones"
            );
        }
        Ok(Self { raw, storage: Exclusive(PhantomData) })
    }
}

pub(crate) fn strided<T: Element>(
    buffer: *const [T],
    shape: &[usize],
    strides: &[isize],
    offset: usize,
) -> Result<Box<Descriptor>> {
    let mut raw = Descriptor::row_major("view", shape, T::DTYPE)?;
    if strides.len() != shape.len() {
        return fail!(InvalidArgument, "view: got strides {strides:?} for shape {shape:?}");
    }
    for (kept, &stride) in raw.strides.iter_mut().zip(strides) {
        *kept = stride as i64;
    }
    raw.data = buffer.cast_mut().cast();
    raw.buffer_bytes = (buffer.len() * size_of::<T>()) as i64;
    raw.offset = offset.try_into().unwrap_or(i64::MAX);
    raw.validate()?;
    Ok(raw)
}

impl<S> TensorBase<S> {
    /// The type of the elements.
    pub fn dtype(&self) -> DType {
        DType::with_code(self.raw.dtype)
    }

    /// The extents; of a sparse tensor, `[..., rows, columns]`.
    pub fn shape(&self) -> Vec<usize> {
        let mut shape = self.raw.extents().to_vec();
        if let Some(info) = self.raw.pattern_info() {
            shape.pop();
            shape.extend((info.items >= 0).then_some(info.items));
            shape.extend([info.rows, info.cols]);
        }
        shape.into_iter().map(|extent| extent as usize).collect()
    }

    /// The distances between elements, in elements.
    pub fn strides(&self) -> Vec<isize> {
        self.raw.steps().iter().map(|&stride| stride as isize).collect()
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.raw.len() as usize
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.raw.len() == 0
    }

    /// Borrows the elements.
    pub fn view(&self) -> View<'_> {
        // SAFETY: it borrows `self`.
        unsafe { View::with_descriptor(self.raw.clone()) }
    }

    /// A copy on the same device, which shares the pattern.
    pub fn to_tensor(&self) -> Result<Tensor> {
        self.to_device(self.device())
    }

    /// The description that the C ABI takes, which marks the tensor as read-only.
    pub fn as_raw(&self) -> &sys::ferrule_tensor {
        &self.raw
    }

    /// The first element of a tensor on the CPU; aligned and not null even if there is none.
    pub(crate) fn first<T: Element>(&self, function: &str) -> Result<*mut T> {
        if self.raw.is_recorded() {
            return fail!(
                InvalidArgument,
                "{function}: a recorded value has no elements, so nothing can branch on it or read it; see r#where"
            );
        }
        if self.device() != Device::CPU {
            let device = self.device();
            return fail!(
                InvalidArgument,
                "{function}: got a tensor on {device}, expected the CPU; see to_host"
            );
        }
        if self.dtype() != T::DTYPE {
            let (dtype, wanted) = (self.dtype(), T::DTYPE);
            return fail!(
                InvalidDType,
                "{function}: asked for {wanted} of a tensor of {dtype}; see astype"
            );
        }
        if self.is_empty() {
            return Ok(NonNull::dangling().as_ptr());
        }
        Ok(self.raw.data.cast::<T>().wrapping_add(self.raw.offset as usize))
    }

    fn contiguous<T: Element>(&self, function: &str) -> Result<*mut T> {
        if !self.raw.is_row_major() {
            let (shape, strides) = (self.raw.extents(), self.raw.steps());
            return fail!(
                InvalidArgument,
                "{function}: got shape {shape:?} with strides {strides:?}, expected row-major order without gaps; see to_vec"
            );
        }
        self.first(function)
    }

    /// The elements of a tensor on the CPU that is in row-major order, without gaps.
    pub fn as_slice<T: Element>(&self) -> Result<&[T]> {
        // SAFETY: that many elements of this type follow one another, and `self` is borrowed.
        Ok(unsafe { slice::from_raw_parts(self.contiguous("as_slice")?, self.len()) })
    }

    /// A copy of the elements of a tensor on the CPU, in row-major order.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.first::<T>("to_vec")?;
        let (mut elements, count) = (Vec::<T>::new(), self.len());
        if elements.try_reserve_exact(count).is_err() {
            return fail!(OutOfMemory, "to_vec: out of memory for {count} elements");
        }
        let shape: Vec<_> = self.raw.extents().iter().map(|&extent| extent as usize).collect();
        let room = ptr::slice_from_raw_parts(elements.as_mut_ptr(), count);
        let mut out = Descriptor::over("to_vec", room, &shape)?;
        out.flags = 0;
        let values = self.view().into_values();
        // SAFETY: `out` is the vector's capacity, all of which a transfer that succeeds has filled.
        unsafe {
            check(sys::ferrule_transfer(
                ptr::null(),
                values.raw.as_ptr(),
                sys::FERRULE_CPU,
                0,
                out.as_mut_ptr(),
            ))?;
            elements.set_len(count);
        }
        Ok(elements)
    }

    /// The only element of a dense tensor on the CPU.
    pub fn item<T: Element>(&self) -> Result<T> {
        self.require_dense("item")?;
        if self.len() != 1 {
            return fail!(
                InvalidArgument,
                "item: got shape {:?}, expected one element",
                self.shape()
            );
        }
        // SAFETY: there is one, of this type.
        Ok(unsafe { *self.first("item")? })
    }
}

impl<S: Writable> TensorBase<S> {
    /// Borrows the elements, to change them.
    pub fn view_mut(&mut self) -> ViewMut<'_> {
        TensorBase { raw: self.raw.clone(), storage: Exclusive(PhantomData) }
    }

    /// As [`as_slice`](Self::as_slice).
    pub fn as_mut_slice<T: Element>(&mut self) -> Result<&mut [T]> {
        // SAFETY: that many elements of this type follow one another, and only `self` has them.
        Ok(unsafe { slice::from_raw_parts_mut(self.contiguous("as_mut_slice")?, self.len()) })
    }
}

/// Copies the elements, and panics if that fails; [`to_tensor`](TensorBase::to_tensor) does not.
impl Clone for Tensor {
    fn clone(&self) -> Self {
        self.to_tensor().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Clone for View<'_> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), storage: self.storage.clone() }
    }
}

impl<'a, S> From<&'a TensorBase<S>> for View<'a> {
    fn from(tensor: &'a TensorBase<S>) -> Self {
        tensor.view()
    }
}

/// Describes the tensor, without its elements.
impl<S> fmt::Debug for TensorBase<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.dtype(), self.shape())?;
        if let Some(nnz) = self.nnz() {
            write!(f, " with {nnz} stored entries")?;
        }
        write!(f, " on {}", self.device())
    }
}
