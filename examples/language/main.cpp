// example-language [TEXT_FILE [PROMPT [STEPS]]] trains a small transformer on the bytes of a text,
// and continues the prompt. By default it learns a few lines by heart.
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include <ferrule/ferrule.hpp>

namespace fr = ferrule;

namespace {

using fr::Tensor;
using fr::Tensors;

constexpr fr::DType kFloat = fr::DType::kFloat32;
constexpr int64_t kTokens = 256;
constexpr int64_t kLayers = 2;
constexpr int64_t kHeads = 4;
constexpr int64_t kHeadWidth = 16;
constexpr int64_t kWidth = kHeads * kHeadWidth;
constexpr int64_t kContext = 96;
constexpr int64_t kBatch = 16;
constexpr double kRate = 6e-3;
constexpr double kTemperature = 0.5;

constexpr const char* kLines =
    "A ferrule is a ring of metal that keeps a handle from splitting. It sits on brushes, chisels "
    "and walking sticks, where wood meets something harder. Nobody buys a tool for its ferrule, "
    "but "
    "everybody notices when one comes loose.\n";

// The weights are a list: the tokens' vectors, and then these for each layer.
enum Part : uint8_t { kQueryKeyValue, kMixing, kUp, kDown, kParts };

Tensors first_weights() {
  Tensors weights;
  const auto add = [&](int64_t outputs, int64_t inputs) {
    const double scale = 0.5 / std::sqrt(static_cast<double>(inputs));
    weights.push_back(fr::normal(std::ssize(weights),
                                 {.scale = scale, .size = {outputs, inputs}, .dtype = kFloat}));
  };
  add(kTokens, kWidth);
  for (int64_t layer = 0; layer < kLayers; ++layer) {
    add(3 * kWidth, kWidth);
    add(kWidth, kWidth);
    add(4 * kWidth, kWidth);
    add(kWidth, 4 * kWidth);
  }
  return weights;
}

// attend(layer, q, k, v) gets tensors of [batch, heads, positions, kHeadWidth].
template <class Attend>
Tensor logits(const Tensors& weights, const Tensor& tokens, const Tensor& positions,
              const Attend& attend) {
  const int64_t batch = tokens.dim(0);
  const int64_t length = tokens.dim(1);
  const Tensor speeds =
      fr::power(1e-4, fr::arange(0, {.stop = 1, .step = 2.0 / kHeadWidth, .dtype = kFloat}));
  const Tensor angles = fr::astype(positions, kFloat).reshape({length, 1}) * speeds;
  Tensor x = fr::embedding(tokens, weights[0]);
  for (int64_t layer = 0; layer < kLayers; ++layer) {
    const Tensor* own = &weights[static_cast<size_t>(1 + layer * kParts)];
    const Tensor heads = fr::linear(fr::rms_norm(x), own[kQueryKeyValue])
                             .reshape({batch, length, 3 * kHeads, kHeadWidth})
                             .permute({0, 2, 1, 3});
    const Tensor turned =
        fr::rotary(heads.slice(1, 0, 2 * kHeads), fr::cos(angles), fr::sin(angles));
    const Tensor seen =
        attend(layer, turned.slice(1, 0, kHeads), turned.slice(1, kHeads, 2 * kHeads),
               heads.slice(1, 2 * kHeads, 3 * kHeads));
    const Tensor joined =
        fr::copy(seen.permute({0, 2, 1, 3}), {"C"}).reshape({batch, length, kWidth});
    x = x + fr::linear(joined, own[kMixing]);
    x = x + fr::linear(fr::gelu(fr::linear(fr::rms_norm(x), own[kUp])), own[kDown]);
  }
  return fr::linear(fr::rms_norm(x), weights[0]).reshape({batch * length, kTokens});
}

void train(const Tensors& weights, const Tensor& text, int64_t steps) {
  Tensors means;
  Tensors squares;
  std::vector<int> all;
  for (const Tensor& weight : weights) {
    means.push_back(fr::zeros_like(weight));
    squares.push_back(fr::zeros_like(weight));
    all.push_back(static_cast<int>(all.size()));
  }
  // The step's number is also the seed of its batch. Neither it nor the rate needs a new recording.
  const fr::Compiled step = fr::compile([&](const Tensor& number, const Tensor& rate) {
    const Tensor positions = fr::arange(kContext);
    const Tensor places =
        positions + fr::randint(text.dim(0) - kContext, number, {.size = {kBatch, 1}});
    const auto loss = [&](const Tensors& given) {
      const auto attend = [](int64_t, const Tensor& q, const Tensor& k, const Tensor& v) {
        return fr::attention(q, k, v, {.causal = true});
      };
      return fr::cross_entropy(logits(given, fr::take(text, places), positions, attend),
                               fr::take(text, places + 1).reshape({kBatch * kContext}));
    };
    const Tensors found = fr::value_and_grad(loss, all)(weights);
    const Tensors gradients(found.begin() + 1, found.end());
    fr::clip_grad_norm(gradients, 1);
    for (size_t i = 0; i < weights.size(); ++i)
      fr::adam_step(weights[i], gradients[i], means[i], squares[i], number, {.lr = rate});
    return found[0];
  });
  for (int64_t number = 1; number <= steps; ++number) {
    const double left = 1 - static_cast<double>(number - 1) / static_cast<double>(steps);
    const auto loss = step(number, kRate * left)[0].item<float>();
    if (number % 50 == 0) std::cerr << "step " << number << "  loss " << loss << '\n';
  }
}

// Each step adds one position to the keys and values that are kept, and attends to those so far.
std::string continued(const Tensors& weights, std::string text) {
  const Tensor kept = fr::zeros({2 * kLayers, kHeads, kContext, kHeadWidth}, {kFloat});
  const fr::Compiled step = fr::compile([&](const Tensor& token, const Tensor& position) {
    const auto keep = [&](int64_t slot, const Tensor& newest) {
      const Tensor all = kept.slice(0, slot, slot + 1);
      fr::op::put_along_axis(all, position.reshape({1, 1, 1, 1}), newest, {.axis = 2}).into(all);
      return all;
    };
    const auto attend = [&](int64_t layer, const Tensor& q, const Tensor& k, const Tensor& v) {
      return fr::attention(q, keep(2 * layer, k), keep(2 * layer + 1, v),
                           {.mask = fr::less_equal(fr::arange(kContext), position)});
    };
    const Tensor chances = fr::softmax(logits(weights, token, position, attend) / kTemperature);
    return fr::argmax(fr::multinomial(1, chances, position));
  });
  for (size_t position = 0; position + 1 < kContext; ++position) {
    const Tensor token = fr::full({1, 1}, static_cast<unsigned char>(text[position]));
    const auto next = step(token, fr::full(fr::Shape(), position))[0].item<int64_t>();
    if (position + 1 == text.size()) text += static_cast<char>(next);
  }
  return text;
}

template <class Work>
void timed(const char* what, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::cerr << what << " took " << time.count() << " ms\n";
}

}  // namespace

