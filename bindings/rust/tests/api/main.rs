//! The crate as a user calls it. The kernels have their own suite, in C++.

mod calls;
mod conversions;
mod faults;
mod functions;
mod gradients;
mod runtime;
mod sparse;
mod views;

use ferrule::{ErrorKind, Tensor};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// 0, 1, 2, ...
fn counting(shape: &[usize]) -> Tensor {
    let elements = (0..shape.iter().product()).map(|i| i as f64).collect();
    Tensor::from_vec(elements, shape).unwrap()
}

fn random(shape: &[usize], seed: u64) -> Tensor {
    let (mut tensor, mut random) = (counting(shape), fastrand::Rng::with_seed(seed));
    tensor.as_mut_slice().unwrap().fill_with(|| 2.0 * random.f64() - 1.0);
    tensor
}

/// [[1, 0, 2], [0, 0, 3]]
fn matrix() -> Tensor {
    Tensor::csr(&[1.0, 2.0, 3.0], &[0, 2, 2], &[0, 2, 3], &[2, 3]).unwrap()
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: ferrule::Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

/// Whether to go on with a back end. CI installs them all, and there a lack is a failure.
fn has(backend: &str) -> bool {
    let is_usable = ferrule::backends().iter().any(|name| name == backend);
    if !is_usable {
        assert!(std::env::var_os("FERRULE_TEST_NO_SKIPS").is_none(), "no {backend}");
        // Past the harness, which hides what a test prints if it passes.
        let line = format!("skipped: the back end '{backend}' is not usable here\n");
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    }
    is_usable
}
