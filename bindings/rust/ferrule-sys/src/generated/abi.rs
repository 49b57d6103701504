// Generated from ferrule.h and spec/ by scripts/generate.py. Do not edit.
use core::ffi::{c_char, c_void};

pub const FERRULE_MAX_RANK: usize = 32;

pub type ferrule_status = i32;
pub const FERRULE_OK: ferrule_status = 0;
pub const FERRULE_INVALID_ARGUMENT: ferrule_status = 1;
pub const FERRULE_INVALID_DTYPE: ferrule_status = 2;
pub const FERRULE_OUT_OF_MEMORY: ferrule_status = 3;
pub const FERRULE_DECLINED: ferrule_status = 4;
pub const FERRULE_IO_ERROR: ferrule_status = 5;
pub const FERRULE_INTERNAL_ERROR: ferrule_status = 6;
pub const FERRULE_INTERRUPTED: ferrule_status = 7;
pub const FERRULE_FUNCTION_FAILED: ferrule_status = 8;

pub type ferrule_dtype = i32;
pub const FERRULE_NO_DTYPE: ferrule_dtype = 0;
pub const FERRULE_INT32: ferrule_dtype = 0x020;
pub const FERRULE_INT64: ferrule_dtype = 0x040;
pub const FERRULE_UINT8: ferrule_dtype = 0x108;
pub const FERRULE_FLOAT16: ferrule_dtype = 0x210;
pub const FERRULE_FLOAT32: ferrule_dtype = 0x220;
pub const FERRULE_FLOAT64: ferrule_dtype = 0x240;
pub const FERRULE_BFLOAT16: ferrule_dtype = 0x410;
pub const FERRULE_BOOL: ferrule_dtype = 0x608;

pub const FERRULE_CPU: i32 = 1;
pub const FERRULE_CUDA: i32 = 2;
pub const FERRULE_OPENCL: i32 = 4;
pub const FERRULE_HIP: i32 = 10;

pub const FERRULE_RECORDED: i32 = 0x100;

pub const FERRULE_READ_ONLY: u32 = 1;
pub const FERRULE_SCALAR: u32 = 2;
pub const FERRULE_ALLOCATED: u32 = 4;

pub type ferrule_kind = i32;
pub const FERRULE_KIND_DEFAULT: ferrule_kind = 0;
pub const FERRULE_KIND_INT: ferrule_kind = 1;
pub const FERRULE_KIND_FLOAT: ferrule_kind = 2;
pub const FERRULE_KIND_BOOL: ferrule_kind = 3;
pub const FERRULE_KIND_INTS: ferrule_kind = 4;
pub const FERRULE_KIND_FLOATS: ferrule_kind = 5;
pub const FERRULE_KIND_CHOICE: ferrule_kind = 6;
pub const FERRULE_KIND_NONE: ferrule_kind = 7;
pub const FERRULE_KIND_TENSOR: ferrule_kind = 8;

pub const FERRULE_ARGUMENT_SAVED: u32 = 1;
pub const FERRULE_ARGUMENT_UPDATED: u32 = 2;
pub const FERRULE_ARGUMENT_NUMBER: u32 = 4;
pub const FERRULE_ARGUMENT_OPTIONAL: u32 = 8;
pub const FERRULE_ARGUMENT_LIST: u32 = 16;

