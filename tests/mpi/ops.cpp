// Results and gradients, against those of one process.
#include <numeric>

#include "mpi/ranks.h"

namespace ferrule::test {
namespace {

// A matrix of any size from nothing on, split anyhow.
struct Case {
  explicit Case(unsigned seed)
      : source(seed), dtype(seed % 2 == 0 ? DType::kFloat64 : DType::kFloat32) {
    const int64_t most = seed % 3 == 0 ? 4 : 90;
    rows = source.below(most);
    cols = seed % 4 == 0 ? rows : source.below(most);
    whole = source.sparse(rows, cols, source.below(4 * most), dtype, seed % 5 < 2);
    const mpi::Split row_split = source.split(rows);
    a = spread(whole, row_split, rows == cols ? row_split : source.split(cols));
  }

  // A cotangent for a result: on its pattern, or on another.
  std::pair<Tensor, mpi::Matrix> cotangent(const Tensor& result, const mpi::Matrix& ours) {
    if (source.below(2) == 0) {
      const Tensor other = source.sparse(result.dim(0), result.dim(1), 400, dtype);
      return {other, spread(other, ours.row_split(), source.split(result.dim(1)))};
    }
    const Tensor same = with_values(result, source.dense({result.nnz()}, dtype));
    return {same, ours.with_values(values(own_rows(same, ours.row_split())))};
  }

  Source source;
  DType dtype;
  int64_t rows;
  int64_t cols;
  Tensor whole;
  mpi::Matrix a;
};

template <class Check>
void for_each_case(const Check& check) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", rank " + std::to_string(world().rank()));
    Case c(seed);
    check(c);
  }
}

// The same elements, with the last axis backwards in memory.
Tensor strided(const Tensor& x) { return copy(x.flip(-1)).flip(-1); }

TEST(Ops, Matmul) {
  for_each_case([](Case& c) {
    for (const Shape& shape : {Shape{c.cols}, Shape{c.cols, c.source.below(20)}}) {
      const Tensor whole_x = c.source.dense(shape, c.dtype);
      const Tensor x = own_rows(whole_x, c.a.col_split());
      const auto [y, pullback] = vjp(op::matmul(c.whole, whole_x));
      const Tensor own_y = own_rows(y, c.a.row_split());
      EXPECT_TRUE(is_close(mpi::matmul(c.a, x), own_y));
      EXPECT_TRUE(is_close(mpi::matmul(c.a.with_values(strided(c.a.values())), strided(x)), own_y));

      const mpi::Matrix changing = c.a.with_values(copy(c.a.values()));
      const mpi::Plan plan(changing, multiply(x, 0));
      op::negative(c.a.values()).into(changing.values());
      EXPECT_TRUE(is_close(plan(x), own_y));
      const Tensor out = copy(own_y);
      plan.into(negative(x), out);
      EXPECT_TRUE(is_close(out, negative(own_y)));

      const Tensor dy = c.source.dense(y.shape(), c.dtype);
      const auto [da, dx] = mpi::matmul_vjp(c.a, x, own_rows(dy, c.a.row_split()));
      EXPECT_TRUE(is_part_of(da, pullback(dy)[0]));
      EXPECT_TRUE(is_close(dx, own_rows(pullback(dy)[1], c.a.col_split())));
      EXPECT_FALSE(mpi::matmul_vjp(c.a, x, own_y, {.first = false}).first);
    }
  });
}

TEST(Ops, Sddmm) {
  for_each_case([](Case& c) {
    const int64_t depth = c.source.below(20);
    const Tensor p = c.source.dense({c.rows, depth}, c.dtype);
    const Tensor q = c.source.dense({c.cols, depth}, c.dtype);
    const Tensor own_p = own_rows(p, c.a.row_split());
    const Tensor own_q = own_rows(q, c.a.col_split()).permute({1, 0});
    const auto [y, pullback] = vjp(op::sddmm(c.whole, p, q.permute({1, 0})), {1, 2});
    const mpi::Matrix ours = mpi::sddmm(c.a, own_p, own_q);
    EXPECT_TRUE(is_part_of(ours, y));
    const auto [dy, own_dy] = c.cotangent(y, ours);
    const auto [dp, dq] = mpi::sddmm_vjp(c.a, own_p, own_q, own_dy);
    EXPECT_TRUE(is_close(dp, own_rows(pullback(dy)[0], c.a.row_split())));
    EXPECT_TRUE(
        is_close(dq.permute({1, 0}), own_rows(pullback(dy)[1].permute({1, 0}), c.a.col_split())));
  });
}

