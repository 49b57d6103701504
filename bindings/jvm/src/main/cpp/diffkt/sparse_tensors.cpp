#include "diffkt/sparse_tensors.h"

#include <numeric>
#include <vector>

#include "generated/sparse.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl::diffkt {
namespace {

using jvm::made;

struct Classes {
  explicit Classes(JNIEnv* env) {
    const auto find = [&](const char* name) {
      jclass local = made(env->FindClass(name));
      auto* global = static_cast<jclass>(env->NewGlobalRef(local));
      env->DeleteLocalRef(local);
      if (global == nullptr) throw std::bad_alloc();
      return global;
    };
    const auto field = [&](jclass type, const char* name, const char* signature) {
      return made(env->GetFieldID(type, name, signature));
    };
    const auto method = [&](jclass type, const char* name, const char* signature) {
      return made(env->GetMethodID(type, name, signature));
    };
    tensor = find("org/diffkt/SparseFloatTensor");
    tensor_shape = field(tensor, "shape", "Lorg/diffkt/Shape;");
    tensor_values = field(tensor, "values", "[F");
    tensor_dims = field(tensor, "dims", "Ljava/util/List;");
    make_tensor = method(tensor, "<init>", "(Lorg/diffkt/Shape;[FLjava/util/List;)V");
    shape = find("org/diffkt/Shape");
    shape_dims = field(shape, "dims", "[I");
    make_shape = method(shape, "<init>", "([I)V");
    level = find("org/diffkt/DimData");
    level_inner = field(level, "inner", "[I");
    level_outer = field(level, "outer", "[I");
    make_level = method(level, "<init>", "([I[I)V");
    jclass any_list = made(env->FindClass("java/util/List"));
    list_size = method(any_list, "size", "()I");
    list_get = method(any_list, "get", "(I)Ljava/lang/Object;");
    env->DeleteLocalRef(any_list);
    list = find("java/util/ArrayList");
    make_list = method(list, "<init>", "(I)V");
    list_add = method(list, "add", "(Ljava/lang/Object;)Z");
  }

  jclass tensor, shape, level, list;
  jfieldID tensor_shape, tensor_values, tensor_dims, shape_dims, level_inner, level_outer;
  jmethodID make_tensor, make_shape, make_level, make_list, list_size, list_get, list_add;
};

// Finding a class runs its initialiser, which may call a native method, so no lock may be held.
const Classes& classes(JNIEnv* env) {
  static const auto& known = *new Lazy<Classes>;
  return known.get([&] { return Classes(env); });
}

template <class Index>
jintArray new_ints(JNIEnv* env, const Index* items, int64_t count) {
  if constexpr (sizeof(Index) == sizeof(jint)) {
    jintArray array = made(env->NewIntArray(static_cast<jsize>(count)));
    env->SetIntArrayRegion(array, 0, static_cast<jsize>(count),
                           reinterpret_cast<const jint*>(items));
    return array;
  } else {
    const std::vector<jint> narrow(items, items + count);
    return new_ints(env, narrow.data(), count);
  }
}

// The starts are not checked yet, and another thread may change them, so this returns a copy.
std::vector<int64_t> checked_starts(const Where& where, const View& starts, int64_t end) {
  std::vector<int64_t> copy(starts.as<int32_t>(), starts.as<int32_t>() + starts.size());
  if (copy.front() != 0 || copy.back() != end || !std::ranges::is_sorted(copy))
    where.bad_value("got an outer array that falls or does not start at 0, expected starts");
  return copy;
}

}  // namespace

SparseArgument::SparseArgument(Method& method, const char* argument, jobject tensor)
    : where_(method.at(argument)) {
  JNIEnv* env = method.env;
  const Classes& c = classes(env);
  if (env->EnsureLocalCapacity(32) != JNI_OK) throw jvm::Pending();
  if (tensor == nullptr) where_.bad_value("got null, expected a sparse tensor");
  jobject extents = env->GetObjectField(tensor, c.tensor_shape);
  jobject levels = env->GetObjectField(tensor, c.tensor_dims);
  if (extents == nullptr || levels == nullptr) where_.bad_value("got null for its shape or dims");
  shape_ =
      method.ints(argument, static_cast<jintArray>(env->GetObjectField(extents, c.shape_dims)));
  if (shape_.size() < 2 || shape_.size() > 3 || std::ranges::min(shape_) < 1)
    where_.bad_value("got shape ", shape_, ", expected two or three extents of 1 or more");
  const jint count = env->CallIntMethod(levels, c.list_size);
  jvm::check_pending(env);
  if (count != shape_.size() - 1)
    where_.bad_value("got ", count, " dims, expected ", shape_.size() - 1, " for shape ", shape_);
  int64_t groups = shape_[0];
  for (jint i = 0; i < count; ++i) {
    jobject level = env->CallObjectMethod(levels, c.list_get, i);
    jvm::check_pending(env);
    rows_ = std::exchange(columns_, read_level(method, level, groups));
    groups = columns_.indices->size();
  }
  auto* values = static_cast<jarray>(env->GetObjectField(tensor, c.tensor_values));
  if (const jsize held = method.length(argument, values); held < groups)
    where_.bad_value("got ", held, " values, expected one for each of its ", groups, " entries");
  values_ = &method.input(argument, values, {groups});
}

