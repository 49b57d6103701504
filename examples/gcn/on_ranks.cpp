// The network of main.cpp on the ranks of MPI. Each has some of the nodes: their rows of the
// adjacency, of the features and of each layer's result. All have the same weights, and keep them
// so by summing their gradients.
#include <iostream>
#include <numeric>

#include <ferrule/mpi.hpp>

#include "graph.hpp"
#include "training.hpp"

namespace mpi = fr::mpi;

namespace {

constexpr auto kFloat = fr::DType::kFloat32;
constexpr mpi::Wanted kDenseOnly = {.first = false};

// Those of a list of nodes that this rank has.
struct Nodes {
  fr::Tensor rows;
  fr::Tensor labels;
  float count;  // On all ranks.
};

// Dropout's factors, for elements that are numbered through all ranks from `first`. They depend on
// those numbers alone, so any count of ranks trains the same network. The hash is SplitMix64's.
fr::Tensor dropout_factors(const fr::Shape& shape, int64_t first, uint64_t seed) {
  fr::Tensor factors = fr::Tensor::empty(shape, kFloat);
  uint64_t number = (seed << 32) + first;
  for (float& factor : std::span(factors.data<float>(), factors.size())) {
    uint64_t bits = ++number * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    factor = static_cast<double>(bits >> 11) * 0x1p-53 < kDropout ? 0 : 1 / (1 - kDropout);
  }
  return factors;
}

// A number from each rank.
std::vector<int64_t> from_all(const mpi::Communicator& world, int64_t own) {
  std::vector<int64_t> all(world.size());
  all[world.rank()] = own;
  return mpi::sum(world, fr::Tensor::from(all)).to_vector<int64_t>();
}

// D^-1/2 (A + I) D^-1/2. sddmm fetches the scales of other ranks' nodes.
mpi::Matrix normalise(const mpi::Communicator& world, const mpi::Matrix& adjacency) {
  const fr::Tensor rows = adjacency.rows();
  const int64_t count = rows.dim(0);
  std::vector<int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  const fr::Tensor own = fr::Tensor::from(numbers);
  const fr::Tensor loops =
      fr::coo_to_csr(own, fr::add(own, adjacency.row_split()[world.rank()]),
                     fr::Tensor::from(std::vector<float>(count, 1)), rows.shape());
  const mpi::Matrix a(world, fr::add(rows, loops));
  const fr::Tensor scales =
      fr::rsqrt(fr::sum(a.with_values(fr::abs(a.values())).rows(), {.axis = 1}));
  const mpi::Matrix products =
      mpi::sddmm(a, scales.reshape({count, 1}), scales.reshape({1, count}));
  return a.with_values(fr::multiply(a.values(), products.values()));
}

struct Network {
  float train(const Nodes& nodes, int step, std::mt19937& random) const {
    const fr::Tensor some_x = fr::with_values(
        x, fr::multiply(fr::values(x), dropout_factors({x.nnz()}, first_entry, random())));
    const fr::Tensor factors =
        dropout_factors({x.dim(0), kHiddenUnits}, first_node * kHiddenUnits, random());

    // Only the products with the adjacency send anything.
    const auto [xw, back_xw] = fr::vjp(fr::op::matmul(some_x, first.values), {1});
    const auto [h, back_h] = fr::vjp(fr::op::relu(mpi::matmul(a, xw)));
    const auto [hw, back_hw] = fr::vjp(fr::op::matmul(fr::multiply(h, factors), second.values));
    const auto [picked, back_picked] =
        fr::vjp(fr::op::take(mpi::matmul(a, hw), nodes.rows, {.axis = 0}));
    const auto [loss, back_loss] =
        fr::vjp(fr::op::cross_entropy(picked, nodes.labels, {.reduction = "sum"}));

    const fr::Tensor d_all =
        back_picked(back_loss(fr::Tensor::from<float>({1 / nodes.count}, {}))[0])[0];
    const std::vector<fr::Tensor> d_some_h_and_second =
        back_hw(mpi::matmul_vjp(a, hw, d_all, kDenseOnly).second);
    const fr::Tensor d_axw = back_h(fr::multiply(d_some_h_and_second[0], factors))[0];
    const fr::Tensor d_first = back_xw(mpi::matmul_vjp(a, xw, d_axw, kDenseOnly).second)[0];

    fr::adam_step(first.values, mpi::sum(world, d_first), first.m, first.v, step,
                  {.lr = kLearningRate, .weight_decay = kWeightDecay});
    fr::adam_step(second.values, mpi::sum(world, d_some_h_and_second[1]), second.m, second.v, step,
                  {.lr = kLearningRate});
    return mpi::sum(world, loss).item<float>() / nodes.count;
  }

