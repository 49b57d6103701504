// The graph convolutional network of Kipf and Welling (ICLR 2017), with the paper's settings:
//
//   logits = A relu(A X W1) W2
//
// where A is the graph's normalised adjacency and X holds the nodes' features, both sparse.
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

  // One matmul serves for sparse and dense operands alike. values and with_values bring any dense
  // op to a sparse matrix's stored entries, without a copy.
  fr::Tensor logits(const fr::Tensor& w1, const fr::Tensor& w2,
                    const fr::Tensors& seeds = {}) const {
    const auto dropout = [&](const fr::Tensor& y, size_t layer) {
      return seeds.empty() ? y : fr::dropout(y, kDropout, seeds[layer]);
    };
    const fr::Tensor some_x = fr::with_values(x, dropout(fr::values(x), 0));
    const fr::Tensor hidden = fr::relu(fr::matmul(a, fr::matmul(some_x, w1)));
    return fr::matmul(a, fr::matmul(dropout(hidden, 1), w2));
  }

  // One step on the given nodes, which returns their loss.
  fr::Tensor train(const fr::Tensor& nodes, const fr::Tensor& labels, const fr::Tensor& step,
                   const fr::Tensors& seeds) const {
    const auto loss = [&](const fr::Tensor& w1, const fr::Tensor& w2) {
      return fr::cross_entropy(fr::take(logits(w1, w2, seeds), nodes, {.axis = 0}),
                               fr::take(labels, nodes));
    };
    const fr::Tensors found = fr::value_and_grad(loss, {0, 1})(first.values, second.values);
    // adam_step changes the weights and their averages in place.
    fr::adam_step(first.values, found[1], first.m, first.v, step,
                  {.lr = kLearningRate, .weight_decay = kWeightDecay});
    fr::adam_step(second.values, found[2], second.m, second.v, step, {.lr = kLearningRate});
    return found[0];
  }
};

Score evaluate(const Network& network, const fr::Tensor& nodes, const fr::Tensor& all_labels) {
  const fr::Tensor logits =
      fr::take(network.logits(network.first.values, network.second.values), nodes, {.axis = 0});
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

  // It is recorded in the first epoch. The numbers that change are its arguments.
  const fr::Compiled step =
      fr::compile([&](const fr::Tensor& epoch, const fr::Tensor& seed1, const fr::Tensor& seed2) {
        return network.train(graph.train, graph.labels, epoch, {seed1, seed2});
      });
  train_and_test(
      [&](int epoch) { return fr::to_host(step(epoch, random(), random())[0]).item<float>(); },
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
