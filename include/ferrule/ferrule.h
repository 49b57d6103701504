/* Ferrule's C ABI. Every binding is built on these functions.
 *
 * Ops are data: a ferrule_call names one by its id and lists its inputs, attributes and outputs in
 * the order of the op reference. Structs that may grow begin with their own size, which the caller
 * sets to sizeof(the struct). Every function may be called from many threads at once, and after
 * fork. A function that fails leaves its inputs untouched; ferrule_last_error() gives the cause. */
#ifndef FERRULE_FERRULE_H_
#define FERRULE_FERRULE_H_

/* NOLINTBEGIN(modernize-*,performance-enum-size): this header is C. */
#include <stddef.h>
#include <stdint.h>

#ifndef FERRULE_BUILDING /* The library has its own names, and a new op need not recompile it all. \
                          */
#include "ferrule/generated/op_ids.h"
#endif

#if defined(_WIN32) && defined(FERRULE_BUILDING)
#define FERRULE_API __declspec(dllexport)
#elif defined(_WIN32)
#define FERRULE_API
#else
#define FERRULE_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status ---- */

typedef enum ferrule_status {
  FERRULE_OK = 0,
  FERRULE_INVALID_ARGUMENT = 1, /* a shape, value, index, setting or the contents of a file */
  FERRULE_INVALID_DTYPE = 2,    /* a dtype, or dense where sparse is needed and the reverse */
  FERRULE_OUT_OF_MEMORY = 3,
  FERRULE_DECLINED = 4, /* no permitted back end takes the op; the message has their reasons */
  FERRULE_IO_ERROR = 5, /* the system refused to open, read or write a file */
  FERRULE_INTERNAL_ERROR = 6,
  FERRULE_INTERRUPTED = 7,    /* the context's `interrupt` asked for it */
  FERRULE_FUNCTION_FAILED = 8 /* the `body` of a ferrule_function_call returned 0 */
} ferrule_status;

/* The message of this thread's last failure, valid until its next one. */
FERRULE_API const char* ferrule_last_error(void);

FERRULE_API const char* ferrule_version(void);

/* ---- Tensors ---- */

#define FERRULE_MAX_RANK 32

/* DLPack's type code times 256, plus the width in bits. */
typedef enum ferrule_dtype {
  FERRULE_NO_DTYPE = 0,
  FERRULE_INT32 = 0x020,
  FERRULE_INT64 = 0x040,
  FERRULE_UINT8 = 0x108,
  FERRULE_FLOAT16 = 0x210,
  FERRULE_FLOAT32 = 0x220,
  FERRULE_FLOAT64 = 0x240,
  FERRULE_BFLOAT16 = 0x410,
  FERRULE_BOOL = 0x608
} ferrule_dtype;

/* DLPack's device types. */
enum { FERRULE_CPU = 1, FERRULE_CUDA = 2, FERRULE_OPENCL = 4, FERRULE_HIP = 10 };

/* Added to the device type of a recorded value; see "Functions". */
enum { FERRULE_RECORDED = 0x100 };

/* The flags of a tensor. Any other bit is refused. */
enum {
  /* The tensor is refused as an output. */
  FERRULE_READ_ONLY = 1,
  /* A float64 or int64 of rank 0 that stands for a plain number: it takes the other inputs' dtype.
   */
  FERRULE_SCALAR = 2,
  /* Set by the library on a result that it allocated: pass `data` to ferrule_free. A result
   * without this flag is a view of the input that has the same `data`. */
  FERRULE_ALLOCATED = 4
};

/* Where a sparse matrix has entries: CSR indices, sorted and without duplicates. A stack holds
 * those of several matrices, whose rows follow one another. Immutable and reference-counted. */
typedef struct ferrule_pattern ferrule_pattern;

/* A view of memory. Element (i, j, ...) is number offset + i * strides[0] + j * strides[1] + ...
 * of the buffer. Strides may be zero or negative. With a pattern, the tensor is sparse and the view
 * describes its stored values, of shape [..., nnz]. Its own shape is then [..., rows, cols], or for
 * a stack [..., items, rows, cols].
 *
 * On CUDA and HIP, `data` is a device pointer of the device's primary context. On OpenCL it is an
 * address that stands for a buffer of this library's, and cannot be read. */
