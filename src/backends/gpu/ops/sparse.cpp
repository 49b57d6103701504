// The sparse products, transpose, and reading a cotangent at a pattern's entries.
#include "generated/sparse.h"

#include "backends/gpu/ops/layouts.h"
#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "backends/gpu/patterns.h"
#include "generated/products.h"
#include "ops/products/matmul.h"

namespace ferrule::impl::gpu {
namespace {

// One line of the cache.
constexpr int64_t kWidestTeam = 32;

// Rows that are gathered more than once repay a copy that makes each of them contiguous.
Array with_whole_rows(const View& x, int64_t gathers) {
  const bool repays =
      x.shape.back() > 1 && std::abs(x.strides.back()) > 1 && gathers > x.shape.end()[-2];
  if (!repays) return Array(x);
  Array rows = contiguous(x.distinct(), x.device);
  static_cast<View&>(rows) = rows.broadcast_to(x.shape);
  return rows;
}

// The parameters that spmm.cu and spmm_extreme.cu share, from `indptr` on.
struct SparseTimesDense {
  Launch& add_pattern(Launch& launch) const {
    return launch.indices(table(Table::kIndptr)).indices(table(Table::kIndices));
  }
  Launch& add_tensors(Launch& launch, const View& written) const {
    return launch.add(a, sets_of(a, batch), a.strides.back(), x, Matrices(x, batch), written,
                      Matrices(c, batch));
  }
  View table(Table which) const { return table_of(*a.pattern, which, c.device); }
  int64_t sets() const { return product(batch.sets); }
  int64_t width() const { return c.shape.back(); }
  int64_t item_rows() const { return a.pattern->extents().rows; }

  void add_up(bool averages) const {
    const int64_t rows = a.pattern->rows();
    const int64_t wide =
        lanes_for(width() <= 8 ? width() : divide_up(width(), kItems), kWidestTeam);
    const int64_t strips = divide_up(width(), kItems * wide);
    const auto pass = [&](int64_t tasks, int64_t entries, const View& pieces, const View& written) {
      const int64_t lanes = lanes_for(entries / 2, kWidestTeam / wide);
      Launch launch(c.device, "spmm", c.dtype);
      launch.define("JOINS", 0)
          .define("PIECE", kPieceEntries)
          .add(sets(), tasks, item_rows(), width(), wide, lanes, averages);
      add_tensors(add_pattern(launch).add(pieces, !pieces.is_absent()), written)
          .run_threads(sets() * strips * tasks * wide * lanes);
    };
    pass(rows, a.pattern->nnz() / rows, View::absent(), c);
    if (a.pattern->longest_row() <= kPieceEntries) return;
    const View pieces = table(Table::kPieces);
    const int64_t count = pieces.size() / 3;
    const Array sums = Array::dense(c.dtype, {sets(), count, width()}, c.device);
    pass(count, kPieceEntries, pieces, sums);
    Launch(c.device, "spmm", c.dtype)
        .named("join")
        .define("JOINS")
        .add(sets(), count, item_rows(), width(), averages)
        .indices(table(Table::kIndptr))
        .add(pieces, sums, c, Matrices(c, batch))
        .run_threads(sums.size());
  }

  void pick(bool is_max, int64_t operand = 0, const View& sums = View::absent()) const {
    Launch launch(c.device, "spmm_extreme", c.dtype);
    if (!sums.is_absent()) launch.named("back").sums(c.dtype);
    launch.add(sets(), a.pattern->rows(), item_rows(), width(), is_max);
    add_tensors(add_pattern(launch), c).add(operand, a.pattern->cols(), sums).run_threads(c.size());
  }

