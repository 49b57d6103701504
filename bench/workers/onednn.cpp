#include <dnnl.hpp>

#include "batch_methods.h"
#include "onednn_layers.h"

namespace bench {
namespace {

dnnl::memory wrap(Operand& x, const dnnl::engine& engine) {
  using Tag = dnnl::memory::format_tag;
  const dnnl::memory::desc layout({x.batch, x.rows, x.cols}, dnnl::memory::data_type::f32,
                                  x.transposed ? Tag::acb : Tag::abc);
  return {layout, engine, x.item(0)};
}

// A primitive is code generated for one shape, so it is a plan.
void with_primitive(Problem& p) {
  const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  dnnl::stream stream(engine);
  const dnnl::memory a = wrap(p.a, engine), b = wrap(p.b, engine), c = wrap(p.c, engine);
  const dnnl::matmul matmul(
      dnnl::matmul::primitive_desc(engine, a.get_desc(), b.get_desc(), c.get_desc()));
  const std::unordered_map<int, dnnl::memory> arguments{
      {DNNL_ARG_SRC, a}, {DNNL_ARG_WEIGHTS, b}, {DNNL_ARG_DST, c}};
  const auto execute = [&] {
    matmul.execute(stream, arguments);
    stream.wait();
  };
  measure(p, {"matmul primitive", execute, "planned"});
}

void contend(Problem& p) {
  if (p.work != "matmul") return DirectLayer(p).contend();
  Operand &a = p.a, &b = p.b, &c = p.c;
  measure_items(p, "sgemm", [&](int i) {
    require_zero(dnnl_sgemm(a.transposed ? 'T' : 'N', b.transposed ? 'T' : 'N', c.rows, c.cols,
                            a.cols, 1, a.item(i), a.leading(), b.item(i), b.leading(), 0, c.item(i),
                            c.cols));
  });
  with_primitive(p);
}

}  // namespace
}  // namespace bench

int main() { bench::serve(bench::contend); }