int main(int count, char** arguments) try {
  std::string text = kLines;
  if (count > 1) {
    std::ifstream file(arguments[1], std::ios::binary);
    if (!file)
      throw std::runtime_error(std::string("cannot read ") + arguments[1] +
                               "; expected [TEXT_FILE [PROMPT [STEPS]]]");
    text.assign(std::istreambuf_iterator<char>(file), {});
  }
  const std::string prompt = count > 2 ? arguments[2] : text.substr(0, 12);
  if (text.size() <= kContext || prompt.empty() || prompt.size() >= kContext) {
    throw std::runtime_error("expected a text of more than " + std::to_string(kContext) +
                             " bytes, and a prompt of fewer that is not empty");
  }
  int64_t steps = 300;
  if (count > 3 && !(std::istringstream(arguments[3]) >> steps))
    throw std::runtime_error(std::string("got ") + arguments[3] + ", expected a number of steps");
  const Tensor bytes = Tensor::from(std::vector<uint8_t>(text.begin(), text.end()));
  const Tensors weights = first_weights();
  timed("training", [&] { train(weights, fr::astype(bytes, fr::DType::kInt64), steps); });
  timed("sampling", [&] { std::cout << continued(weights, prompt) << '\n'; });
  return 0;
} catch (const std::exception& error) {
  std::cerr << "example-language: " << error.what() << '\n';
  return 1;
}