TEST(Ops, SoftmaxAndTranspose) {
  for_each_case([](Case& c) {
    const auto check = [&](const Call& call, const mpi::Matrix& ours, const auto& gradient) {
      const auto [y, pullback] = vjp(call);
      EXPECT_TRUE(is_part_of(ours, y));
      const auto [dy, own_dy] = c.cotangent(y, ours);
      EXPECT_TRUE(is_part_of(gradient(c.a, own_dy), pullback(dy)[0]));
    };
    check(op::softmax(c.whole), mpi::softmax(c.a), mpi::softmax_vjp);
    check(op::transpose(c.whole), mpi::transpose(c.a), mpi::transpose_vjp);
    EXPECT_TRUE(is_part_of(mpi::transpose(mpi::transpose(c.a)), c.whole));
  });
}

TEST(Ops, SparseTimesSparse) {
  for_each_case([](Case& c) {
    const int64_t width = c.source.below(2) == 0 ? c.source.below(50) : 100'000;
    const Tensor whole_b = c.source.sparse(c.cols, width, c.source.below(200), c.dtype);
    const mpi::Matrix b = spread(whole_b, c.a.col_split(), c.source.split(width));
    const auto [y, pullback] = vjp(op::matmul(c.whole, whole_b));
    const mpi::Matrix ours = mpi::matmul(c.a, b);
    EXPECT_TRUE(is_part_of(ours, y));

    const mpi::SparsePlan plan(c.a, b);
    const auto [dy, own_dy] = c.cotangent(y, ours);
    const auto [da, db] = plan.vjp(c.a, b, own_dy);
    EXPECT_TRUE(is_part_of(da, pullback(dy)[0]));
    EXPECT_TRUE(is_part_of(db, pullback(dy)[1]));
    EXPECT_TRUE(is_part_of(plan.vjp(c.a, b, own_dy, {.first = false}).second, pullback(dy)[1]));
    EXPECT_TRUE(is_part_of(plan.vjp(c.a, b, own_dy, {.second = false}).first, pullback(dy)[0]));
    EXPECT_TRUE(is_part_of(plan(c.a, b.with_values(multiply(b.values(), 2))), multiply(y, 2)));
  });
}

TEST(Ops, TheSumHasTheSameBitsOnAllRanks) {
  Source source(1);
  for (const Shape& shape : {Shape{}, Shape{0}, Shape{2}, Shape{37, 5}}) {
    for (const DType dtype : {DType::kFloat32, DType::kFloat64, DType::kInt32}) {
      Shape all = shape;
      all.insert(all.begin(), world().size());
      const Tensor each = astype(multiply(source.dense(all), 9), dtype);
      const Tensor got =
          mpi::sum(world(), each.slice(0, world().rank(), world().rank() + 1).reshape(shape));
      EXPECT_TRUE(is_close(got, sum(each, {.axis = 0})));
      const auto own = astype(got, DType::kFloat64).to_vector<double>();
      auto first = own;
      MPI_Bcast(first.data(), static_cast<int>(first.size()), MPI_DOUBLE, 0, MPI_COMM_WORLD);
      EXPECT_EQ(own, first);
    }
  }
}

TEST(Ops, ARunSendsOnlyTheHalo) {
  // A path, whose inner ranks have two neighbours.
  std::vector<int32_t> nodes(999);
  std::iota(nodes.begin(), nodes.end(), 0);
  const Tensor from = Tensor::from(nodes);
  const Tensor upper = coo_to_csr(from, add(from, 1), Source(1).dense({999}), {1000, 1000});
  const Tensor path = add(upper, transpose(upper));
  mpi::Split split;
  for (int rank = 0; rank <= world().size(); ++rank) split.push_back(1000 * rank / world().size());
  const mpi::Matrix a = spread(path, split, {});
  const int64_t neighbours =
      (world().rank() > 0 ? 1 : 0) + (world().rank() < world().size() - 1 ? 1 : 0);
  EXPECT_EQ(a.halo(), neighbours);
  const mpi::Traffic before = world().traffic();
  mpi::matmul(a, own_rows(Source(2).dense({1000, 3}), split));
  EXPECT_EQ(world().traffic().messages - before.messages, neighbours);
  EXPECT_EQ(world().traffic().bytes - before.bytes, neighbours * 3 * 8);
}

