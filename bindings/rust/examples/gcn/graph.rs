//! A graph with features and labels, from a folder.

use std::path::Path;

use ferrule::{self as fr, DType, Tensor};

use crate::Result;

pub struct Graph {
    pub adjacency: Tensor,
    pub features: Tensor,
    pub labels: Tensor,
    pub train: Tensor,
    pub val: Tensor,
    pub test: Tensor,
}

impl Graph {
    pub fn read(folder: &Path) -> Result<Self> {
        let require = |holds: bool, name: &str, expected: &str| {
            let file = folder.join(name);
            if holds { Ok(()) } else { Err(format!("{}: expected {expected}", file.display())) }
        };
        let read_matrix = |name: &str| -> Result<Tensor> {
            let (plain, compressed) = (folder.join(name), folder.join(format!("{name}.gz")));
            let file = if compressed.exists() && !plain.exists() { compressed } else { plain };
            let matrix = fr::read(file, DType::Float32)?;
            require(matrix.is_sparse(), name, "a sparse matrix, in the coordinate format")?;
            Ok(matrix)
        };
        let adjacency = read_matrix("adjacency.mtx")?;
        let nodes = adjacency.shape()[0];
        require(adjacency.shape()[1] == nodes, "adjacency.mtx", "a square matrix")?;
        let features = read_matrix("features.mtx")?;
        require(features.shape()[0] == nodes, "features.mtx", "a row for each node")?;
        let labels = fr::read(folder.join("labels.npy"), DType::Int64)?;
        require(labels.shape() == [nodes], "labels.npy", "a class for each node")?;

        let classes = labels.as_slice::<i64>()?;
        let is_labelled = |&node: &i64| {
            usize::try_from(node).is_ok_and(|node| node < nodes && classes[node] >= 0)
        };
        let read_nodes = |name: &str| -> Result<Tensor> {
            // Its own dtype, so that a mask is not taken for the numbers 0 and 1.
            let is_mask = fr::read(folder.join(name), None)?.dtype().size() == 1;
            let list = fr::read(folder.join(name), DType::Int64)?;
            let is_list = !is_mask && list.shape().len() == 1 && !list.is_empty();
            require(is_list, name, "a list of node numbers, not a mask")?;
            require(list.as_slice()?.iter().all(is_labelled), name, "numbers of labelled nodes")?;
            Ok(list)
        };
        let (train, val, test) =
            (read_nodes("train.npy")?, read_nodes("val.npy")?, read_nodes("test.npy")?);
        Ok(Self { adjacency, features, labels, train, val, test })
    }
}

/// Of magnitudes, so that signed values do not cancel.
fn row_sums(matrix: &Tensor) -> fr::Result<Tensor> {
    fr::sum(fr::abs(fr::values(matrix)?)?.into_sparse(matrix)?, 1)
}

/// D^-1/2 (A + I) D^-1/2, where D has the row sums of A + I.
pub fn normalise_adjacency(adjacency: &Tensor) -> fr::Result<Tensor> {
    let n = adjacency.shape()[0];
    let nodes: Vec<i32> = (0..).take(n).collect();
    let looped = fr::add(adjacency, fr::coo_to_csr(&nodes, &nodes, &vec![1_f32; n], [n, n])?)?;
    let scales = fr::rsqrt(row_sums(&looped)?)?;
    fr::multiply(fr::multiply(looped, &scales)?, scales.view().reshape(&[n, 1])?)
}

/// Each row over its sum.
pub fn normalise_features(features: &Tensor) -> fr::Result<Tensor> {
    let sums = fr::maximum(row_sums(features)?, f32::MIN_POSITIVE)?;
    fr::multiply(features, fr::reciprocal(sums)?.reshape(&[features.shape()[0], 1])?)
}