  Score evaluate(const Nodes& nodes) const {
    const fr::Tensor hidden = fr::relu(mpi::matmul(a, fr::matmul(x, first.values)));
    const fr::Tensor logits =
        fr::take(mpi::matmul(a, fr::matmul(hidden, second.values)), nodes.rows, {.axis = 0});
    const fr::Tensor loss = fr::cross_entropy(logits, nodes.labels, {.reduction = "sum"});
    const fr::Tensor right = fr::sum(fr::equal(fr::argmax(logits, {.axis = 1}), nodes.labels));
    return {mpi::sum(world, loss).item<float>() / nodes.count,
            static_cast<float>(mpi::sum(world, right).item<int64_t>()) / nodes.count};
  }

  mpi::Communicator world;
  mpi::Matrix a;
  fr::Tensor x;
  int64_t first_node;
  int64_t first_entry;  // Of the features.
  Weights first, second;
};

void learn(const mpi::Communicator& world, const std::filesystem::path& folder) {
  mpi::Split split;  // example-partition leaves one.
  if (exists(folder / "split.npy"))
    split = fr::read(folder / "split.npy", fr::DType::kInt64).to_vector<int64_t>();
  if (std::ssize(split) != world.size() + 1) split.clear();
  mpi::Matrix a =
      mpi::read_matrix(world, matrix_file(folder, "adjacency.mtx"), kFloat, {.rows = split});
  const int64_t nodes = a.shape()[0];
  require(a.shape()[1] == nodes, folder / "adjacency.mtx", "a square matrix");
  const int64_t entries = a.nnz();
  a = normalise(world, a);
  split = a.row_split();
  const fr::Tensor x = normalise_features(
      mpi::read_matrix(world, matrix_file(folder, "features.mtx"), kFloat, {.rows = split}).rows());
  const fr::Tensor all_labels =
      mpi::read_rows(world, folder / "labels.npy", split, fr::DType::kInt64);
  require(all_labels.rank() == 1, folder / "labels.npy", "a class for each node");

  const int64_t first = split[world.rank()];
  const std::vector<int64_t> labels = all_labels.to_vector<int64_t>();
  const auto is_own = [&](int64_t node) {
    return node >= first && node - first < std::ssize(labels);
  };
  const auto own_nodes = [&](const char* name) {
    std::vector<int64_t> list = read_nodes(folder / name, nodes, [&](int64_t node) {
      return !is_own(node) || labels[node - first] >= 0;
    });
    const auto count = static_cast<float>(list.size());
    std::erase_if(list, std::not_fn(is_own));
    const fr::Tensor rows = fr::subtract(fr::Tensor::from(list), first);
    return Nodes{rows, fr::take(all_labels, rows), count};
  };
  const Nodes train = own_nodes("train.npy");
  const Nodes val = own_nodes("val.npy");
  const Nodes test = own_nodes("test.npy");
  const int64_t classes =
      std::ranges::max(from_all(world, labels.empty() ? 0 : std::ranges::max(labels))) + 1;
  const std::vector<int64_t> stored = from_all(world, x.nnz());
  const std::vector<int64_t> halos = from_all(world, a.halo());
  if (world.rank() == 0) {
    std::cerr << nodes << " nodes, " << entries << " adjacency entries, " << x.dim(1)
              << " features, " << classes << " classes; ranks: " << world.size()
              << ", whose halos have " << std::reduce(halos.begin(), halos.end()) << " nodes\n";
  }

  std::mt19937 random(kSeed);  // NOLINT(*-random-generator-seed): the same on all ranks.
  const Network network{world,
                        a,
                        x,
                        first,
                        std::reduce(stored.begin(), stored.begin() + world.rank()),
                        {x.dim(1), kHiddenUnits, random, {}},
                        {kHiddenUnits, classes, random, {}}};
  train_and_test([&](int epoch) { return network.train(train, epoch, random); },
                 [&] { return network.evaluate(val); }, [&] { return network.evaluate(test); },
                 world.rank() == 0);
}

int run(const std::vector<std::string>& words, bool prints) try {
  if (words.size() != 1 || words[0].starts_with('-')) {
    const bool wants_help = words.size() == 1 && (words[0] == "--help" || words[0] == "-h");
    if (prints) {
      (wants_help ? std::cout : std::cerr)
          << "usage: mpirun -np RANKS example-gcn-mpi GRAPH_DIR\n\n"
             "Trains the network of example-gcn, whose help describes the folder.\n";
    }
    return wants_help ? 0 : 2;
  }
  const mpi::Communicator world(MPI_COMM_WORLD);
  // Whatever fails in here, on any rank, is thrown on all.
  world.together([&] {
    fr::set_default_context(
        world.context());  // This rank's share of the cores, for its own ops too.
    learn(world, words[0]);
  });
  return 0;
} catch (const std::exception& error) {
  if (prints) std::cerr << "example-gcn-mpi: " << error.what() << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int status = run({argv + 1, argv + argc}, rank == 0);
  MPI_Finalize();
  return status;
}