TEST(Ops, GlobalIndicesHave64Bits) {
  constexpr int64_t kWide = int64_t{1} << 40;
  const Tensor whole =
      coo_to_csr(Tensor::from<int64_t>({0, 0, 1}), Tensor::from<int64_t>({3, kWide - 1, kWide / 2}),
                 Tensor::from<double>({1, 2, 3}), {2, kWide});
  Source source(1);
  const mpi::Matrix b = spread(whole, source.split(2), {});
  EXPECT_TRUE(is_part_of(b, whole));
  const Tensor a = source.sparse(5, 2, 9);
  const Tensor product = mpi::matmul(spread(a, source.split(5), b.row_split()), b).rows();
  EXPECT_EQ(product.dim(1), kWide);
  for (const int64_t col : astype(product.indices(), DType::kInt64).to_vector<int64_t>())
    EXPECT_TRUE(col == 3 || col == kWide / 2 || col == kWide - 1) << col;
  EXPECT_NEAR(mpi::sum(world(), sum(values(product))).item<double>(),
              3 * sum(values(a)).item<double>(), 1e-12);
}

TEST(Assembly, TripletsComeFromAnyRank) {
  for_each_case([](Case& c) {
    const int64_t count = c.rows * c.cols == 0 ? 0 : c.source.below(300);
    std::vector<int64_t> i(count);
    std::vector<int32_t> j(count);
    for (int64_t& row : i) row = c.source.below(c.rows);
    for (int32_t& col : j) col = static_cast<int32_t>(c.source.below(c.cols));
    const std::array lists = {Tensor::from(i), Tensor::from(j), c.source.dense({count}, c.dtype)};
    const mpi::Split given = c.source.split(count);
    const auto assemble = [&](const mpi::Splits& splits) {
      return mpi::coo_to_csr(world(), own_rows(lists[0], given), own_rows(lists[1], given),
                             own_rows(lists[2], given), {c.rows, c.cols}, splits);
    };
    const Tensor whole = coo_to_csr(lists[0], lists[1], lists[2], {c.rows, c.cols});
    EXPECT_TRUE(is_part_of(assemble({}), whole));
    const mpi::Matrix chosen = assemble({c.a.row_split(), c.a.col_split()});
    EXPECT_TRUE(is_part_of(chosen, whole));
    EXPECT_EQ(std::pair(chosen.row_split(), chosen.col_split()),
              std::pair(c.a.row_split(), c.a.col_split()));
  });
}

TEST(Assembly, RowsAreSplitByEntries) {
  // The first 1200 rows have nine entries each, and 12,000 more have none: as much again.
  const int count = world().rank() == world().size() - 1 ? 10'800 : 0;
  std::vector<int32_t> entries(count);
  std::iota(entries.rbegin(), entries.rend(), 0);
  const Tensor cols = Tensor::from(entries);
  for (int32_t& entry : entries) entry /= 9;
  const mpi::Matrix a = mpi::coo_to_csr(world(), Tensor::from(entries), cols,
                                        Source(1).dense({count}), {13'200, 13'200});
  EXPECT_EQ(a.values().size() + a.rows().dim(0), 24'000 / world().size());
  EXPECT_EQ(a.col_split(), a.row_split());
}

// It takes about 12 GB, so only scripts/check-all runs it.
TEST(Ops, DISABLED_AMessageMayPass2To31Bytes) {
  constexpr int64_t kWidth = (int64_t{1} << 28) + 5;
  mpi::Split rows(world().size() + 1, 1);
  mpi::Split cols(world().size() + 1, 0);
  rows[0] = 0;
  cols.back() = 1;
  const mpi::Matrix a = spread(from_dense(Tensor::from<double>({2}, {1, 1})), rows, cols);
  const Tensor x =
      Tensor::empty({world().rank() == world().size() - 1 ? 1 : 0, kWidth}, DType::kFloat64);
  std::iota(x.data<double>(), x.data<double>() + x.size(), 0.0);
  const Tensor y = mpi::matmul(a, x);
  const double* elements = y.data<double>();
  int64_t right = 0;
  for (int64_t i = 0, count = y.size(); i < count; ++i)
    right += elements[i] == 2 * static_cast<double>(i) ? 1 : 0;
  EXPECT_EQ(right, world().rank() == 0 ? kWidth : 0);
}

}  // namespace
}  // namespace ferrule::test
