// The operands of attention, of its derivative for the mask, and of attention_gradient.
#pragma once

#include "core/call.h"
#include "ops/elementwise/dropout.h"

namespace ferrule::impl {

// The items of a batch, grouped by the matrix that they share of a tensor that broadcasts to it.
class Sharing {
 public:
  // `own` are the tensor's leading axes, as many as the batch has.
  Sharing(const Dims& batch, const Dims& own);

  int64_t matrices() const { return matrices_.size(); }
  int64_t sharers() const { return sharers_.size(); }  // Of each matrix.
  int64_t item(int64_t matrix, int64_t sharer) const {
    return matrices_.offset_of(matrix) + sharers_.offset_of(sharer);
  }

 private:
  View matrices_;
  View sharers_;
};

struct Attention {
  // Of a checked call.
  explicit Attention(const Description& call);

  // The matrix of one item of the batch, from a tensor that broadcasts to the batch.
  View item(const View& tensor, int64_t number) const;
  // How many keys, from the first, a query may see.
  int64_t visible(int64_t query) const {
    return is_causal ? std::max<int64_t>(query + keys - queries + 1, 0) : keys;
  }
  // The position of a query's first weight among those of the batch, which dropout goes by.
  int64_t position(int64_t number, int64_t query) const {
    return static_cast<int64_t>((static_cast<uint64_t>(number) * static_cast<uint64_t>(queries) +
                                 static_cast<uint64_t>(query)) *
                                    static_cast<uint64_t>(keys) &
                                INT64_MAX >> 1);
  }
  // A tensor of the mask's shape as one of the scores'.
  View like_scores(const View& tensor) const {
    return tensor.broadcast_to(with_last(with_last(batch, queries), keys));
  }

  const View& q;
  const View& k;
  const View& v;
  const View& mask;       // May be absent.
  const View* cotangent;  // Null for the result itself.
  Dims batch;
  Dims key_batch;  // With 1 along the axes where the items share both k and v.
  int64_t queries;
  int64_t keys;
  bool is_causal;
  double scale;
  std::optional<DropoutMask> dropout;
};

}  // namespace ferrule::impl
