//! The graph convolutional network of Kipf and Welling (ICLR 2017), with the paper's settings:
//!
//! ```text
//! logits = A relu(A X W1) W2
//! ```
//!
//! where A is the graph's normalised adjacency and X holds the nodes' features, both sparse.
//!
//! Ferrule has no tape. `vjp` runs an op and returns its result with a pullback, which turns the
//! gradient of that result into the gradients of the inputs; training calls the pullbacks in reverse.

mod graph;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use fastrand::Rng;
use ferrule::{self as fr, DType, Tensor, View, op};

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

/// A weight matrix, with Adam's two running averages.
struct Weights {
    values: Tensor,
    m: Tensor,
    v: Tensor,
}

impl Weights {
    /// Uniform, as Glorot and Bengio (2010) scale it.
    fn new(shape: [usize; 2], random: &mut Rng) -> Result<Self> {
        let zeros = || Tensor::zeros(&shape, DType::Float32);
        let limit = (6.0 / (shape[0] + shape[1]) as f32).sqrt();
        let mut values = zeros()?;
        values.as_mut_slice()?.fill_with(|| limit * (2.0 * random.f32() - 1.0));
        Ok(Self { values, m: zeros()?, v: zeros()? })
    }

    fn update(&mut self, gradient: &Tensor, step: i64, decay: f64) -> fr::Result<()> {
        op::adam_step(&mut self.values, gradient, &mut self.m, &mut self.v, step)
            .lr(LEARNING_RATE)
            .weight_decay(decay)
            .run()
    }
}

struct Network {
    a: Tensor,
    x: Tensor,
    labels: Tensor,
    first: Weights,
    second: Weights,
}

impl Network {
    /// One step on the given nodes; returns their loss.
    fn train(&mut self, nodes: &Tensor, step: i64, random: &mut Rng) -> Result<f32> {
        // values and into_sparse bring any dense op to a sparse matrix's stored entries.
        let x =
            fr::dropout(fr::values(&self.x)?, DROPOUT, random.i64(0..))?.into_sparse(&self.x)?;

        // Forward. A pullback keeps a tensor that is moved into it only if the gradient reads it.
        let (xw, back_xw) = op::matmul(x, &self.first.values).vjp()?;
        let (axw, back_axw) = op::matmul(&self.a, xw).vjp()?;
        let (h, back_h) = op::relu(axw).vjp()?;
        let (some_h, back_some_h) = op::dropout(h, DROPOUT, random.i64(0..)).vjp()?;
        let (hw, back_hw) = op::matmul(some_h, &self.second.values).vjp()?;
        let (all, back_all) = op::matmul(&self.a, hw).vjp()?;
        let (picked, back_picked) = op::take(all, nodes).axis(0).vjp()?;
        let (loss, back_loss) =
            op::cross_entropy(picked, fr::take(&self.labels, nodes, 0)?).vjp()?;

        // Backward. The numbers are the positions of the inputs whose gradients are wanted.
        let [d_picked] = back_loss.gradients(View::new(&[1_f32], &[])?, [0])?;
        let [d_all] = back_picked.gradients(d_picked, [0])?;
        let [d_hw] = back_all.gradients(d_all, [1])?;
        let [d_some_h, d_second] = back_hw.gradients(d_hw, [0, 1])?;
        let [d_h] = back_some_h.gradients(d_some_h, [0])?;
        let [d_axw] = back_h.gradients(d_h, [0])?;
        let [d_xw] = back_axw.gradients(d_axw, [1])?;
        let [d_first] = back_xw.gradients(d_xw, [1])?;

        self.first.update(&d_first, step, WEIGHT_DECAY)?;
        self.second.update(&d_second, step, 0.0)?;
        Ok(loss.item()?)
    }

    /// The loss and the accuracy. One matmul serves for sparse and dense operands alike.
    fn evaluate(&self, nodes: &Tensor) -> Result<(f32, f32)> {
        let hidden = fr::relu(fr::matmul(&self.a, fr::matmul(&self.x, &self.first.values)?)?)?;
        let all = fr::matmul(&self.a, fr::matmul(hidden, &self.second.values)?)?;
        let (logits, labels) = (fr::take(all, nodes, 0)?, fr::take(&self.labels, nodes, 0)?);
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
    let mut network = Network {
        a: graph::normalise_adjacency(&graph.adjacency)?,
        x: graph::normalise_features(&graph.features)?,
        labels: graph.labels,
        first: Weights::new([features, HIDDEN_UNITS], &mut random)?,
        second: Weights::new([HIDDEN_UNITS, classes], &mut random)?,
    };

    let start = Instant::now();
    let (mut epoch, mut best_epoch, mut best_loss) = (0, 0, f32::INFINITY);
    while epoch < EPOCHS && epoch - best_epoch < PATIENCE {
        epoch += 1;
        let loss = network.train(&graph.train, epoch, &mut random)?;
        if !loss.is_finite() {
            return Err("the loss is not finite; check the graph for NaN".into());
        }
        let (val_loss, accuracy) = network.evaluate(&graph.val)?;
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
    Ok(network.evaluate(&graph.test)?.1)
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