SparseArgument::Level SparseArgument::read_level(Method& method, jobject level,
                                                 int64_t groups) const {
  JNIEnv* env = method.env;
  const Classes& c = classes(env);
  if (level == nullptr || env->IsInstanceOf(level, c.level) == JNI_FALSE)
    where_.bad_value("got something else among its dims, expected DimData");
  auto* outer = static_cast<jintArray>(env->GetObjectField(level, c.level_outer));
  auto* inner = static_cast<jintArray>(env->GetObjectField(level, c.level_inner));
  if (const jsize held = method.length(where_.argument, outer); held <= groups)
    where_.bad_value("got an outer array of ", held, " starts, expected ", groups + 1);
  jint end = 0;
  env->GetIntArrayRegion(outer, static_cast<jsize>(groups), 1, &end);
  if (const jsize held = method.length(where_.argument, inner); end < 0 || end > held) {
    where_.bad_value("got an outer array that ends at ", end,
                     ", expected 0 to the length of inner, ", held);
  }
  return {&method.input(where_.argument, outer, {groups + 1}, DType::kInt32),
          &method.input(where_.argument, inner, {end}, DType::kInt32)};
}

Array SparseArgument::matrix() const try {
  if (shape_.size() == 3) return stack();
  return checked_csr(context(), shape_, *columns_.starts, *columns_.indices, *values_);
} catch (const Error& error) {
  if (!std::string_view(error.what()).starts_with("csr: ")) throw;
  where_.bad_value("it is not a valid ", shape_, " tensor: ", error.what());
}

Array SparseArgument::stack() const {
  const int64_t nnz = values_->size();
  const int64_t all_rows = shape_[0] * shape_[1];
  const std::vector<int64_t> items = checked_starts(where_, *rows_.starts, rows_.indices->size());
  const std::vector<int64_t> starts = checked_starts(where_, *columns_.starts, nnz);
  const Buffer<int64_t> rows(rows_.indices->size());  // Counted through the stack.
  for (int64_t item = 0; item < shape_[0]; ++item) {
    for (int64_t i = items[item]; i < items[item + 1]; ++i) {
      const int64_t row = rows_.indices->as<int32_t>()[i];
      if (row < 0 || row >= shape_[1]) {
        where_.bad_value("got row ", row, " in item ", item, ", expected a value in [0, ",
                         shape_[1], ")");
      }
      rows[i] = item * shape_[1] + row;
    }
  }
  if (std::ranges::is_sorted(rows)) {
    const Buffer<int32_t> indptr(all_rows + 1, 0);
    for (int64_t i = 0; i < rows.size(); ++i)
      indptr[rows[i] + 1] += static_cast<int32_t>(starts[i + 1] - starts[i]);
    std::partial_sum(indptr.begin(), indptr.end(), indptr.begin());
    return checked_csr(context(), shape_,
                       View::row_major(indptr.data(), DType::kInt32, {indptr.size()}),
                       *columns_.indices, *values_);
  }
  const Buffer<int64_t> row_of(nnz);
  for (int64_t i = 0; i < rows.size(); ++i)
    std::fill(row_of.data() + starts[i], row_of.data() + starts[i + 1], rows[i]);
  const Context own = with_own_kernels(context());
  return apply(own, id::kCooToCsr,
               {View::row_major(row_of.data(), DType::kInt64, {nnz}),
                copy_of(own, *columns_.indices), *values_},
               CooToCsrParams{shape_});
}

jobject to_java(const Method& method, const View& matrix) {
  JNIEnv* env = method.env;
  const Classes& c = classes(env);
  const Dims shape = matrix.logical_shape();
  const int64_t nnz = matrix.pattern->nnz();
  if (nnz > INT32_MAX || shape[0] == INT32_MAX) {
    fail(FERRULE_INVALID_ARGUMENT, method.name, ": the result has shape ", shape, " and ", nnz,
         " entries, which is more than Java's arrays hold");
  }
  if (env->EnsureLocalCapacity(16) != JNI_OK) throw jvm::Pending();
  jobject levels = made(env->NewObject(c.list, c.make_list, shape.size() - 1));
  const auto add_level = [&](jintArray inner, jintArray outer) {
    env->CallBooleanMethod(levels, c.list_add,
                           made(env->NewObject(c.level, c.make_level, inner, outer)));
    jvm::check_pending(env);
  };
  const auto ints = [&](const auto& items) { return new_ints(env, &items[0], std::ssize(items)); };
  with_csr(*matrix.pattern, [&](const auto& csr) {
    jintArray columns = new_ints(env, csr.indices, nnz);
    if (shape.size() == 2) return add_level(columns, new_ints(env, csr.indptr, csr.rows + 1));
    std::vector<jint> items = {0};
    std::vector<jint> starts = {0};
    std::vector<jint> rows;
    for (int64_t first = 0; first < csr.rows; first += shape[1]) {
      for (int64_t row = first; row < first + shape[1]; ++row) {
        if (csr.row_length(row) == 0) continue;
        rows.push_back(static_cast<jint>(row - first));
        starts.push_back(static_cast<jint>(csr.indptr[row + 1]));
      }
      items.push_back(static_cast<jint>(rows.size()));
    }
    jintArray stored_rows = new_ints(env, rows.data(), std::ssize(rows));
    add_level(stored_rows, ints(items));
    add_level(columns, ints(starts));
  });
  jfloatArray values = made(env->NewFloatArray(static_cast<jsize>(nnz)));
  env->SetFloatArrayRegion(values, 0, static_cast<jsize>(nnz), matrix.as<float>());
  jobject extents = made(env->NewObject(c.shape, c.make_shape, ints(shape)));
  return made(env->NewObject(c.tensor, c.make_tensor, extents, values, levels));
}

}  // namespace ferrule::impl::diffkt