typedef struct ferrule_tensor {
  uint32_t struct_size;
  uint32_t flags;
  void* data; /* the start of the buffer, aligned for the dtype */
  int64_t buffer_bytes;
  int64_t offset; /* in elements, like the strides */
  ferrule_pattern* pattern;
  int32_t dtype; /* a ferrule_dtype */
  int32_t device_type;
  int32_t device_id;
  int32_t rank;
  int64_t shape[FERRULE_MAX_RANK];
  int64_t strides[FERRULE_MAX_RANK];
} ferrule_tensor;

/* The check that every call makes of its tensors: a known dtype, and a view inside its buffer. */
FERRULE_API ferrule_status ferrule_check_tensor(const ferrule_tensor* tensor);

/* Memory from the library's cache, aligned to 64 bytes. ferrule_free takes NULL too, and the memory
 * of a result on a device, even while work on it is pending. */
FERRULE_API ferrule_status ferrule_allocate(int64_t bytes, void** data);
FERRULE_API void ferrule_free(void* data);
/* Frees the kept graphs and factors, and returns the cached, unused memory to the system and the
 * devices. */
FERRULE_API void ferrule_trim_cache(void);

/* ---- Contexts ---- */

/* A host's way to run work(job) once on each of some threads, so that its pool and the library's do
 * not compete for the cores. It returns 1 when all calls have returned, or 0 without making any,
 * which leaves the job to the library's pool. `threads` says how many would help. */
typedef int32_t (*ferrule_host_threads)(int32_t threads, void (*work)(void*), void* job);

/* Asked on the calling thread, about once for each millisecond of a long call's work, and all the
 * time while that thread waits for others. If it returns other than 0, the call ends with
 * FERRULE_INTERRUPTED. Its inputs are then whole, and an output that the caller gave may be written
 * in part; so it is not asked while an input is being overwritten. It may call the library. */
typedef int32_t (*ferrule_interrupt)(void* data);

/* How a call runs. A member that is zero or NULL takes the process's default, which starts out as
 * the environment says. */
typedef struct ferrule_context {
  uint32_t struct_size;
  int32_t threads;
  const char* backends; /* in order of preference, such as "native,reference" */
  const char* isa;      /* the highest instruction set to use, such as "sse4" */
  int32_t strict;       /* 1: only the first back end may run an op; -1: any in the list may */
  /* A CUDA or HIP stream of the tensors' device; 1 is the legacy default stream. NULL gives each
   * thread a stream of its own. The default context takes only NULL here and in the members below.
   */
  void* stream;
  ferrule_host_threads host_threads; /* for this call alone */
  ferrule_interrupt interrupt;
  void* interrupt_data;
} ferrule_context;

/* The strings that this stores stay valid for the life of the process. */
FERRULE_API ferrule_status ferrule_get_default_context(ferrule_context* context);
/* Changes the members that are not zero or NULL. */
FERRULE_API ferrule_status ferrule_set_default_context(const ferrule_context* context);

/* The CPUs that this process may use, by its affinity mask and its container's quota. */
FERRULE_API ferrule_status ferrule_cpu_count(int32_t* count);

/* Lends a host's threads to all calls in the process. NULL undoes it, as does fork in the child. */
FERRULE_API ferrule_status ferrule_set_host_threads(ferrule_host_threads run);

/* The names of all known back ends and of this CPU's instruction sets, best first; NULL past the
 * end. */
FERRULE_API const char* ferrule_backend_name(size_t index);
FERRULE_API const char* ferrule_isa_name(size_t index);
/* FERRULE_OK if the back end is usable here and has the op (any op, for 0); otherwise
 * FERRULE_DECLINED with the reason. */
FERRULE_API ferrule_status ferrule_check_backend(const char* name, uint32_t op);

/* Adds a prefix, such as an interpreter's, to those searched for the back ends that are not loaded
 * yet. The path is absolute. */
FERRULE_API ferrule_status ferrule_add_search_prefix(const char* path);
/* Loads each back end and runs a small op on it. `json` gets what `ferrule doctor --json` prints,
 * which is valid until this thread calls again. */
FERRULE_API ferrule_status ferrule_doctor(const char** json);

/* Who ran this thread's last op. The strings are empty before the first, and valid until the next.
 */
typedef struct ferrule_report {
  uint32_t struct_size;
  int32_t threads; /* how many the back end could use; small work stays on one */
  const char* backend;
  const char* isa;
  const char* declined; /* the reason of each back end that was asked before, a line each */
} ferrule_report;

FERRULE_API ferrule_status ferrule_last_run(ferrule_report* report);

/* The relative residual after each iteration of this thread's latest iterative solve, for its last
 * right-hand side. An interrupt hook sees those so far. They are valid until the next iteration. */
