// The graph convolutional network of Kipf and Welling (ICLR 2017), with the paper's settings:
//
//   logits = A relu(A X W1) W2
//
// where A is the graph's normalised adjacency and X holds the nodes' features, both sparse.
//
// Ferrule has no tape. vjp runs an op and returns its result with a pullback, which turns the
// gradient of that result into the gradients of the inputs; training calls the pullbacks in
// reverse.
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include <ferrule/ferrule.hpp>

#include "graph.hpp"
#include "training.hpp"

namespace fr = ferrule;

namespace {

struct Network {
  fr::Tensor a, x;
  Weights first, second;

  // One matmul serves for sparse and dense operands alike.
  fr::Tensor logits() const {
    const fr::Tensor hidden = fr::relu(fr::matmul(a, fr::matmul(x, first.values)));
    return fr::matmul(a, fr::matmul(hidden, second.values));
  }

  // One step on the given nodes; returns their loss.
  float train(const fr::Tensor& nodes, const fr::Tensor& labels, int step,
              std::mt19937& random) const {
    const auto seed = [&] { return static_cast<int64_t>(random()); };
    // values and with_values bring any dense op to a sparse matrix's stored entries, without a
    // copy.
    const fr::Tensor some_x = fr::with_values(x, fr::dropout(fr::values(x), kDropout, seed()));

    // Forward. {1} asks for the gradient of the second input alone.
    const auto [xw, back_xw] = fr::vjp(fr::op::matmul(some_x, first.values), {1});
    const auto [axw, back_axw] = fr::vjp(fr::op::matmul(a, xw), {1});
    const auto [h, back_h] = fr::vjp(fr::op::relu(axw));
    const auto [some_h, back_some_h] = fr::vjp(fr::op::dropout(h, kDropout, seed()));
    const auto [hw, back_hw] = fr::vjp(fr::op::matmul(some_h, second.values));
    const auto [all, back_all] = fr::vjp(fr::op::matmul(a, hw), {1});
    const auto [picked, back_picked] = fr::vjp(fr::op::take(all, nodes, {.axis = 0}));
    const auto [loss, back_loss] = fr::vjp(fr::op::cross_entropy(picked, fr::take(labels, nodes)));

    // Backward. Each pullback returns one gradient for each input that was asked for.
    const fr::Tensor one = fr::to_device(fr::Tensor::from<float>({1}, {}), loss.device());
    const fr::Tensor d_all = back_picked(back_loss(one)[0])[0];
    const std::vector<fr::Tensor> d_some_h_and_second = back_hw(back_all(d_all)[0]);
    const fr::Tensor d_axw = back_h(back_some_h(d_some_h_and_second[0])[0])[0];
    const fr::Tensor d_first = back_xw(back_axw(d_axw)[0])[0];

    // adam_step changes the weights and their averages in place.
    fr::adam_step(first.values, d_first, first.m, first.v, step,
                  {.lr = kLearningRate, .weight_decay = kWeightDecay});
    fr::adam_step(second.values, d_some_h_and_second[1], second.m, second.v, step,
                  {.lr = kLearningRate});
    return fr::to_host(loss).item<float>();
  }
};

Score evaluate(const Network& network, const fr::Tensor& nodes, const fr::Tensor& all_labels) {
  const fr::Tensor logits = fr::take(network.logits(), nodes, {.axis = 0});
  const fr::Tensor labels = fr::take(all_labels, nodes);
  const fr::Tensor is_right =
      fr::equal(fr::argmax(logits, {.axis = 1}), fr::astype(labels, fr::DType::kInt64));
  return {fr::to_host(fr::cross_entropy(logits, labels)).item<float>(),
          fr::to_host(fr::mean(fr::astype(is_right, fr::DType::kFloat32))).item<float>()};
}

// An op runs where its tensors are, so moving these is all that a GPU takes.
void learn(Graph graph, fr::Device device) {
  const auto classes = fr::take(graph.labels, fr::argmax(graph.labels)).item<int64_t>() + 1;
  std::cerr << graph.adjacency.dim(0) << " nodes, " << graph.adjacency.nnz()
            << " adjacency entries, " << graph.features.dim(1) << " features, " << classes
            << " classes\n";
  std::mt19937 random(kSeed);  // NOLINT(*-random-generator-seed): runs are meant to repeat.
  const Network network{fr::to_device(normalise_adjacency(graph.adjacency), device),
                        fr::to_device(normalise_features(graph.features), device),
                        {graph.features.dim(1), kHiddenUnits, random, device},
                        {kHiddenUnits, classes, random, device}};
  for (fr::Tensor* numbers : {&graph.labels, &graph.train, &graph.val, &graph.test})
    *numbers = fr::to_device(*numbers, device);

  train_and_test([&](int epoch) { return network.train(graph.train, graph.labels, epoch, random); },
                 [&] { return evaluate(network, graph.val, graph.labels); },
                 [&] { return evaluate(network, graph.test, graph.labels); });
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> words(argv + 1, argv + argc);
  std::string device = "cpu";
  if (const auto option = std::ranges::find(words, "--device"); words.end() - option > 1) {
    device = option[1];
    words.erase(option, option + 2);
  }
  const std::string argument = words.empty() ? "" : words[0];
  const bool wants_help = argument == "--help" || argument == "-h";
  if (words.size() > 1 || argument.starts_with('-')) {
    (wants_help ? std::cout : std::cerr)
        << "usage: example-gcn [--device cpu|cuda|hip|opencl] [GRAPH_DIR]\n\n"
           "Trains a graph convolutional network on the graph in "
           "GRAPH_DIR, or on a generated one.\n"
           "The folder holds adjacency.mtx and features.mtx (sparse, in the coordinate format),\n"
           "labels.npy (a class for each node), and train.npy, val.npy and test.npy (node "
           "numbers).\n";
    return wants_help ? 0 : 2;
  }
  const fr::Device place = fr::Device::named(device);
  if (words.empty()) std::cerr << "No GRAPH_DIR was given, so this trains on a generated graph.\n";
  learn(words.empty() ? generate_graph() : read_graph(argument), place);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "example-gcn: " << error.what() << '\n';
  return 1;
}
