// Dense products, and vector math.
#include "backends/mkl/library.h"
#include "backends/mkl/parts.h"

namespace ferrule::impl::mkl {
namespace {

using vendor::Gemm;

// Given for each call, so no setting changes: high accuracy, no errno, and subnormals kept.
constexpr int64_t kVectorMode = 0x2 | 0x100 | 0x140000;

// By pointers, because MKL's strided batch forbids an operand that the items share.
template <class T, class Int>
void multiply_batch(const Functions<T, Int>& mkl, const Gemm& g) {
  const Buffer<const T*> factors(2 * g.items());
  const Buffer<T*> results(g.items());
  for (int64_t i = 0; i < g.items(); ++i) {
    factors[i] = Gemm::item<T>(g.a, i);
    factors[g.items() + i] = Gemm::item<T>(g.b, i);
    results[i] = Gemm::item<T>(g.c, i);
  }
  const Gemm::Factor left(g.a);
  const Gemm::Factor right(g.b);
  const int transpose_a = vendor::transposition(left.is_transposed);
  const int transpose_b = vendor::transposition(right.is_transposed);
  const auto narrow = [](auto... numbers) { return std::array{static_cast<Int>(numbers)...}; };
  const auto [m, n, k, lda, ldb, items] =
      narrow(g.m(), g.n(), g.k(), left.leading, right.leading, g.items());
  const T one = 1;
  const T zero = 0;
  mkl.gemm_batch(vendor::kRowMajor, &transpose_a, &transpose_b, &m, &n, &k, &one, factors.data(),
                 &lda, &factors[g.items()], &ldb, &zero, results.data(), &n, 1, &items);
}

}  // namespace

void multiply(const Gemm& g) {
  with_functions(g.c.dtype, false, [&](const auto& mkl) {
    g.items() == 1 ? mkl.multiply(g, 0) : multiply_batch(mkl, g);
  });
}

void run_vector_function(const Call& call, const char* name) {
  const View& y = call.result;
  const Array a = vendor::laid_out_like(call.context, call.inputs[0], y);
  const Array b =
      call.inputs.size() == 2 ? vendor::laid_out_like(call.context, call.inputs[1], y) : Array();
  with_functions(y.dtype, false, [&]<class T, class Int>(const Functions<T, Int>& mkl) {
    const std::string symbol = std::string("vm") + vendor::kLetter<T> + name + mkl.kSuffix;
    void (*function)() = nullptr;
    if (!library().file.find(symbol, function))
      fail(FERRULE_DECLINED, call.op.info.name, ": this MKL lacks ", symbol);
    constexpr int64_t kMostAtOnce = 1 << 30;
    for (int64_t i = 0; i < y.size(); i += kMostAtOnce) {
      const auto count = static_cast<Int>(std::min(kMostAtOnce, y.size() - i));
      if (call.inputs.size() == 1) {
        reinterpret_cast<void (*)(Int, const T*, T*, int64_t)>(function)(
            count, a.as<T>() + i, y.as<T>() + i, kVectorMode);
      } else {
        reinterpret_cast<void (*)(Int, const T*, const T*, T*, int64_t)>(function)(
            count, a.as<T>() + i, b.as<T>() + i, y.as<T>() + i, kVectorMode);
      }
    }
  });
}

}  // namespace ferrule::impl::mkl