FERRULE_API ferrule_status ferrule_last_residuals(const double** residuals, size_t* count);

/* ---- Devices ----
 *
 * An op runs where its tensors are, which must be one place, and a call on a device returns when
 * its work is queued. The library orders the work on memory that it allocated, whatever the thread
 * or stream. Of other memory, it leaves the order on the caller's streams to the caller, unless
 * that has gone through ferrule_adopt. */

/* Opens the device of a name such as "cpu", "cuda", "hip:1" or "opencl". */
FERRULE_API ferrule_status ferrule_find_device(const char* name, int32_t* type, int32_t* id);

/* Copies a dense or sparse tensor to a device, or to the CPU. `result` is an output as in
 * ferrule_run, but the caller's must have no gaps. The call returns when `tensor` may be changed;
 * with a result on the CPU, it also does what ferrule_synchronize does. */
FERRULE_API ferrule_status ferrule_transfer(const ferrule_context* context,
                                            const ferrule_tensor* tensor, int32_t type, int32_t id,
                                            ferrule_tensor* result);

/* Waits for the context's stream, and fails if an op on it has met an index out of range. */
FERRULE_API ferrule_status ferrule_synchronize(const ferrule_context* context, int32_t type,
                                               int32_t id);

/* For exchange with other libraries: makes the context's stream wait for the work that this library
 * has queued on the tensor, and counts what is queued there next as work on it. `stream`, unless it
 * is NULL, gets that stream. If an op that may have made the tensor has indices that are still
 * unchecked, it waits for the check, and fails as ferrule_synchronize does. */
FERRULE_API ferrule_status ferrule_acquire(const ferrule_context* context,
                                           const ferrule_tensor* tensor, void** stream);

/* The reverse, for another library's tensor that is ready once the context's stream has done what
 * it has been given so far. This library's work on it then waits for that, on any stream. */
FERRULE_API ferrule_status ferrule_adopt(const ferrule_context* context,
                                         const ferrule_tensor* tensor);

/* ---- Sparse matrices ---- */

/* Checks CSR arrays (int32 or int64 indices; float32 or float64 values) and describes the matrix
 * in `result`, which holds a new reference to its pattern. The indices are copied. If the columns
 * are sorted and unique the result is a view of `values`; otherwise duplicates are added up into
 * allocated values. `shape` is [rows, cols] or the tensor's whole shape; if it has two axes more
 * than `values`, the pattern is a stack. */
FERRULE_API ferrule_status ferrule_csr(const ferrule_context* context, const ferrule_tensor* values,
                                       const ferrule_tensor* indices, const ferrule_tensor* indptr,
                                       const int64_t* shape, int32_t rank, ferrule_tensor* result);

typedef struct ferrule_pattern_info {
  uint32_t struct_size;
  int32_t index_dtype; /* of both arrays, which live as long as the pattern */
  int64_t items;       /* of a stack; otherwise -1 */
  int64_t rows;
  int64_t cols;
  int64_t nnz;
  const void* indptr;  /* rows + 1; of a stack, items * rows + 1 */
  const void* indices; /* nnz */
} ferrule_pattern_info;

FERRULE_API ferrule_status ferrule_pattern_describe(const ferrule_pattern* pattern,
                                                    ferrule_pattern_info* info);
/* Both take NULL too. */
FERRULE_API void ferrule_pattern_retain(ferrule_pattern* pattern);
FERRULE_API void ferrule_pattern_release(ferrule_pattern* pattern);

/* ---- Ops ---- */

typedef enum ferrule_kind {
  FERRULE_KIND_DEFAULT = 0, /* as an attribute's value: the op's default */
  FERRULE_KIND_INT = 1,
  FERRULE_KIND_FLOAT = 2,
  FERRULE_KIND_BOOL = 3,
  FERRULE_KIND_INTS = 4, /* one int may stand for a list; pairs follow one another; a device is its
                            type and id, or its name as a FERRULE_KIND_CHOICE */
  FERRULE_KIND_FLOATS = 5,
  FERRULE_KIND_CHOICE = 6, /* one word of a fixed list */
  FERRULE_KIND_NONE = 7,   /* as the value of a FERRULE_ARGUMENT_OPTIONAL attribute */
  FERRULE_KIND_TENSOR =
      8 /* as the value of an int or a float: a tensor of rank 0, such as a recorded number */
} ferrule_kind;

