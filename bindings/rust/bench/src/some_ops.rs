//! A sample of ops on the operands in the folder, for bench/every_op/languages.py.

use ferrule::{self as fr, Tensor};

use crate::{Result, Timer};

type Work = fn(&[Tensor]) -> fr::Result<Tensor>;

pub fn time(timer: &mut Timer) -> Result {
    let ops: [(&str, usize, Work); 9] = [
        ("exp", 1, |x| fr::exp(&x[0])),
        ("floor", 1, |x| fr::floor(&x[0])),
        ("add", 2, |x| fr::add(&x[0], &x[1])),
        ("sum", 1, |x| fr::sum(&x[0], 1)),
        ("cumsum", 1, |x| fr::cumsum(&x[0], 1)),
        ("sort", 1, |x| fr::sort(&x[0], 1)),
        ("softmax", 1, |x| fr::softmax(&x[0], 1)),
        ("take_along_axis", 2, |x| fr::take_along_axis(&x[0], &x[1], 1)),
        ("linear", 3, |x| fr::linear(&x[0], &x[1], &x[2])),
    ];
    for (op, inputs, work) in ops {
        let read = |i| fr::read(timer.folder.join(format!("{op}.{i}.npy")), None);
        let x = (0..inputs).map(read).collect::<fr::Result<Vec<_>>>()?;
        timer.time(op, || work(&x).unwrap());
        timer.keep_tensor(op, &work(&x)?)?;
    }
    Ok(())
}
