//! The graph convolutional network of Kipf and Welling (ICLR 2017), with the paper's settings:
//!
//! ```text
//! logits = A relu(A X W1) W2
//! ```
//!
//! where A is the graph's normalised adjacency and X holds the nodes' features, both sparse.

mod graph;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use fastrand::Rng;
use ferrule::{self as fr, DType, Input, Tensor, op};

use graph::Graph;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HIDDEN_UNITS: usize = 16;
const DROPOUT: f64 = 0.5;
const LEARNING_RATE: f64 = 0.01;
/// Of the first layer only.
const WEIGHT_DECAY: f64 = 5e-4;
const EPOCHS: i64 = 200;
/// Training stops after this many epochs without a better validation loss.
const PATIENCE: i64 = 10;
const SEED: u64 = 0;

const USAGE: &str = "usage: gcn GRAPH_DIR

Trains a graph convolutional network. The folder holds adjacency.mtx and features.mtx (sparse, in the
coordinate format), labels.npy (a class for each node), and train.npy, val.npy and test.npy (node numbers).";

/// Weights that are uniform, as Glorot and Bengio (2010) scale them, and Adam's two running averages.
fn new_layer(shape: [usize; 2], random: &mut Rng) -> Result<[Tensor; 3]> {
    let zeros = || Tensor::zeros(&shape, DType::Float32);
    let limit = (6.0 / (shape[0] + shape[1]) as f32).sqrt();
    let mut weights = zeros()?;
    weights.as_mut_slice()?.fill_with(|| limit * (2.0 * random.f32() - 1.0));
    Ok([weights, zeros()?, zeros()?])
}

struct Network {
    a: Tensor,
    x: Tensor,
    labels: Tensor,
}

impl Network {
    /// Of the given nodes. One matmul serves for sparse and dense operands alike, and values and
    /// into_sparse bring any dense op to a sparse matrix's stored entries.
    fn logits(
        &self,
        nodes: &Tensor,
        [w1, w2]: [&Tensor; 2],
        seed: Option<&Tensor>,
    ) -> fr::Result<Tensor> {
        let dropout = |x: fr::View<'_>, layer: i64| match seed {
            Some(seed) => fr::dropout(x, DROPOUT, &fr::add(seed, layer)?),
            None => x.to_tensor(),
        };
        let x = dropout(fr::values(&self.x)?, 0)?.into_sparse(&self.x)?;
        let hidden = fr::relu(fr::matmul(&self.a, fr::matmul(x, w1)?)?)?;
        fr::take(fr::matmul(&self.a, fr::matmul(dropout(hidden.view(), 1)?, w2)?)?, nodes, 0)
    }

    /// One step on the given nodes, which returns their loss.
    fn train(&self, nodes: &Tensor, state: [Tensor; 8]) -> fr::Result<Tensor> {
        let [mut w1, mut m1, mut v1, mut w2, mut m2, mut v2, step, seed] = state;
        let loss = |[w1, w2]: [Tensor; 2]| {
            let logits = self.logits(nodes, [&w1, &w2], Some(&seed))?;
            fr::cross_entropy(logits, fr::take(&self.labels, nodes, 0)?)
        };
        let (value, [d1, d2]) = fr::value_and_grad(loss, [&w1, &w2])?;
        op::adam_step(&mut w1, d1, &mut m1, &mut v1, &step)
            .lr(LEARNING_RATE)
            .weight_decay(WEIGHT_DECAY)
            .run()?;
        op::adam_step(&mut w2, d2, &mut m2, &mut v2, &step).lr(LEARNING_RATE).run()?;
        Ok(value)
    }

    /// The loss and the accuracy.
    fn evaluate(&self, nodes: &Tensor, weights: [&Tensor; 2]) -> Result<(f32, f32)> {
        let (logits, labels) =
            (self.logits(nodes, weights, None)?, fr::take(&self.labels, nodes, 0)?);
        let is_right = fr::equal(fr::argmax(&logits, 1)?, &labels)?;
        let accuracy = fr::mean(fr::astype(is_right, DType::Float32)?, None)?;
        Ok((fr::cross_entropy(logits, labels)?.item()?, accuracy.item()?))
    }
}

/// Returns the accuracy on the test nodes.
fn learn(folder: &Path) -> Result<f32> {
    let graph = Graph::read(folder)?;
    let classes = fr::max(&graph.labels, None)?.item::<i64>()? as usize + 1;
    let (nodes, features) = (graph.features.shape()[0], graph.features.shape()[1]);
    eprintln!(
        "{nodes} nodes, {} adjacency entries, {features} features, {classes} classes",
        graph.adjacency.len()
    );
    let mut random = Rng::with_seed(SEED);
    let network = Network {
        a: graph::normalise_adjacency(&graph.adjacency)?,
        x: graph::normalise_features(&graph.features)?,
        labels: graph.labels,
    };
    let mut first = new_layer([features, HIDDEN_UNITS], &mut random)?;
    let mut second = new_layer([HIDDEN_UNITS, classes], &mut random)?;
    // It is recorded in the first epoch. What changes is in its arguments.
    let step = fr::compile(|state| network.train(&graph.train, state))?;

    let start = Instant::now();
    let (mut epoch, mut best_epoch, mut best_loss) = (0, 0, f32::INFINITY);
    while epoch < EPOCHS && epoch - best_epoch < PATIENCE {
        epoch += 1;
        let layers = first.iter_mut().chain(&mut second).map(Input::from);
        let loss: f32 = step.call(layers.chain([epoch.into(), (2 * epoch).into()]))?.item()?;
        if !loss.is_finite() {
            return Err("the loss is not finite; check the graph for NaN".into());
        }
        let (val_loss, accuracy) = network.evaluate(&graph.val, [&first[0], &second[0]])?;
        if val_loss < best_loss {
            (best_loss, best_epoch) = (val_loss, epoch);
        }
        if epoch % 20 == 0 {
            eprintln!(
                "epoch {epoch:3}  training loss {loss:.3}  validation loss {val_loss:.3}, accuracy {accuracy:.3}"
            );
        }
    }
    let (seconds, fr::Report { backend, isa, threads, .. }) =
        (start.elapsed().as_secs_f32(), fr::last_run()?);
    eprintln!("{epoch} epochs in {seconds:.3} s ({backend}, {isa}, threads: {threads})");
    Ok(network.evaluate(&graph.test, [&first[0], &second[0]])?.1)
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    match &words[..] {
        [word] if word == "--help" || word == "-h" => println!("{USAGE}"),
        [folder] => match learn(folder.as_ref()) {
            Ok(accuracy) => println!("test accuracy {accuracy:.3}"),
            Err(error) => {
                eprintln!("gcn: {error}");
                return ExitCode::FAILURE;
            }
        },
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