typedef struct ferrule_attribute {
  int32_t kind;  /* a ferrule_kind */
  int32_t count; /* of ints or floats */
  union {
    int64_t integer; /* a bool too */
    double real;
    const int64_t* ints;
    const double* floats;
    const char* choice;
    const ferrule_tensor* tensor;
  } value;
} ferrule_attribute;

enum {
  /* The gradient reads this input's elements. Of an attribute: unless that is none, the gradient
   * may read the result's. */
  FERRULE_ARGUMENT_SAVED = 1,
  FERRULE_ARGUMENT_UPDATED = 2, /* the op changes this input in place */
  FERRULE_ARGUMENT_NUMBER = 4,  /* a FERRULE_SCALAR may stand for this input */
  /* The input may be NULL, or be past the call's count; the attribute may be FERRULE_KIND_NONE. */
  FERRULE_ARGUMENT_OPTIONAL = 8,
  FERRULE_ARGUMENT_LIST = 16 /* the op's only input, which stands for one tensor or more */
};

/* These stand in arrays, so the struct never grows: ferrule_op_info would gain another array. */
typedef struct ferrule_argument_info {
  const char* name;
  const char* type;          /* in words, such as "dense or sparse" or "none | mean | sum" */
  const char* default_value; /* as Python writes it; NULL if the argument is required */
  int32_t kind;              /* a ferrule_kind */
  uint32_t flags;
} ferrule_argument_info;

typedef struct ferrule_op_info {
  uint32_t struct_size;
  uint32_t id;
  const char* name;
  const char* summary;
  const ferrule_argument_info* arguments; /* the inputs, then the attributes */
  int32_t input_count;
  int32_t attribute_count;
  int32_t output_count;
  int32_t differentiable;
} ferrule_op_info;

/* The table of ops; NULL past its end. */
FERRULE_API const ferrule_op_info* ferrule_op_at(size_t index);

/* The work on an op that depends only on shapes and patterns, done once. Immutable. */
typedef struct ferrule_plan ferrule_plan;

typedef struct ferrule_call {
  uint32_t struct_size;
  uint32_t op;                    /* a ferrule_op_id */
  const ferrule_context* context; /* NULL for the default */
  /* Or NULL. A plan stands for the op, its attributes, its constant inputs and its back end, so
   * `op` and `attributes` are not read and `inputs` lists only the other inputs. */
  const ferrule_plan* plan;
  const ferrule_tensor* const* inputs;
  size_t input_count;
  const ferrule_attribute* attributes; /* those past the count take their defaults */
  size_t attribute_count;
  ferrule_tensor* const* outputs;
  size_t output_count;
} ferrule_call;

/* Describes each result in `outputs`: all but `data`. A sparse result holds a new reference to its
 * pattern, whose making is the symbolic phase: pass a plan so that ferrule_run need not repeat it.
 */
FERRULE_API ferrule_status ferrule_infer(const ferrule_call* call);

/* Runs the op. An output with a dtype is the caller's memory and is filled; it may have any strides
 * and may overlap the inputs. An output with FERRULE_NO_DTYPE is described by the library, which
 * allocates it (see FERRULE_ALLOCATED) and, if it is sparse, gives it a reference to its pattern.
 * Of several results, those past `output_count` are dropped.
 */
FERRULE_API ferrule_status ferrule_run(const ferrule_call* call);
/* Runs calls of ops that work in place and have no result, such as an optimizer's step for each of
 * a model's tensors, as if one after the other. All are checked before any runs, and small ones run
 * side by side. */
FERRULE_API ferrule_status ferrule_run_all(const ferrule_call* calls, size_t count);

/* The vector-Jacobian product of the call's first result with `cotangent`, which for a result of
 * rank 0 may be a FERRULE_SCALAR. `gradients` has an element for each of the call's inputs: NULL if
 * that gradient is not wanted, otherwise an output as in ferrule_run. Inputs that are not
 * FERRULE_ARGUMENT_SAVED may have NULL data. `outputs` may be empty. The first result, given there,
 * spares finding its pattern again, or, where an attribute is FERRULE_ARGUMENT_SAVED and its data
 * is not NULL, its elements. The indices of topk or a max pool, as the second, spare choosing them
 * again. */
FERRULE_API ferrule_status ferrule_vjp(const ferrule_call* call, const ferrule_tensor* cotangent,
                                       ferrule_tensor* const* gradients);

/* Counts the library's own writes to a tensor's elements, through any view of them, so that a
 * caller who keeps an input for ferrule_vjp can tell whether it has changed. */
typedef struct ferrule_watch ferrule_watch;

