//! `ferrule-bench CONTENDER FOLDER` times each of a library's ways to multiply the operands `a` and
//! `b` in the folder. It leaves Criterion's figures and each way's result there.

mod dense;
mod some_ops;
mod sparse;
mod tiny;

use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::{Bencher, Criterion, SamplingMode};
use ferrule::{self as fr, DType, Input, Tensor, op};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Timer {
    criterion: Criterion,
    folder: PathBuf,
}

impl Timer {
    fn measure(&mut self, method: &str, routine: impl FnMut(&mut Bencher<'_>)) {
        let mut group = self.criterion.benchmark_group("methods");
        group.sampling_mode(SamplingMode::Flat).bench_function(method, routine);
    }

    fn time<T>(&mut self, method: &str, mut work: impl FnMut() -> T) {
        self.measure(method, |bencher| bencher.iter(&mut work));
    }

    /// A dense result, or one of the arrays of a sparse one.
    fn keep<'a>(&self, method: &str, part: &str, array: impl Into<Input<'a>>) -> Result {
        Ok(fr::write(self.folder.join(format!("{method}.{part}.npy")), array)?)
    }

    fn keep_tensor(&self, method: &str, result: &Tensor) -> Result {
        if result.is_sparse() {
            self.keep(method, "indptr", result.indptr()?)?;
            self.keep(method, "indices", result.indices()?)?;
        }
        self.keep(method, "values", result.view().into_values())
    }
}

/// `NAME.values.npy`; with `NAME.indptr.npy` it is sparse, and as `NAME.transposed.npy` stored so.
fn operand(folder: &Path, name: &str) -> Result<Tensor> {
    let file = |part| folder.join(format!("{name}.{part}.npy"));
    let read = |part| fr::read(file(part), None);
    if file("indptr").exists() {
        let shape: Vec<_> = read("shape")?.as_slice::<i64>()?.iter().map(|&n| n as usize).collect();
        return Ok(Tensor::csr(read("values")?, read("indices")?, read("indptr")?, &shape)?);
    }
    if !file("transposed").exists() {
        return Ok(read("values")?);
    }
    let stored = read("transposed")?;
    let mut axes: Vec<_> = (0..stored.shape().len()).collect();
    axes.swap(stored.shape().len() - 2, stored.shape().len() - 1);
    Ok(stored.permute(&axes)?)
}

/// As its peers do, it writes a dense result into memory that is there.
fn with_ferrule(timer: &mut Timer, a: &Tensor, b: &Tensor, is_planned: bool) -> Result {
    let mut c = fr::matmul(a, b)?;
    if c.is_sparse() {
        timer.time("matmul", || fr::matmul(a, b).unwrap());
        return timer.keep_tensor("matmul", &c);
    }
    c = Tensor::zeros(&c.shape(), DType::Float32)?;
    if is_planned {
        let plan = op::matmul(a, b).plan(&[0])?;
        timer.time("matmul", || plan.call([b]).run_into(&mut c).unwrap());
    } else {
        timer.time("matmul", || op::matmul(a, b).run_into(&mut c).unwrap());
    }
    timer.keep_tensor("matmul", &c)
}

fn main() -> Result {
    let [_, contender, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: ferrule-bench CONTENDER FOLDER; see bench/rust.py".into());
    };
    let folder = Path::new(folder);
    let criterion = Criterion::default()
        .output_directory(folder)
        .without_plots()
        .warm_up_time(Duration::from_millis(30))
        .measurement_time(Duration::from_millis(70))
        .sample_size(10)
        .nresamples(1001);
    let timer = &mut Timer { criterion, folder: folder.into() };
    if contender == "tiny" {
        tiny::time(timer);
        return Ok(());
    }
    if contender == "some-ops" {
        return some_ops::time(timer);
    }
    let (a, b) = (&operand(folder, "a")?, &operand(folder, "b")?);
    match (contender.as_str(), a.is_sparse()) {
        ("ferrule", _) => with_ferrule(timer, a, b, false),
        ("ferrule-planned", _) => with_ferrule(timer, a, b, true),
        ("faer", false) => dense::with_faer(timer, a, b),
        ("ndarray", false) => dense::with_ndarray(timer, a, b),
        ("faer", true) => sparse::with_faer(timer, a, b),
        ("sprs", true) => sparse::with_sprs(timer, a, b),
        _ => Err(format!("{contender} does not take these operands").into()),
    }
}
