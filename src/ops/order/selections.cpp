// nonzero and unique. A kernel's `prepare` finds their results, and with that their shapes.
#include "core/cast.h"
#include "generated/movement.h"
#include "generated/order.h"
#include "ops/order/sort.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

using Found = std::vector<Array>;

void describe_found(Call& call, Found found) {
  call.returns(found[0].dtype, found[0].shape);
  call.later_results.clear();
  for (size_t i = 1; i < found.size(); ++i) call.also_returns(found[i].dtype, found[i].shape);
  if (call.is_one_off && found.size() == 1) {
    call.result = std::move(found[0]);
    return;
  }
  call.state = std::make_shared<const Found>(std::move(found));
}

void deliver(const Call& call) {
  const auto& found = call.state_as<Found>();
  for (size_t i = 0; i < found.size(); ++i)
    copy_into(i == 0 ? call.result : call.later_results[i - 1], call.context, found[i]);
}

void infer_nonzero(Description& call) {
  if (call.inputs[0].rank() == 0)
    call.input_name(0).bad_value("got shape [], expected at least one axis");
  call.returns(DType::kInt64, {call.inputs[0].rank(), 0});
}

void find_nonzero(Call& call) {
  const View& a = call.inputs[0];
  std::vector<int64_t> positions;
  polled_for(0, a.size(), kReferenceCycles, [&](int64_t i) {
    if (load_as<double>(a.dtype, a.data, a.offset_of(i)) != 0) positions.push_back(i);
  });
  Found found(1);
  const View indices = found[0] = Array::dense(DType::kInt64, {a.rank(), std::ssize(positions)});
  for (int axis = a.rank(); axis-- > 0;) {
    for (int64_t* next = indices.slice(0, axis, 1).as<int64_t>(); int64_t& position : positions) {
      *next++ = position % a.shape[axis];
      position /= a.shape[axis];
    }
  }
  describe_found(call, std::move(found));
}

void infer_unique(Description& call) {
  call.returns(call.inputs[0].dtype, {0});
  for (int i = 0; i < 3; ++i) call.also_returns(DType::kInt64, {0});
}

// Where each run of equal elements starts in a sorted vector, and then its end.
int64_t find_runs(const Context& context, const View& sorted, const Buffer<int64_t>& starts) {
  const DType lane = computed_as(sorted.dtype);
  const Array wide = lane == sorted.dtype
                         ? Array(sorted)
                         : apply(context, id::kAstype, {sorted}, AstypeParams{lane});
  int64_t runs = std::min<int64_t>(sorted.size(), 1);
  starts[0] = 0;
  with_number_type(lane, [&]<class T>(T) {
    polled_pieces(1, sorted.size(), 2, [&, x = wide.as<const T>()](int64_t i, int64_t end) {
      int64_t* next = &starts[runs];
      for (; i < end; ++i) {
        *next = i;
        next += comes_before(x[i - 1], x[i]) ? 1 : 0;
      }
      runs = next - starts.data();
    });
  });
  starts[runs] = sorted.size();
  return runs;
}

void find_unique(Call& call) {
  const auto p = call.params.as<UniqueParams>();
  const bool is_reference = call.context.backends[0] == Backend::kReference;
  const Context context =
      with_own_kernels(call.context, is_reference ? Backend::kReference : Backend::kNative);
  const Array flat = with_shape(context, call.inputs[0], {call.inputs[0].size()});
  const auto take = [&](const View& from, const View& indices) {
    return apply(context, id::kTake, {from, indices});
  };
  const bool needs_order = p.return_index || p.return_inverse;
  const Array order = needs_order ? apply(context, id::kArgsort, {flat}) : Array();
  const Array sorted = needs_order ? take(flat, order) : apply(context, id::kSort, {flat});
  const Buffer<int64_t> starts(flat.size() + 1);
  const int64_t runs = find_runs(context, sorted, starts);
  const View firsts = View::row_major(starts.data(), DType::kInt64, {runs});
  Found found(4);
  found[0] = take(sorted, firsts);
  found[1] = p.return_index ? take(order, firsts) : Array::dense(DType::kInt64, {0});
  found[2] = Array::dense(DType::kInt64, p.return_inverse ? call.inputs[0].shape : Dims{0});
  found[3] = Array::dense(DType::kInt64, {p.return_counts ? runs : 0});
  polled_for(0, found[3].size(), 2,
             [&](int64_t i) { found[3].as<int64_t>()[i] = starts[i + 1] - starts[i]; });
  int64_t run = 0;
  polled_for(0, found[2].size(), 4, [&](int64_t i) {
    found[2].as<int64_t>()[order.as<int64_t>()[i]] = run += starts[run + 1] == i ? 1 : 0;
  });
  describe_found(call, std::move(found));
}

}  // namespace

const Rule ops::nonzero = {
    .infer = infer_nonzero,
    .reference = {.prepare = find_nonzero, .run = deliver, .takes_halves = true}};
const Rule ops::unique = {
    .infer = infer_unique,
    .reference = {.prepare = find_unique, .run = deliver, .takes_halves = true}};

}  // namespace ferrule::impl
