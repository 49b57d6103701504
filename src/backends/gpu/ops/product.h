// The launch of kernels/product.cu, for matmul and the convolutions.
#pragma once

#include "core/view.h"

namespace ferrule::impl::gpu {

// Each view has `batch_rank` leading axes, and then its digits: one each for m and k, or three
// where a window moves.
struct Product {
  // How the last two digits of m or k move the window.
  struct Moves {
    int64_t down = 0;
    int64_t across = 0;
  };

  void run() const;

  View left;    // [batch..., m..., k...]. With windows, `data` is the image's first pixel.
  View right;   // [batch..., k..., n]
  View result;  // [batch..., m..., n]
  int batch_rank;
  View bias = View::absent();  // [batch, n], with one leading axis.

  bool is_windowed = false;
  View image = {};  // [rows, cols]
  int64_t top = 0;  // The row and the column of the first element of `left`, which may be padding.
  int64_t side = 0;
  Moves by_m = {};
  Moves by_k = {};
  bool skips_padding = false;  // Otherwise the padding is zeros, which get multiplied.
};

}  // namespace ferrule::impl::gpu
