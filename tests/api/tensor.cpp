// Tensor and its views.
#include "support/failure.h"
#include "support/random.h"

namespace ferrule::test {
namespace {

Tensor two_by_three() { return Tensor::from<double>({1, 2, 3, 4, 5, 6}, {2, 3}); }

TEST(Tensor, DescribesItself) {
  const Tensor a = two_by_three();
  EXPECT_EQ(a.strides(), (Shape{3, 1}));
  EXPECT_EQ((Shape{a.rank(), a.size(), a.dim(0), a.dim(-1)}), (Shape{2, 6, 2, 3}));
  const Tensor s = csr(2, 5, {0, 2, 3}, {0, 4, 1}, {7, 8, 9});
  EXPECT_EQ((Shape{s.rank(), s.size(), s.nnz(), s.dim(0), s.dim(1)}), (Shape{2, 3, 3, 2, 5}));
  EXPECT_EQ(s.indices().to_vector<int32_t>(), (std::vector<int32_t>{0, 4, 1}));
  EXPECT_EQ(Tensor::zeros({2}, DType::kBool).to_vector<bool>(), (std::vector<bool>{false, false}));
  EXPECT_FALSE(Tensor());
}

TEST(Tensor, SlicesFlipsPermutesAndBroadcasts) {
  const Tensor a = two_by_three();
  EXPECT_EQ(a.slice(1, 0, INT64_MAX, 2).to_vector<double>(), (Numbers{1, 3, 4, 6}));
  EXPECT_EQ(a.slice(-1, -2, -1).to_vector<double>(), (Numbers{2, 5}));
  EXPECT_EQ(a.slice(0, INT64_MIN, 9, INT64_MAX).to_vector<double>(), (Numbers{1, 2, 3}));
  EXPECT_EQ(a.slice(1, 2, 1).shape(), (Shape{2, 0}));
  EXPECT_EQ(a.flip(1).slice(1, 1, 3).flip(0).to_vector<double>(), (Numbers{5, 4, 2, 1}));
  EXPECT_EQ(a.permute({-1, 0}).to_vector<double>(), (Numbers{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(a.slice(1, 0, 1).broadcast_to({1, 2, 2}).to_vector<double>(), (Numbers{1, 1, 4, 4}));
  EXPECT_EQ(a.reshape({-1, 1, 2}).shape(), (Shape{3, 1, 2}));
  EXPECT_EQ(a.slice(0, 0, 0).reshape({5, -1}).shape(), (Shape{5, 0}));
}

// Whether some strides give these row-major offsets this shape.
bool is_a_view(const Numbers& offsets, const Shape& shape) {
  int64_t step = 1;
  for (size_t axis = shape.size(); axis-- > 0; step *= shape[axis]) {
    for (int64_t i = 0; i < std::ssize(offsets); ++i) {
      const bool has_next = i / step % shape[axis] + 1 < shape[axis];
      if (has_next && offsets[i + step] - offsets[i] != offsets[step] - offsets[0]) return false;
    }
  }
  return true;
}

TEST(Tensor, ReshapesExactlyWhenAViewExists) {
  const std::vector<Shape> shapes = {{24},          {4, 6},      {6, 4},    {2, 12},
                                     {8, 3},        {2, 3, 4},   {4, 3, 2}, {2, 1, 2, 6},
                                     {1, 24, 1, 1}, {2, 2, 2, 3}};
  Numbers ramp(1000);
  for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<double>(i);
  for (const Shape& from : shapes) {
    for (int layout = 0; layout < kLayouts; ++layout) {
      const Shape strides =
          Guarded({from, {}, static_cast<Layout>(layout)}, DType::kFloat64).tensor().strides();
      const Tensor source = Tensor::view(std::span(ramp), from, strides, 100);
      const Numbers offsets = elements_of(source);
      for (const Shape& to : shapes) {
        SCOPED_TRACE(testing::PrintToString(std::vector<Shape>{from, strides, to}));
        if (is_a_view(offsets, to)) {
          EXPECT_EQ(elements_of(source.reshape(to)), offsets);
        } else {
          EXPECT_BAD_VALUE(source.reshape(to), "is no view of strides");
        }
      }
    }
  }
}

TEST(Tensor, ViewsKeepTheirMemoryAlive) {
  const Tensor memory = two_by_three();
  auto owner = std::make_shared<int>();
  const std::weak_ptr<int> watch = owner;
  Tensor view = Tensor(memory.descriptor(), std::move(owner)).reshape({6}).flip(0).slice(0, 0, 2);
  view = values(Tensor::csr(view, indices({0, 1}), indices({0, 2}), {1, 2}));
  view = with_values(csr(2, 1, {0, 1, 2}, {0, 0}, {0, 0}), view);
  EXPECT_EQ(view.to_vector<double>(), (Numbers{6, 5}));
  EXPECT_FALSE(watch.expired());
  view = view.indptr();
  EXPECT_TRUE(watch.expired());
  EXPECT_EQ(elements_of(view), (Numbers{0, 1, 2}));
}

TEST(Tensor, AViewResultKeepsTheOwnerEvenIfAnotherInputBorrowsTheSameMemory) {
  const Tensor memory = vector({1, 2});
  auto owner = std::make_shared<int>();
  const std::weak_ptr<int> watch = owner;
  const Tensor borrowing =
      Tensor::csr(Tensor(memory.descriptor()), indices({0, 1}), indices({0, 2}), {1, 2});
  const Tensor result = with_values(borrowing, Tensor(memory.descriptor(), std::move(owner)));
  EXPECT_FALSE(watch.expired());
}

TEST(Tensor, ViewsOfReadOnlyMemoryAreReadOnly) {
  const Numbers memory = {1, 2};
  const Tensor x = Tensor::view(std::span(memory), {2});
  const Tensor matrix = Tensor::csr(x, indices({0, 1}), indices({0, 2}), {1, 2});
  for (const Tensor& view : {x.flip(0), x.reshape({-1}), x.slice(0, 0, 2), values(matrix)}) {
    EXPECT_BAD_VALUE(op::relu(x).into(view), "got a read-only tensor");
  }
  EXPECT_BAD_VALUE(op::add(indices({1, 1}), indices({1, 1})).into(matrix.indices()), "read-only");
}

TEST(Tensor, AViewMustStayInsideItsBuffer) {
  Numbers memory(6);
  const std::span<double> all(memory);
  EXPECT_BAD_VALUE(
      Tensor::view(all, {2, 3}, {3, 1}, 1),
      "the view of shape [2, 3], strides [3, 1] and offset 1 overruns its buffer of 6");
  EXPECT_BAD_VALUE(Tensor::view(all, {3}, {-1}, 1), "overruns");
  EXPECT_BAD_VALUE(Tensor::view(all, {}, {}, -1), "overruns");
  EXPECT_BAD_VALUE(Tensor::view(all, {}, {}, 6), "overruns");
  // Each of these reaches wraps around to 0 in 64 bits.
  EXPECT_BAD_VALUE(Tensor::view(all, {5}, {int64_t{1} << 62}), "overruns");
  EXPECT_BAD_VALUE(Tensor::view(all, {3}, {INT64_MIN}), "overruns");
  EXPECT_BAD_VALUE(Tensor::view(all, {2}, {int64_t{1} << 61}), "overruns");
  EXPECT_BAD_VALUE(Tensor::view(all, {2, 3}, {1}), "view: got strides [1] for shape [2, 3]");
  // No step is ever taken along these.
  EXPECT_EQ(relu(Tensor::view(all, {1, 2}, {INT64_MIN, 1})).size(), 2);
  EXPECT_EQ(relu(Tensor::view(all, {0, 9}, {INT64_MAX, INT64_MAX})).size(), 0);
}

TEST(Tensor, NamesItsMisuse) {
  const Tensor a = two_by_three();
  EXPECT_BAD_VALUE(Tensor().shape(), "default-made Tensor");
  EXPECT_BAD_VALUE(Tensor::empty({-1}, DType::kBool), "empty: got shape [-1]");
  EXPECT_BAD_VALUE(Tensor::empty({0, int64_t{1} << 40, 1 << 30}, DType::kBool), "below 2^60");
  EXPECT_BAD_VALUE(Tensor::empty(Shape(33, 1), DType::kBool), "got rank 33, expected at most 32");
  EXPECT_BAD_VALUE(Tensor::from<float>({1}, {2}), "from: got 1 elements for shape [2]");
  EXPECT_BAD_DTYPE(a.data<float>(), "asked for float32 of a tensor of float64");
  EXPECT_BAD_VALUE(a.item<double>(), "item: got shape [2, 3], expected one element");
  EXPECT_BAD_VALUE(a.dim(2), "dim: got axis 2 of a tensor of rank 2");
  EXPECT_BAD_VALUE(a.reshape({4, -1}), "cannot give shape [4, -1] to a tensor of [2, 3]");
  EXPECT_BAD_VALUE(a.reshape({-1, -1}), "reshape: got shape");
  EXPECT_BAD_VALUE(a.slice(0, 1, 0, -1), "slice: got step -1");
  EXPECT_BAD_VALUE(a.permute({0, 0}), "got axes [0, 0], expected each axis of [2, 3] once");
  EXPECT_BAD_VALUE(a.permute({0}), "got axes [0]");
  EXPECT_BAD_VALUE(a.broadcast_to({3}), "cannot broadcast [2, 3] to [3]");
  EXPECT_BAD_VALUE(a.broadcast_to({4, 3}), "cannot broadcast [2, 3] to [4, 3]");
  EXPECT_BAD_DTYPE(a.nnz(), "got a dense tensor, expected a sparse matrix");
  EXPECT_BAD_DTYPE(csr(1, 1, {0, 0}, {}, {}).flip(0), "flip: got a sparse matrix");
}

TEST(Tensor, OpsTakeTheHighestRank) {
  Shape shape(FERRULE_MAX_RANK, 1);
  shape.front() = shape.back() = 2;
  const Tensor x = dense(shape, {1, 2, 3, 4});
  const auto [y, pullback] = vjp(op::matmul(x, vector({1, 10})));
  EXPECT_EQ(elements_of(y), (Numbers{21, 43}));
  EXPECT_EQ(elements_of(pullback(y)[1]), (Numbers{150, 214}));
  EXPECT_EQ(elements_of(vjp(op::add(x, vector({0, 0}))).second(x)[1]), (Numbers{4, 6}));
  EXPECT_EQ(elements_of(argmax(x.flip(0), {.axis = 0})), (Numbers{0, 0}));
  EXPECT_EQ(elements_of(take(x, indices({1}), {.axis = -1})), (Numbers{2, 4}));
}

}  // namespace
}  // namespace ferrule::test
