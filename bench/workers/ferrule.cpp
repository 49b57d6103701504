// Ferrule through its C ABI.
#include "ferrule/ferrule.h"

#include <array>
#include <memory>

#include "harness.h"

namespace bench {
namespace {

void check(ferrule_status status) {
  if (status != FERRULE_OK) throw std::runtime_error(ferrule_last_error());
}

template <class T>
T sized() {
  T value{};
  value.struct_size = sizeof value;
  return value;
}

// A descriptor that gives back what the library put into it.
struct Tensor : ferrule_tensor {
  Tensor() : ferrule_tensor(sized<ferrule_tensor>()) {}
  Tensor(const Tensor&) = delete;
  Tensor& operator=(const Tensor&) = delete;
  ~Tensor() { clear(); }

  void clear() {
    if ((flags & FERRULE_ALLOCATED) != 0) ferrule_free(data);
    ferrule_pattern_release(pattern);
    static_cast<ferrule_tensor&>(*this) = sized<ferrule_tensor>();
  }

  template <class T>
  void view(Array<T>& items) {
    data = items.data();
    buffer_bytes = std::ssize(items) * int64_t{sizeof(T)};
    dtype = std::is_integral_v<T> ? FERRULE_INT32 : FERRULE_FLOAT32;
    device_type = FERRULE_CPU;
    rank = 0;
    add_axis(std::ssize(items), 1);
  }

  // Describes the operand, a sparse one on a fresh pattern.
  void describe(Operand& x) {
    clear();
    if (x.sparse()) {
      Tensor indptr, indices, values;
      indptr.view(x.indptr);
      indices.view(x.indices);
      values.view(x.values);
      const int64_t extents[] = {x.rows, x.cols};
      return check(ferrule_csr(nullptr, extents, 2, &indptr, &indices, &values, this));
    }
    view(x.values);
    if (x.batch == 1 && x.cols == 1) return;
    rank = 0;
    if (x.batch > 1) add_axis(x.batch, x.step());
    add_axis(x.rows, x.transposed ? 1 : x.cols);
    add_axis(x.cols, x.transposed ? x.rows : 1);
  }

  void add_axis(int64_t length, int64_t stride) {
    shape[rank] = length;
    strides[rank++] = stride;
  }

  template <class Value>
  Result sparse_result() const {
    auto info = sized<ferrule_pattern_info>();
    check(ferrule_pattern_describe(pattern, &info));
    if (info.index_dtype != FERRULE_INT32) throw std::runtime_error("got 64-bit indices");
    return {info.rows, static_cast<const int32_t*>(info.indptr),
            static_cast<const int32_t*>(info.indices), static_cast<const Value*>(data) + offset};
  }
};

std::string ran_on() {
  auto report = sized<ferrule_report>();
  check(ferrule_last_run(&report));
  return std::string("back end ") + report.backend + ", ISA " + report.isa + ", " +
         std::to_string(report.threads) + " threads";
}

void read_file(Problem& p) {
  Tensor matrix;
  const auto read = [&] {
    matrix.clear();
    check(ferrule_read(nullptr, p.path.c_str(), FERRULE_NO_DTYPE, &matrix));
  };
  measure(p, {"read", read, "counted", [&] { return matrix.sparse_result<double>(); }});
}

class Product {
 public:
  explicit Product(Problem& problem) : p_(problem) {
    a_.describe(p_.a);
    b_.describe(p_.b);
    call_.op = FERRULE_OP_MATMUL;
    call_.inputs = inputs_.data();
    call_.input_count = inputs_.size();
    call_.outputs = &output_;
    call_.output_count = 1;
  }

  void into_dense() {
    c_.describe(p_.c);
    Method unplanned{"run", [this] { run(); }};
    // A pattern keeps its transpose, which would be a plan by another name.
    if (p_.b.sparse()) unplanned.before_each = [this] { b_.describe(p_.b); };
    measure(p_, unplanned, ran_on);
    plan((p_.a.sparse() ? 0b01 : 0) | (p_.b.sparse() ? 0b10 : 0));
    if (p_.a.sparse()) inputs_[0] = &b_;
    if (p_.kind() != Kind::kDenseDense) call_.input_count = 1;
    measure(p_, {"plan", [this] { run(); }, "planned"}, ran_on);
  }

  void into_sparse() {
    const auto result = [this] { return c_.sparse_result<float>(); };
    const auto whole = [this] {
      c_.clear();
      run();
    };
    measure(p_, {"run", whole, "counted", result}, ran_on);
    plan(0);
    whole();
    std::fill_n(static_cast<float*>(c_.data) + c_.offset, c_.shape[0], NAN);
    measure(p_, {"refill", [this] { run(); }, "planned", result}, ran_on);
  }

 private:
  void run() { check(ferrule_run(&call_)); }

  void plan(uint32_t constant_inputs) {
    ferrule_plan* made = nullptr;
    check(ferrule_plan_create(&call_, constant_inputs, &made));
    plan_.reset(made, ferrule_plan_destroy);
    call_.plan = made;
  }

  Problem& p_;
  Tensor a_, b_, c_;
  std::array<const ferrule_tensor*, 2> inputs_{&a_, &b_};
  ferrule_tensor* output_ = &c_;
  ferrule_call call_ = sized<ferrule_call>();
  std::shared_ptr<ferrule_plan> plan_;
};

void contend(Problem& p) {
  if (p.kind() == Kind::kRead) return read_file(p);
  if (p.kind() == Kind::kSparseSparse) return Product(p).into_sparse();
  Product(p).into_dense();
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