pub const FERRULE_OP_MATMUL: u32 = 1;
pub const FERRULE_OP_ADD: u32 = 2;
pub const FERRULE_OP_RELU: u32 = 3;
pub const FERRULE_OP_DROPOUT: u32 = 4;
pub const FERRULE_OP_ARGMAX: u32 = 5;
pub const FERRULE_OP_TAKE: u32 = 6;
pub const FERRULE_OP_CROSS_ENTROPY: u32 = 7;
pub const FERRULE_OP_ADAM_STEP: u32 = 8;
pub const FERRULE_OP_TRANSPOSE: u32 = 9;
pub const FERRULE_OP_COO_TO_CSR: u32 = 10;
pub const FERRULE_OP_VALUES: u32 = 11;
pub const FERRULE_OP_WITH_VALUES: u32 = 12;
pub const FERRULE_OP_TO_DENSE: u32 = 13;
pub const FERRULE_OP_SUBTRACT: u32 = 14;
pub const FERRULE_OP_MULTIPLY: u32 = 15;
pub const FERRULE_OP_ASTYPE: u32 = 16;
pub const FERRULE_OP_SUM: u32 = 17;
pub const FERRULE_OP_SPMM: u32 = 18;
pub const FERRULE_OP_SDDMM: u32 = 19;
pub const FERRULE_OP_FROM_DENSE: u32 = 20;
pub const FERRULE_OP_COMPRESS: u32 = 21;
pub const FERRULE_OP_SOFTMAX: u32 = 22;
pub const FERRULE_OP_COPY: u32 = 23;
pub const FERRULE_OP_SOLVE: u32 = 30;
pub const FERRULE_OP_DIVIDE: u32 = 40;
pub const FERRULE_OP_POWER: u32 = 41;
pub const FERRULE_OP_MAXIMUM: u32 = 42;
pub const FERRULE_OP_MINIMUM: u32 = 43;
pub const FERRULE_OP_EQUAL: u32 = 44;
pub const FERRULE_OP_NOT_EQUAL: u32 = 45;
pub const FERRULE_OP_LESS: u32 = 46;
pub const FERRULE_OP_LESS_EQUAL: u32 = 47;
pub const FERRULE_OP_GREATER: u32 = 48;
pub const FERRULE_OP_GREATER_EQUAL: u32 = 49;
pub const FERRULE_OP_LOGICAL_AND: u32 = 50;
pub const FERRULE_OP_LOGICAL_OR: u32 = 51;
pub const FERRULE_OP_LOGICAL_XOR: u32 = 52;
pub const FERRULE_OP_WHERE: u32 = 53;
pub const FERRULE_OP_CLIP: u32 = 54;
pub const FERRULE_OP_NEGATIVE: u32 = 60;
pub const FERRULE_OP_ABS: u32 = 61;
pub const FERRULE_OP_SIGN: u32 = 62;
pub const FERRULE_OP_SQUARE: u32 = 63;
pub const FERRULE_OP_SQRT: u32 = 64;
pub const FERRULE_OP_RSQRT: u32 = 65;
pub const FERRULE_OP_RECIPROCAL: u32 = 66;
pub const FERRULE_OP_EXP: u32 = 67;
pub const FERRULE_OP_EXPM1: u32 = 68;
pub const FERRULE_OP_LOG: u32 = 69;
pub const FERRULE_OP_LOG1P: u32 = 70;
pub const FERRULE_OP_SIN: u32 = 71;
pub const FERRULE_OP_COS: u32 = 72;
pub const FERRULE_OP_TAN: u32 = 73;
pub const FERRULE_OP_ARCTAN: u32 = 74;
pub const FERRULE_OP_TANH: u32 = 75;
pub const FERRULE_OP_ERF: u32 = 76;
pub const FERRULE_OP_LGAMMA: u32 = 77;
pub const FERRULE_OP_DIGAMMA: u32 = 78;
pub const FERRULE_OP_POLYGAMMA: u32 = 79;
pub const FERRULE_OP_LOGICAL_NOT: u32 = 80;
pub const FERRULE_OP_NAN_TO_NUM: u32 = 81;
pub const FERRULE_OP_LOG2: u32 = 82;
pub const FERRULE_OP_LEAKY_RELU: u32 = 85;
pub const FERRULE_OP_PRELU: u32 = 86;
pub const FERRULE_OP_SIGMOID: u32 = 87;
pub const FERRULE_OP_SILU: u32 = 88;
pub const FERRULE_OP_SOFTPLUS: u32 = 89;
pub const FERRULE_OP_GELU: u32 = 90;
pub const FERRULE_OP_LOG_SOFTMAX: u32 = 100;
pub const FERRULE_OP_BINARY_CROSS_ENTROPY_WITH_LOGITS: u32 = 101;
pub const FERRULE_OP_MSE_LOSS: u32 = 102;
pub const FERRULE_OP_HUBER_LOSS: u32 = 103;
pub const FERRULE_OP_SGD_STEP: u32 = 104;
pub const FERRULE_OP_RMSPROP_STEP: u32 = 105;
pub const FERRULE_OP_CONCATENATE: u32 = 120;
pub const FERRULE_OP_PAD: u32 = 121;
pub const FERRULE_OP_ROLL: u32 = 122;
pub const FERRULE_OP_TRIL: u32 = 123;
pub const FERRULE_OP_TRIU: u32 = 124;
pub const FERRULE_OP_TAKE_ALONG_AXIS: u32 = 125;
pub const FERRULE_OP_TOPK: u32 = 126;
pub const FERRULE_OP_SCATTER_ADD: u32 = 127;
pub const FERRULE_OP_LINEAR: u32 = 128;
pub const FERRULE_OP_MEAN: u32 = 140;
pub const FERRULE_OP_PROD: u32 = 141;
pub const FERRULE_OP_MAX: u32 = 142;
pub const FERRULE_OP_MIN: u32 = 143;
pub const FERRULE_OP_ARGMIN: u32 = 144;
pub const FERRULE_OP_VAR: u32 = 145;
pub const FERRULE_OP_STD: u32 = 146;
pub const FERRULE_OP_LOGSUMEXP: u32 = 147;
pub const FERRULE_OP_CONV1D: u32 = 160;
pub const FERRULE_OP_CONV2D: u32 = 161;
pub const FERRULE_OP_CONV_TRANSPOSE2D: u32 = 162;
pub const FERRULE_OP_MAX_POOL2D: u32 = 163;
pub const FERRULE_OP_AVG_POOL2D: u32 = 164;
pub const FERRULE_OP_INTERPOLATE: u32 = 165;
pub const FERRULE_OP_EMBEDDING: u32 = 166;
pub const FERRULE_OP_ATTENTION: u32 = 167;
pub const FERRULE_OP_BATCH_NORM: u32 = 170;
pub const FERRULE_OP_BATCH_NORM_INFERENCE: u32 = 171;
pub const FERRULE_OP_LAYER_NORM: u32 = 172;
pub const FERRULE_OP_RMS_NORM: u32 = 173;
pub const FERRULE_OP_POSITIVE: u32 = 200;
pub const FERRULE_OP_LOG10: u32 = 201;
pub const FERRULE_OP_SINH: u32 = 202;
pub const FERRULE_OP_COSH: u32 = 203;
pub const FERRULE_OP_ARCSIN: u32 = 204;
pub const FERRULE_OP_ARCCOS: u32 = 205;
pub const FERRULE_OP_ARCSINH: u32 = 206;
pub const FERRULE_OP_ARCCOSH: u32 = 207;
pub const FERRULE_OP_ARCTANH: u32 = 208;
pub const FERRULE_OP_ERFC: u32 = 209;
pub const FERRULE_OP_ERFINV: u32 = 210;
pub const FERRULE_OP_FLOOR: u32 = 211;
pub const FERRULE_OP_CEIL: u32 = 212;
pub const FERRULE_OP_TRUNC: u32 = 213;
pub const FERRULE_OP_RINT: u32 = 214;
pub const FERRULE_OP_FLOOR_DIVIDE: u32 = 215;
pub const FERRULE_OP_REMAINDER: u32 = 216;
pub const FERRULE_OP_ISNAN: u32 = 217;
pub const FERRULE_OP_ISINF: u32 = 218;
pub const FERRULE_OP_ISFINITE: u32 = 219;
pub const FERRULE_OP_SIGNBIT: u32 = 220;
pub const FERRULE_OP_COPYSIGN: u32 = 221;
pub const FERRULE_OP_NEXTAFTER: u32 = 222;
pub const FERRULE_OP_ARCTAN2: u32 = 223;
pub const FERRULE_OP_HYPOT: u32 = 224;
pub const FERRULE_OP_LOGADDEXP: u32 = 225;
pub const FERRULE_OP_BITWISE_AND: u32 = 226;
pub const FERRULE_OP_BITWISE_OR: u32 = 227;
pub const FERRULE_OP_BITWISE_XOR: u32 = 228;
pub const FERRULE_OP_INVERT: u32 = 229;
pub const FERRULE_OP_LEFT_SHIFT: u32 = 230;
pub const FERRULE_OP_RIGHT_SHIFT: u32 = 231;
pub const FERRULE_OP_ELU: u32 = 232;
pub const FERRULE_OP_MISH: u32 = 233;
pub const FERRULE_OP_HARDSIGMOID: u32 = 234;
pub const FERRULE_OP_HARDSWISH: u32 = 235;
pub const FERRULE_OP_FULL: u32 = 240;
pub const FERRULE_OP_ZEROS: u32 = 241;
pub const FERRULE_OP_ONES: u32 = 242;
pub const FERRULE_OP_FULL_LIKE: u32 = 243;
pub const FERRULE_OP_ZEROS_LIKE: u32 = 244;
pub const FERRULE_OP_ONES_LIKE: u32 = 245;
pub const FERRULE_OP_ARANGE: u32 = 246;
pub const FERRULE_OP_LINSPACE: u32 = 247;
pub const FERRULE_OP_EYE: u32 = 248;
pub const FERRULE_OP_UNIFORM: u32 = 250;
pub const FERRULE_OP_NORMAL: u32 = 251;
pub const FERRULE_OP_RANDINT: u32 = 252;
pub const FERRULE_OP_BERNOULLI: u32 = 253;
pub const FERRULE_OP_MULTINOMIAL: u32 = 254;
pub const FERRULE_OP_PERMUTATION: u32 = 255;
pub const FERRULE_OP_CUMSUM: u32 = 260;
pub const FERRULE_OP_CUMPROD: u32 = 261;
pub const FERRULE_OP_ANY: u32 = 262;
pub const FERRULE_OP_ALL: u32 = 263;
pub const FERRULE_OP_COUNT_NONZERO: u32 = 264;
pub const FERRULE_OP_SORT: u32 = 265;
pub const FERRULE_OP_ARGSORT: u32 = 266;
pub const FERRULE_OP_SEARCHSORTED: u32 = 267;
pub const FERRULE_OP_NONZERO: u32 = 268;
pub const FERRULE_OP_UNIQUE: u32 = 269;
pub const FERRULE_OP_SCATTER_REDUCE: u32 = 270;
pub const FERRULE_OP_PUT_ALONG_AXIS: u32 = 271;
pub const FERRULE_OP_MAX_POOL1D: u32 = 272;
pub const FERRULE_OP_MAX_POOL3D: u32 = 273;
pub const FERRULE_OP_AVG_POOL1D: u32 = 274;
pub const FERRULE_OP_AVG_POOL3D: u32 = 275;
pub const FERRULE_OP_MAX_POOL1D_WITH_INDICES: u32 = 276;
pub const FERRULE_OP_MAX_POOL2D_WITH_INDICES: u32 = 277;
pub const FERRULE_OP_MAX_POOL3D_WITH_INDICES: u32 = 278;
pub const FERRULE_OP_ADAPTIVE_AVG_POOL1D: u32 = 279;
pub const FERRULE_OP_ADAPTIVE_AVG_POOL2D: u32 = 280;
pub const FERRULE_OP_ADAPTIVE_AVG_POOL3D: u32 = 281;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL1D: u32 = 282;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL2D: u32 = 283;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL3D: u32 = 284;
pub const FERRULE_OP_CONV_TRANSPOSE1D: u32 = 285;
pub const FERRULE_OP_CONV3D: u32 = 286;
pub const FERRULE_OP_CLIP_GRAD_NORM: u32 = 287;
pub const FERRULE_OP_GROUP_NORM: u32 = 288;
pub const FERRULE_OP_ROTARY: u32 = 289;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL1D_WITH_INDICES: u32 = 290;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL2D_WITH_INDICES: u32 = 291;
pub const FERRULE_OP_ADAPTIVE_MAX_POOL3D_WITH_INDICES: u32 = 292;
pub const FERRULE_OP_AGGREGATE: u32 = 293;
pub const FERRULE_OP_EDGE_SCORES: u32 = 294;
pub const FERRULE_OP_GRAPH_ATTENTION: u32 = 295;
pub const FERRULE_OP_SEGMENT_REDUCE: u32 = 296;
pub const FERRULE_OP_SEGMENT_SOFTMAX: u32 = 297;
pub const FERRULE_OP_SEGMENT_MATMUL: u32 = 298;
pub const FERRULE_OP_NORMALIZE_EDGES: u32 = 299;
pub const FERRULE_OP_SOLVE_TRIANGULAR: u32 = 300;
pub const FERRULE_OP_LOGDET: u32 = 301;
pub const FERRULE_OP_EIGSH: u32 = 302;