  View a;
  View x;
  View c;
  Batch batch;
};

void run_spmm(const Call& call) {
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  const Array x = with_whole_rows(m.b, m.a.pattern->nnz());
  const SparseTimesDense product{m.a, x, m.c, broadcast_batches(call)};
  const std::string_view reduce = call.is(id::kSpmm) ? reduction_of_spmm(call) : "sum";
  is_extreme(reduce) ? product.pick(reduce == "max") : product.add_up(reduce == "mean");
}

void run_extreme_gradient(const Call& call) {
  fill(call.result.values(), 0);
  SparseTimesDense{call.inputs[0], call.inputs[1], call.inputs[2], broadcast_batches(call)}.pick(
      reduction_of_spmm(call) == "max", call.params.as<SpmmParams>().operand, call.result);
}

Launch for_each_entry(const char* kind, const View& result) {
  const Pattern& pattern = *result.pattern;
  Launch launch(result.device, "entries", result.dtype);
  launch.named(kind)
      .define(kind)
      .add(product(result.sets()), pattern.nnz(), pattern.extents().rows)
      .indices(table_of(pattern, Table::kRows, result.device))
      .indices(table_of(pattern, Table::kIndices, result.device))
      .add(result);
  return launch;
}

void run_sddmm(const Call& call) {
  const View& result = call.result;
  const Batch batch = Batch::of(result);
  const Array a = with_whole_rows(call.inputs[1], result.pattern->nnz());
  const Array b = with_whole_rows(call.inputs[2].transposed(), result.pattern->nnz());
  const int64_t depth = a.shape.back();
  const int64_t lanes =
      std::max(lanes_for(divide_up(depth, 8), kWidestTeam), lanes_for(depth / 256));
  for_each_entry("DOTS", result)
      .add(depth, lanes, a, Matrices(a, batch), b, Matrices(b, batch))
      .run_threads(result.size() * lanes);
}

void run_sample(const Call& call) {
  const View& source = call.inputs[1];
  const Batch batch = Batch::of(call.result);
  Launch launch = for_each_entry("SAMPLE", call.result);
  if (source.is_sparse()) {
    launch.add(source, Matrices(sets_of(source, batch), source.strides.back()),
               source.pattern->rows());
    for (const Table table : {Table::kIndptr, Table::kIndices})
      launch.indices(table_of(*source.pattern, table, call.device()));
  } else {
    launch.add(source, Matrices(source.broadcast_to(call.result.logical_shape()), batch), 0)
        .indices(View::absent())
        .indices(View::absent());
  }
  launch.run_threads(call.result.size());
}

// The pattern is transposed on the CPU, once, where it is kept.
void find_transpose(Call& call) {
  call.is_one_off = false;
  native::transpose.prepare(call);
}

void run_transpose(const Call& call) {
  gather_last(call.inputs[0].values(),
              table_of(*call.state_as<PatternRef>(), Table::kSources, call.device()),
              call.result.values());
}

constexpr Kernel kSpmm = kernel(run_spmm, kStrides);
constexpr Kernel kExtremeGradient = kernel(run_extreme_gradient);
constexpr Kernel kSddmm = kernel(run_sddmm);
constexpr Kernel kSample = kernel(run_sample);
constexpr Kernel kTranspose = {
    .decline = decline_dtype, .prepare = find_transpose, .run = run_transpose};

constexpr Offer kOffers[] = {{&ops::spmm, &kSpmm},
                             {&ops::spmm_extreme_gradient, &kExtremeGradient},
                             {&ops::sddmm, &kSddmm},
                             {&ops::sample, &kSample},
                             {&ops::transpose, &kTranspose}};

}  // namespace

void sparse_product(const Call& call) {
  if (call.inputs[0].is_sparse()) return run_spmm(call);
  const MatmulViews m(call.inputs[0], call.inputs[1], call.result);
  const Array a = apply(with_own_kernels(call.context), id::kTranspose, {m.b});
  const Array x = with_whole_rows(m.a.transposed(), a.pattern->nnz());
  SparseTimesDense{a, x, m.c.transposed(), broadcast_batches(call)}.add_up(false);
}

std::span<const Offer> sparse_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
