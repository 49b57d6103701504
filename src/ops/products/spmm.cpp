#include <cmath>
#include <numeric>

#include "core/cast.h"
#include "generated/binary.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "ops/movement/take.h"
#include "ops/products/matmul.h"
#include "ops/products/tall.h"
#include "ops/sparse/matrices.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

// The entry of row i whose product with column j is the extreme one, or -1 in an empty row.
template <class T>
int64_t winner(const Matrices& a, const Matrices& x, int64_t m, int64_t i, int64_t j, bool is_max) {
  int64_t best = -1;
  T leader = 0;
  for (const int64_t e : a.entries(m, i)) {
    const T rival = a.value<T>(m, e) * x.at<T>(m, a.column(e), j);
    const bool beats = std::isnan(rival) || (is_max ? rival > leader : rival < leader);
    if (best >= 0 && (std::isnan(leader) || !beats)) continue;
    best = e;
    leader = rival;
  }
  return best;
}

void reference(const Call& call) {
  const MatmulViews views(call.inputs[0], call.inputs[1], call.result);
  const Batch batch = broadcast_batches(call);
  const Matrices a(views.a, batch);
  const Matrices x(views.b, batch);
  const std::string_view reduce = reduction_of_spmm(call);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(views.c, batch).for_each<T>([&](int64_t m, int64_t i, int64_t j, T& element) {
      const auto product = [&](int64_t e) {
        return Precise<T>{a.value<T>(m, e)} * x.at<T>(m, a.column(e), j);
      };
      const auto entries = a.entries(m, i);
      if (entries.empty()) {
        element = 0;
      } else if (is_extreme(reduce)) {
        const int64_t e = winner<T>(a, x, m, i, j, reduce == "max");
        element = a.value<T>(m, e) * x.at<T>(m, a.column(e), j);
      } else {
        Precise<T> sum = 0;
        for (const int64_t e : entries) sum += product(e);
        element =
            static_cast<T>(reduce == "mean" ? sum / static_cast<int64_t>(entries.size()) : sum);
      }
    });
  });
}

void infer_extreme_gradient(Description& call) {
  const View& a = call.inputs[0];
  const View& x = call.inputs[1];
  const Batch batch = broadcast_batches(call);
  if (call.params.as<SpmmParams>().operand == 0)
    return call.returns(a.dtype, batch.sets, PatternRef(a.pattern));
  call.returns(a.dtype, batch.shape(x.shape.end()[-2], x.shape.back()));
}

void extreme_gradient_reference(const Call& call) {
  const Batch batch = broadcast_batches(call);
  const Matrices a(call.inputs[0], batch);
  const Matrices x(call.inputs[1], batch);
  const Matrices result(call.result, batch);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    const Sums<T> sums(call.result);
    Matrices(call.inputs[2], batch).for_each<T>([&](int64_t m, int64_t i, int64_t j, Precise<T> g) {
      const int64_t e = winner<T>(a, x, m, i, j, reduction_of_spmm(call) == "max");
      if (e < 0) return;
      if (call.params.as<SpmmParams>().operand == 0) {
        sums[&result.value<T>(m, e)] += g * x.at<T>(m, a.column(e), j);
      } else {
        sums[result.find<T>(m, a.column(e), j)] += g * a.value<T>(m, e);
      }
    });
    sums.store();
  });
}

