//! Ops on 4 × 4 elements, from Rust and from C++.

use std::time::Instant;

use ferrule::{self as fr, DType, Tensor, op};

use crate::Timer;

const OPS: [&str; 5] = ["add", "multiply by a number", "sum of an axis", "matmul", "add into"];

unsafe extern "C" {
    safe fn tiny_in_cpp(op: i32, count: u64);
}

extern "C" fn tiny_in_rust(op: i32, count: u64) {
    let x = Tensor::zeros(&[4, 4], DType::Float32).unwrap();
    let mut out = x.to_tensor().unwrap();
    for _ in 0..count {
        match op {
            0 => drop(fr::add(&x, &x).unwrap()),
            1 => drop(fr::multiply(&x, 2.0).unwrap()),
            2 => drop(fr::sum(&x, 0).unwrap()),
            3 => drop(fr::matmul(&x, &x).unwrap()),
            _ => op::add(&x, &x).run_into(&mut out).unwrap(),
        }
    }
}

pub fn time(timer: &mut Timer) {
    let languages: [(_, extern "C" fn(i32, u64)); 2] =
        [("rust", tiny_in_rust), ("cpp", tiny_in_cpp)];
    for (op, name) in (0..).zip(OPS) {
        for (language, repeat) in languages {
            timer.measure(&format!("{name}, {language}"), |bencher| {
                bencher.iter_custom(|count| {
                    let start = Instant::now();
                    repeat(op, count);
                    start.elapsed()
                });
            });
        }
    }
}