FERRULE_API ferrule_status ferrule_watch_create(const ferrule_tensor* tensor,
                                                ferrule_watch** watch);
/* Both take NULL too. */
FERRULE_API int64_t ferrule_watch_writes(const ferrule_watch* watch);
FERRULE_API void ferrule_watch_destroy(ferrule_watch* watch);

/* Plans the call, whose outputs are not read. Bit i of `constant_inputs` binds input i: the plan
 * keeps a copy of it. */
FERRULE_API ferrule_status ferrule_plan_create(const ferrule_call* call, uint32_t constant_inputs,
                                               ferrule_plan** plan);
FERRULE_API void ferrule_plan_destroy(ferrule_plan* plan);

/* ---- Functions ----
 *
 * These differentiate or compile a whole function of tensors. They call its body once with recorded
 * values, which have FERRULE_RECORDED in their device type and no elements. Until the body returns,
 * ferrule_run and ferrule_vjp on its thread compute nothing: they note the call, and give recorded
 * values. Take views of those as of any tensor, by changing the offset, shape and strides; `data`
 * names the buffer, and must not be read or freed. A body may call these functions too, which then
 * return recorded values. */

/* It calls ferrule_return and returns 1, or returns 0 to give up. `arguments` are borrowed. */
typedef int32_t (*ferrule_body)(void* data, const ferrule_tensor* arguments, size_t count);

typedef struct ferrule_function_call {
  uint32_t struct_size;
  const ferrule_context* context; /* NULL for the default; each op in the body has its own */
  ferrule_body body;
  void* data;
  const ferrule_tensor* const* arguments; /* tensors, or FERRULE_SCALAR numbers */
  size_t argument_count;
  /* For each argument, whether it is differentiated (NULL: all are), or for a compiled function
   * whether it is constant (NULL: none is). */
  const uint8_t* chosen;
} ferrule_function_call;

/* The library fills this in. Take over each tensor as an output that ferrule_run has described, and
 * then pass `tensors` to ferrule_free. */
typedef struct ferrule_results {
  uint32_t struct_size;
  int64_t tag; /* what the body gave ferrule_return */
  size_t count;
  ferrule_tensor* tensors;
} ferrule_results;

/* Whether a body is running on this thread. */
FERRULE_API int32_t ferrule_is_recording(void);
/* Names a body's results. `tag` is any number of the caller's, which a replay returns again. */
FERRULE_API ferrule_status ferrule_return(const ferrule_tensor* const* results, size_t count,
                                          int64_t tag);

/* What keeps an allocation alive. The functions get `held`, and may be called on any thread. */
typedef struct ferrule_owner {
  uint32_t struct_size;
  const void* identity; /* the same for all views of the allocation; NULL if it has no owner */
  void* held;
  void (*release)(void* held); /* or NULL */
  /* Whether anything else still holds the allocation; NULL for yes. If nothing does once the body
   * has returned, the body made it for itself, so each replay starts from the elements that it has
   * now. */
  int32_t (*is_shared)(void* held);
} ferrule_owner;

/* A recording copies a real tensor that an op is given, unless this has been called for its `data`
 * first. Then each replay reads it anew, and ops may write to it. The library releases the owner,
 * even if this fails. */
FERRULE_API ferrule_status ferrule_keep(const ferrule_tensor* tensor, const ferrule_owner* owner);
/* The recorded value that an op would get for this real tensor. */
FERRULE_API ferrule_status ferrule_capture(const ferrule_tensor* tensor, ferrule_tensor* recorded);
/* Whether a recorded op writes to some of a real tensor. Its elements then lack that write until
 * the body has returned. */
FERRULE_API ferrule_status ferrule_is_written(const ferrule_tensor* tensor, int32_t* answer);
/* The value that a recorded number has now, as an int or a float. The recording then holds only for
 * that value, and a compiled function is recorded again for another. */
FERRULE_API ferrule_status ferrule_fix(const ferrule_tensor* number, ferrule_attribute* value);

/* Of a body that returns one floating-point tensor of rank 0: that value if `with_value`, and then
 * the gradient of each chosen argument. */
FERRULE_API ferrule_status ferrule_function_grad(const ferrule_function_call* call,
                                                 int32_t with_value, ferrule_results* results);
/* The body's results, and then their tangents, from a tangent for each chosen argument. */
FERRULE_API ferrule_status ferrule_function_jvp(const ferrule_function_call* call,
                                                const ferrule_tensor* const* tangents, size_t count,
                                                ferrule_results* results);