// Finds the winners again, among all entries x columns products. A stack counts as one matrix with
// its items along the diagonal.
std::vector<View> composed_extreme_gradient(const Call& call) {
  const auto p = call.params.as<SpmmParams>();
  const Batch batch = broadcast_batches(call);
  const Term a = Term(call, 0);
  const Csr<int64_t> csr = a.pattern->block_diagonal().csr<int64_t>();
  const int64_t nnz = csr.nnz();
  const int64_t width = call.inputs[1].shape.back();
  const auto as_matrices = [&](const View& dense, int64_t rows) {
    return a.of(batch.broadcast(dense)).with_shape(with_last(with_last(batch.sets, rows), width));
  };
  // A product with this matrix reduces each row's entries. The first of them has the highest rank.
  Buffer<int64_t> starts(csr.rows + 1);
  Buffer<int64_t> entries(nnz);
  std::copy_n(csr.indptr, starts.size(), starts.data());
  std::iota(entries.begin(), entries.end(), int64_t{0});
  const PatternRef by_row = Pattern::make({csr.rows, nnz}, std::move(starts), std::move(entries));
  const Array row_numbers = rows_of_entries(*a.pattern);
  const Array ranks = Array::dense(a.dtype, {nnz, 1});
  for (int64_t e = 0; e < nnz; ++e)
    store_as(a.dtype, ranks.data, e, csr.indptr[row_numbers.as<int64_t>()[e] + 1] - e);
  const Term rows = a.table(row_numbers);
  const Term cols = a.table(View::row_major(csr.indices, DType::kInt64, {nnz}));
  const Term rank = a.table(ranks);
  const Term ones =
      a.of(a.table(scalar(a.dtype, 1)).broadcast_to({nnz}).with_pattern(by_row.get()));
  const auto of_own_row = [&](const Term& terms, const ChoiceParam& reduce) {
    return ones.with(id::kSpmm, {terms}, SpmmParams{.reduce = reduce})
        .with(id::kTake, {rows}, TakeParams{-2});
  };

  const Term x = as_matrices(call.inputs[1], csr.cols);
  const Term weights = a.of(a.values().with_new_axis(a.rank()));
  const Term sources = x.with(id::kTake, {cols}, TakeParams{-2});
  const Term products = weights * sources;
  const Term ties = products.with(id::kWhereMatches, {of_own_row(products, p.reduce), rank});
  const Term wins = rank.with(id::kEqual, {of_own_row(ties, "max")});
  const Term g = as_matrices(call.inputs[2], csr.rows).with(id::kTake, {rows}, TakeParams{-2});
  if (p.operand == 0)
    return {only_where(wins, g * sources).sum({-1}).with_shape(call.result.shape)};
  return {x.of(scattered(call.context, x.shape, cols, only_where(wins, g * weights), -2))
              .with_shape(call.result.shape)};
}

// A column that has 1 / its length for each row, and 0 for an empty one.
Array inverse_row_lengths(const View& a) {
  const Extents& extents = a.pattern->extents();
  Array inverses = Array::dense(a.dtype, Batch{{}, extents.items}.shape(extents.rows, 1));
  with_float_type(a.dtype, [&]<class T>(T) {
    with_csr(*a.pattern, [&](const auto& csr) {
      for (int64_t row = 0; row < csr.rows; ++row) {
        const int64_t length = csr.row_length(row);
        inverses.as<T>()[row] = length == 0 ? T{0} : T{1} / static_cast<T>(length);
      }
    });
  });
  return inverses;
}

// The cotangent of a mean as that of a sum.
Array over_row_lengths(const Context& context, const View& a, const View& g) {
  if (g.device.is_host()) return apply(context, id::kMultiply, {g, inverse_row_lengths(a)});
  // A product with ones counts the entries there.
  const Extents& extents = a.pattern->extents();
  const Array one = scalar(a.dtype, 1);
  const Array lengths =
      reserve(context, a.dtype, Batch{{}, extents.items}.shape(extents.rows, 1), g.device);
  apply_into(lengths, context, id::kMatmul,
             {one.broadcast_to({a.pattern->nnz()}).with_pattern(a.pattern),
              one.broadcast_to({extents.cols, 1})});
  return apply(context, id::kDivide, {g, apply(context, id::kMaximum, {lengths, one})});
}

Array extreme_term(const Call& call, const MatmulViews& m, int operand) {
  const auto route = [&](const View& a, const View& x, const View& g) {
    return apply(call.context, id::kSpmmExtremeGradient, {a, x, g},
                 SpmmParams{.reduce = call.params.as<SpmmParams>().reduce, .operand = operand});
  };
  if (!needs_tall_form(m.a, m.b)) return route(m.a, m.b, m.c);
  const int64_t items = m.a.pattern->extents().items;
  Array term =
      route(tall(call.context, m.a, items), without_item_axis(m.b), tall(call.context, m.c, items));
  if (operand == 1) return with_item_axis(std::move(term));
  term.set_pattern(m.a.pattern);
  return term;
}

void gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  MatmulViews m(call.inputs[0], call.inputs[1], gradients.cotangent);
  if (!is_extreme(reduction_of_spmm(call))) {
    const Array cotangent = reduction_of_spmm(call) == "sum"
                                ? Array(m.c)
                                : over_row_lengths(for_side_step(context), m.a, m.c);
    m.c = cotangent;
    return product_gradients(call, m, gradients);
  }
  for (int i = 0; i < 2; ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    gradients.of[static_cast<size_t>(i)] = reshaped(
        summed_to(context, extreme_term(call, m, i), i == 0 ? m.a : m.b), call.inputs[i].shape);
  }
}

}  // namespace

const Rule ops::spmm = {
    .infer = infer_matmul, .gradient = gradient, .reference = {.run = reference}};

const Rule ops::spmm_extreme_gradient = {.infer = infer_extreme_gradient,
                                         .composed = composed_extreme_gradient,
                                         .reference = {.run = extreme_gradient_reference}};

}  // namespace ferrule::impl
