//! Moving tensors to a GPU and back.

use std::{fmt, slice};

use crate::context::c_name;
use crate::descriptor::Descriptor;
use crate::error::{Result, check};
use crate::{Context, Tensor, TensorBase, sys};

/// Where a tensor's elements are. An op runs where its tensors are, and nothing moves unasked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Device {
    kind: i32,
    id: i32,
}

impl Device {
    /// The CPU's memory.
    pub const CPU: Self = Self { kind: sys::FERRULE_CPU, id: 0 };

    /// Opens the device of a name such as `"cpu"`, `"cuda"`, `"hip:1"` or `"opencl"`.
    pub fn named(name: &str) -> Result<Self> {
        let (name, mut device) = (c_name(name), Self::CPU);
        // SAFETY: it reads a string and stores two integers.
        check(unsafe {
            sys::ferrule_find_device(name.as_ptr(), &mut device.kind, &mut device.id)
        })?;
        Ok(device)
    }

    pub(crate) fn numbers(self) -> [i64; 2] {
        [self.kind.into(), self.id.into()]
    }

    /// Waits for the work that this thread has queued, and reports an index out of range.
    pub fn synchronize(self) -> Result<()> {
        Context::new().synchronize(self)
    }
}

/// Its name.
impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            sys::FERRULE_CUDA => write!(f, "cuda:{}", self.id),
            sys::FERRULE_HIP => write!(f, "hip:{}", self.id),
            sys::FERRULE_OPENCL => write!(f, "opencl:{}", self.id),
            _ => f.write_str("cpu"),
        }
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Context {
    /// As [`TensorBase::to_device`], on this context's stream.
    pub fn transfer<S>(&self, tensor: &TensorBase<S>, device: Device) -> Result<Tensor> {
        let mut result = Descriptor::blank();
        // SAFETY: the output is blank, and the call returns when the tensor may be changed.
        check(unsafe {
            sys::ferrule_transfer(
                &self.describe(),
                tensor.raw.as_ptr(),
                device.kind,
                device.id,
                result.as_mut_ptr(),
            )
        })?;
        // After an index out of range, a device leaves elements as it found them.
        let is_download =
            device == Device::CPU && tensor.device() != device && !result.is_recorded();
        if is_download && result.dtype == sys::FERRULE_BOOL && result.buffer_bytes > 0 {
            // SAFETY: the library has just allocated and filled these bytes.
            let bytes = unsafe {
                slice::from_raw_parts_mut(result.data.cast::<u8>(), result.buffer_bytes as usize)
            };
            bytes.iter_mut().for_each(|byte| *byte = (*byte != 0).into());
        }
        // SAFETY: it is a new result.
        unsafe { Tensor::adopt(result, self) }
    }

    /// As [`Device::synchronize`], for this context's stream.
    pub fn synchronize(&self, device: Device) -> Result<()> {
        // SAFETY: it reads the context.
        check(unsafe { sys::ferrule_synchronize(&self.describe(), device.kind, device.id) })
    }
}

impl<S> TensorBase<S> {
    /// Where the elements are.
    pub fn device(&self) -> Device {
        match self.raw.device_type % sys::FERRULE_RECORDED {
            sys::FERRULE_CPU => Device::CPU,
            kind => Device { kind, id: self.raw.device_id },
        }
    }

    /// A copy on a device.
    pub fn to_device(&self, device: Device) -> Result<Tensor> {
        Context::new().transfer(self, device)
    }

    /// A copy on the CPU, made when the queued work is done. An index out of range on the device
    /// is reported here or by `synchronize`, once; the results since then are void.
    pub fn to_host(&self) -> Result<Tensor> {
        self.to_device(Device::CPU)
    }
}