#[repr(C)]
pub struct ferrule_pattern {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct ferrule_plan {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct ferrule_watch {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct ferrule_pullback {
    _opaque: [u8; 0],
}

#[repr(C)]
pub struct ferrule_compiled {
    _opaque: [u8; 0],
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_tensor {
    pub struct_size: u32,
    pub flags: u32,
    pub data: *mut c_void,
    pub buffer_bytes: i64,
    pub offset: i64,
    pub pattern: *mut ferrule_pattern,
    pub dtype: i32,
    pub device_type: i32,
    pub device_id: i32,
    pub rank: i32,
    pub shape: [i64; FERRULE_MAX_RANK],
    pub strides: [i64; FERRULE_MAX_RANK],
}

impl Default for ferrule_tensor {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_context {
    pub struct_size: u32,
    pub threads: i32,
    pub backends: *const c_char,
    pub isa: *const c_char,
    pub strict: i32,
    pub stream: *mut c_void,
    pub host_threads: ferrule_host_threads,
    pub interrupt: ferrule_interrupt,
    pub interrupt_data: *mut c_void,
}

impl Default for ferrule_context {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_report {
    pub struct_size: u32,
    pub threads: i32,
    pub backend: *const c_char,
    pub isa: *const c_char,
    pub declined: *const c_char,
}

impl Default for ferrule_report {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_pattern_info {
    pub struct_size: u32,
    pub index_dtype: i32,
    pub items: i64,
    pub rows: i64,
    pub cols: i64,
    pub nnz: i64,
    pub indptr: *const c_void,
    pub indices: *const c_void,
}

impl Default for ferrule_pattern_info {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union ferrule_attribute_value {
    pub integer: i64,
    pub real: f64,
    pub ints: *const i64,
    pub floats: *const f64,
    pub choice: *const c_char,
    pub tensor: *const ferrule_tensor,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_attribute {
    pub kind: i32,
    pub count: i32,
    pub value: ferrule_attribute_value,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_argument_info {
    pub name: *const c_char,
    pub r#type: *const c_char,
    pub default_value: *const c_char,
    pub kind: i32,
    pub flags: u32,
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_op_info {
    pub struct_size: u32,
    pub id: u32,
    pub name: *const c_char,
    pub summary: *const c_char,
    pub arguments: *const ferrule_argument_info,
    pub input_count: i32,
    pub attribute_count: i32,
    pub output_count: i32,
    pub differentiable: i32,
}

impl Default for ferrule_op_info {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_call {
    pub struct_size: u32,
    pub op: u32,
    pub context: *const ferrule_context,
    pub plan: *const ferrule_plan,
    pub inputs: *const *const ferrule_tensor,
    pub input_count: usize,
    pub attributes: *const ferrule_attribute,
    pub attribute_count: usize,
    pub outputs: *const *mut ferrule_tensor,
    pub output_count: usize,
}

impl Default for ferrule_call {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_function_call {
    pub struct_size: u32,
    pub context: *const ferrule_context,
    pub body: ferrule_body,
    pub data: *mut c_void,
    pub arguments: *const *const ferrule_tensor,
    pub argument_count: usize,
    pub chosen: *const u8,
}

impl Default for ferrule_function_call {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_results {
    pub struct_size: u32,
    pub tag: i64,
    pub count: usize,
    pub tensors: *mut ferrule_tensor,
}

impl Default for ferrule_results {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_owner {
    pub struct_size: u32,
    pub identity: *const c_void,
    pub held: *mut c_void,
    pub release: Option<unsafe extern "C" fn(held: *mut c_void)>,
    pub is_shared: Option<unsafe extern "C" fn(held: *mut c_void) -> i32>,
}

impl Default for ferrule_owner {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

#[non_exhaustive]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ferrule_file_part {
    pub struct_size: u32,
    pub begin: i64,
    pub end: i64,
    pub total: i64,
    pub values: *mut ferrule_tensor,
    pub rows: *mut ferrule_tensor,
    pub cols: *mut ferrule_tensor,
    pub row_count: i64,
    pub col_count: i64,
    pub entries: i64,
    pub promised_entries: i64,
    pub symmetry: i32,
    pub triangles: i32,
}

impl Default for ferrule_file_part {
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self { struct_size: size_of::<Self>() as u32, ..unsafe { core::mem::zeroed() } }
    }
}

pub type ferrule_host_threads = Option<unsafe extern "C" fn(threads: i32, work: unsafe extern "C" fn(_: *mut c_void), job: *mut c_void) -> i32>;

pub type ferrule_interrupt = Option<unsafe extern "C" fn(data: *mut c_void) -> i32>;

pub type ferrule_body = Option<unsafe extern "C" fn(data: *mut c_void, arguments: *const ferrule_tensor, count: usize) -> i32>;

pub type ferrule_next_rows = Option<unsafe extern "C" fn(source: *mut c_void, rows: *mut *const ferrule_tensor) -> i32>;

unsafe extern "C" {
    pub fn ferrule_last_error() -> *const c_char;
    pub fn ferrule_version() -> *const c_char;
    pub fn ferrule_check_tensor(tensor: *const ferrule_tensor) -> ferrule_status;
    pub fn ferrule_allocate(bytes: i64, data: *mut *mut c_void) -> ferrule_status;
    pub fn ferrule_free(data: *mut c_void);
    pub fn ferrule_trim_cache();
    pub fn ferrule_get_default_context(context: *mut ferrule_context) -> ferrule_status;
    pub fn ferrule_set_default_context(context: *const ferrule_context) -> ferrule_status;
    pub fn ferrule_cpu_count(count: *mut i32) -> ferrule_status;
    pub fn ferrule_set_host_threads(run: ferrule_host_threads) -> ferrule_status;
    pub fn ferrule_backend_name(index: usize) -> *const c_char;
    pub fn ferrule_isa_name(index: usize) -> *const c_char;
    pub fn ferrule_check_backend(name: *const c_char, op: u32) -> ferrule_status;
    pub fn ferrule_add_search_prefix(path: *const c_char) -> ferrule_status;
    pub fn ferrule_doctor(json: *mut *const c_char) -> ferrule_status;
    pub fn ferrule_last_run(report: *mut ferrule_report) -> ferrule_status;
    pub fn ferrule_last_residuals(residuals: *mut *const f64, count: *mut usize) -> ferrule_status;
    pub fn ferrule_find_device(name: *const c_char, r#type: *mut i32, id: *mut i32) -> ferrule_status;
    pub fn ferrule_transfer(context: *const ferrule_context, tensor: *const ferrule_tensor, r#type: i32, id: i32, result: *mut ferrule_tensor) -> ferrule_status;
    pub fn ferrule_synchronize(context: *const ferrule_context, r#type: i32, id: i32) -> ferrule_status;
    pub fn ferrule_acquire(context: *const ferrule_context, tensor: *const ferrule_tensor, stream: *mut *mut c_void) -> ferrule_status;
    pub fn ferrule_adopt(context: *const ferrule_context, tensor: *const ferrule_tensor) -> ferrule_status;
    pub fn ferrule_csr(context: *const ferrule_context, values: *const ferrule_tensor, indices: *const ferrule_tensor, indptr: *const ferrule_tensor, shape: *const i64, rank: i32, result: *mut ferrule_tensor) -> ferrule_status;
    pub fn ferrule_pattern_describe(pattern: *const ferrule_pattern, info: *mut ferrule_pattern_info) -> ferrule_status;
    pub fn ferrule_pattern_retain(pattern: *mut ferrule_pattern);
    pub fn ferrule_pattern_release(pattern: *mut ferrule_pattern);
    pub fn ferrule_op_at(index: usize) -> *const ferrule_op_info;
    pub fn ferrule_infer(call: *const ferrule_call) -> ferrule_status;
    pub fn ferrule_run(call: *const ferrule_call) -> ferrule_status;
    pub fn ferrule_run_all(calls: *const ferrule_call, count: usize) -> ferrule_status;
    pub fn ferrule_vjp(call: *const ferrule_call, cotangent: *const ferrule_tensor, gradients: *const *mut ferrule_tensor) -> ferrule_status;
    pub fn ferrule_watch_create(tensor: *const ferrule_tensor, watch: *mut *mut ferrule_watch) -> ferrule_status;
    pub fn ferrule_watch_writes(watch: *const ferrule_watch) -> i64;
    pub fn ferrule_watch_destroy(watch: *mut ferrule_watch);
    pub fn ferrule_plan_create(call: *const ferrule_call, constant_inputs: u32, plan: *mut *mut ferrule_plan) -> ferrule_status;
    pub fn ferrule_plan_destroy(plan: *mut ferrule_plan);
    pub fn ferrule_is_recording() -> i32;
    pub fn ferrule_return(results: *const *const ferrule_tensor, count: usize, tag: i64) -> ferrule_status;
    pub fn ferrule_keep(tensor: *const ferrule_tensor, owner: *const ferrule_owner) -> ferrule_status;
    pub fn ferrule_capture(tensor: *const ferrule_tensor, recorded: *mut ferrule_tensor) -> ferrule_status;
    pub fn ferrule_is_written(tensor: *const ferrule_tensor, answer: *mut i32) -> ferrule_status;
    pub fn ferrule_fix(number: *const ferrule_tensor, value: *mut ferrule_attribute) -> ferrule_status;
    pub fn ferrule_function_grad(call: *const ferrule_function_call, with_value: i32, results: *mut ferrule_results) -> ferrule_status;
    pub fn ferrule_function_jvp(call: *const ferrule_function_call, tangents: *const *const ferrule_tensor, count: usize, results: *mut ferrule_results) -> ferrule_status;
    pub fn ferrule_function_vjp(call: *const ferrule_function_call, results: *mut ferrule_results, pullback: *mut *mut ferrule_pullback) -> ferrule_status;
    pub fn ferrule_pullback_run(pullback: *const ferrule_pullback, context: *const ferrule_context, cotangents: *const *const ferrule_tensor, count: usize, results: *mut ferrule_results) -> ferrule_status;
    pub fn ferrule_pullback_destroy(pullback: *mut ferrule_pullback);
    pub fn ferrule_compiled_create(compiled: *mut *mut ferrule_compiled) -> ferrule_status;
    pub fn ferrule_compiled_run(compiled: *mut ferrule_compiled, call: *const ferrule_function_call, key: i64, results: *mut ferrule_results) -> ferrule_status;
    pub fn ferrule_compiled_program(compiled: *mut ferrule_compiled, call: *const ferrule_function_call, key: i64, with_times: i32, text: *mut *const c_char) -> ferrule_status;
    pub fn ferrule_compiled_destroy(compiled: *mut ferrule_compiled);
    pub fn ferrule_read(context: *const ferrule_context, path: *const c_char, dtype: i32, result: *mut ferrule_tensor) -> ferrule_status;
    pub fn ferrule_write(context: *const ferrule_context, path: *const c_char, tensor: *const ferrule_tensor) -> ferrule_status;
    pub fn ferrule_read_part(context: *const ferrule_context, path: *const c_char, dtype: i32, part: *mut ferrule_file_part) -> ferrule_status;
    pub fn ferrule_write_parts(context: *const ferrule_context, path: *const c_char, row_count: i64, nnz: i64, next: ferrule_next_rows, source: *mut c_void) -> ferrule_status;
}