/* Keeps its own copy of what it needs. One that is made inside a body serves only there. */
typedef struct ferrule_pullback ferrule_pullback;

FERRULE_API ferrule_status ferrule_function_vjp(const ferrule_function_call* call,
                                                ferrule_results* results,
                                                ferrule_pullback** pullback);
/* The gradient of each chosen argument, from a cotangent for each result; NULL stands for zero. */
FERRULE_API ferrule_status ferrule_pullback_run(const ferrule_pullback* pullback,
                                                const ferrule_context* context,
                                                const ferrule_tensor* const* cotangents,
                                                size_t count, ferrule_results* results);
FERRULE_API void ferrule_pullback_destroy(ferrule_pullback* pullback);

/* The last 64 programs that one function has been recorded as. */
typedef struct ferrule_compiled ferrule_compiled;

FERRULE_API ferrule_status ferrule_compiled_create(ferrule_compiled** compiled);
/* Replays the program for this `key` and context, and for arguments of these dtypes, shapes,
 * strides and patterns. It calls the body only if there is none. A constant argument is copied
 * once, and is then known by its address: have the body ferrule_keep it, so that no other tensor
 * can get that. */
FERRULE_API ferrule_status ferrule_compiled_run(ferrule_compiled* compiled,
                                                const ferrule_function_call* call, int64_t key,
                                                ferrule_results* results);
/* That program in words, valid until this thread calls again. For `with_times` it runs a few times,
 * on copies of the tensors that it changes. */
FERRULE_API ferrule_status ferrule_compiled_program(ferrule_compiled* compiled,
                                                    const ferrule_function_call* call, int64_t key,
                                                    int32_t with_times, const char** text);
FERRULE_API void ferrule_compiled_destroy(ferrule_compiled* compiled);

/* ---- Files: .mtx, .mtx.gz and .npy; paths are UTF-8 ---- */

/* Describes the file's tensor in `result`, as ferrule_run does an output that it allocates. With
 * FERRULE_NO_DTYPE, Matrix Market gives float64 and .npy the file's own dtype. */
FERRULE_API ferrule_status ferrule_read(const ferrule_context* context, const char* path,
                                        int32_t dtype, ferrule_tensor* result);
/* Replaces the file whole or not at all. */
FERRULE_API ferrule_status ferrule_write(const ferrule_context* context, const char* path,
                                         const ferrule_tensor* tensor);

/* A share of a file, for one of several readers. Of a .npy file it is that fraction of the first
 * axis, and of Matrix Market the lines that start in that fraction of the bytes. Of a compressed
 * file, what comes before is inflated and dropped. */
typedef struct ferrule_file_part {
  uint32_t struct_size;
  /* The caller sets these. The share runs from begin / total to end / total. */
  int64_t begin;
  int64_t end;
  int64_t total;
  /* Outputs as in ferrule_read. The last two are described for a coordinate file alone, and count
   * from 0; they have the mirrored entries too. Of an array file, the values are as it lists them.
   */
  ferrule_tensor* values;
  ferrule_tensor* rows;
  ferrule_tensor* cols;
  /* The library sets the rest: first the extent of the whole tensor's first axis. */
  int64_t row_count;
  /* Of Matrix Market; otherwise -1. No reader alone can tell whether the file is whole: the entries
   * of all shares must add up to those that it promises. */
  int64_t col_count;
  int64_t entries;
  int64_t promised_entries;
  int32_t symmetry; /* 1, or -1 if it is skew; otherwise 0 */
  int32_t
      triangles; /* of a mirrored file: 1 if it lists entries below the diagonal, plus 2 above */
} ferrule_file_part;

FERRULE_API ferrule_status ferrule_read_part(const ferrule_context* context, const char* path,
                                             int32_t dtype, ferrule_file_part* part);

/* Gives the next rows of a tensor, which stay valid until it is called again, or NULL after the
 * last. It returns 1, or 0 to abandon the file. */
typedef int32_t (*ferrule_next_rows)(void* source, const ferrule_tensor** rows);
/* Writes a tensor that comes in one run of rows or more: a sparse matrix with `nnz` entries to
 * Matrix Market, or a dense tensor to .npy. It replaces the file whole or not at all. */
FERRULE_API ferrule_status ferrule_write_parts(const ferrule_context* context, const char* path,
                                               int64_t row_count, int64_t nnz,
                                               ferrule_next_rows next, void* source);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size) */

#endif /* FERRULE_FERRULE_H_ */
