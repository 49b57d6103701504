// Until its tuned kernel exists, an op runs its reference loop on this back end too.
#include "core/call.h"
namespace ferrule::impl {
const Kernel native::matmul = {.prepare =
                                   [](Call& c) {
                                     if (ops::matmul.reference.prepare)
                                       ops::matmul.reference.prepare(c);
                                   },
                               .run = [](const Call& c) { ops::matmul.reference.run(c); }};
const Kernel native::add = {.prepare =
                                [](Call& c) {
                                  if (ops::add.reference.prepare) ops::add.reference.prepare(c);
                                },
                            .run = [](const Call& c) { ops::add.reference.run(c); }};
const Kernel native::relu = {.prepare =
                                 [](Call& c) {
                                   if (ops::relu.reference.prepare) ops::relu.reference.prepare(c);
                                 },
                             .run = [](const Call& c) { ops::relu.reference.run(c); }};
const Kernel native::dropout = {.prepare =
                                    [](Call& c) {
                                      if (ops::dropout.reference.prepare)
                                        ops::dropout.reference.prepare(c);
                                    },
                                .run = [](const Call& c) { ops::dropout.reference.run(c); }};
const Kernel native::argmax = {.prepare =
                                   [](Call& c) {
                                     if (ops::argmax.reference.prepare)
                                       ops::argmax.reference.prepare(c);
                                   },
                               .run = [](const Call& c) { ops::argmax.reference.run(c); }};
const Kernel native::take = {.prepare =
                                 [](Call& c) {
                                   if (ops::take.reference.prepare) ops::take.reference.prepare(c);
                                 },
                             .run = [](const Call& c) { ops::take.reference.run(c); }};
const Kernel native::cross_entropy = {
    .prepare =
        [](Call& c) {
          if (ops::cross_entropy.reference.prepare) ops::cross_entropy.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::cross_entropy.reference.run(c); }};
const Kernel native::adam_step = {.prepare =
                                      [](Call& c) {
                                        if (ops::adam_step.reference.prepare)
                                          ops::adam_step.reference.prepare(c);
                                      },
                                  .run = [](const Call& c) { ops::adam_step.reference.run(c); }};
const Kernel native::transpose = {.prepare =
                                      [](Call& c) {
                                        if (ops::transpose.reference.prepare)
                                          ops::transpose.reference.prepare(c);
                                      },
                                  .run = [](const Call& c) { ops::transpose.reference.run(c); }};
const Kernel native::coo_to_csr = {.prepare =
                                       [](Call& c) {
                                         if (ops::coo_to_csr.reference.prepare)
                                           ops::coo_to_csr.reference.prepare(c);
                                       },
                                   .run = [](const Call& c) { ops::coo_to_csr.reference.run(c); }};
const Kernel native::to_dense = {.prepare =
                                     [](Call& c) {
                                       if (ops::to_dense.reference.prepare)
                                         ops::to_dense.reference.prepare(c);
                                     },
                                 .run = [](const Call& c) { ops::to_dense.reference.run(c); }};
const Kernel native::sampled_matmul = {
    .prepare =
        [](Call& c) {
          if (ops::sampled_matmul.reference.prepare) ops::sampled_matmul.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::sampled_matmul.reference.run(c); }};
const Kernel native::sparse_matmul_gradient = {
    .prepare =
        [](Call& c) {
          if (ops::sparse_matmul_gradient.reference.prepare)
            ops::sparse_matmul_gradient.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::sparse_matmul_gradient.reference.run(c); }};
const Kernel native::relu_gradient = {
    .prepare =
        [](Call& c) {
          if (ops::relu_gradient.reference.prepare) ops::relu_gradient.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::relu_gradient.reference.run(c); }};
const Kernel native::sum_to = {.prepare =
                                   [](Call& c) {
                                     if (ops::sum_to.reference.prepare)
                                       ops::sum_to.reference.prepare(c);
                                   },
                               .run = [](const Call& c) { ops::sum_to.reference.run(c); }};
const Kernel native::copy = {.prepare =
                                 [](Call& c) {
                                   if (ops::copy.reference.prepare) ops::copy.reference.prepare(c);
                                 },
                             .run = [](const Call& c) { ops::copy.reference.run(c); }};
const Kernel native::take_gradient = {
    .prepare =
        [](Call& c) {
          if (ops::take_gradient.reference.prepare) ops::take_gradient.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::take_gradient.reference.run(c); }};
const Kernel native::cross_entropy_gradient = {
    .prepare =
        [](Call& c) {
          if (ops::cross_entropy_gradient.reference.prepare)
            ops::cross_entropy_gradient.reference.prepare(c);
        },
    .run = [](const Call& c) { ops::cross_entropy_gradient.reference.run(c); }};
const Kernel native::sample = {.prepare =
                                   [](Call& c) {
                                     if (ops::sample.reference.prepare)
                                       ops::sample.reference.prepare(c);
                                   },
                               .run = [](const Call& c) { ops::sample.reference.run(c); }};
const Kernel native::look_up = {.prepare =
                                    [](Call& c) {
                                      if (ops::look_up.reference.prepare)
                                        ops::look_up.reference.prepare(c);
                                    },
                                .run = [](const Call& c) { ops::look_up.reference.run(c); }};
}  // namespace ferrule::impl
