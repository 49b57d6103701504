use std::cell::OnceCell;
use std::sync::mpsc;
use std::thread;

use ferrule::ErrorKind::{Declined, InvalidArgument, Io};
use ferrule::{self as fr, Context, DType, Device, Tensor, op};

use crate::{Result, assert_fails, counting, has, matrix};

#[test]
fn a_context_chooses_who_runs() -> Result {
    let isa = fr::instruction_sets().pop().unwrap();
    op::exp(&[0.0]).with(&Context::new().backend("native").isa(&isa).threads(3)).run()?;
    let report = fr::last_run()?;
    assert_eq!((&*report.backend, report.isa, report.threads), ("native", isa, 3));

    let plan = op::exp(&[0.0]).with(&Context::new().backends("blas,reference")).plan(&[])?;
    plan.call([&[0.0]]).run()?;
    assert_eq!(fr::last_run()?.backend, "reference");
    Ok(())
}

#[test]
fn bad_settings_are_errors() {
    let run = |context: Context| op::erf(&[0.0]).with(&context).run();
    assert_fails(run(Context::new().backend("blas")), Declined, "back end 'blas' declined");
    assert_fails(run(Context::new().backend("native\0")), InvalidArgument, "native");
    assert_fails(run(Context::new().isa("z80")), InvalidArgument, "z80");
    assert_fails(Context::new().threads(usize::MAX).set_default(), InvalidArgument, "threads");
    assert_fails(Device::named("abacus"), InvalidArgument, "abacus");
}

#[test]
fn the_default_can_be_changed() -> Result {
    Context::new().threads(5).set_default()?;
    assert_eq!(fr::num_threads()?, 5);
    Ok(())
}

#[test]
fn the_library_describes_itself() -> Result {
    assert_eq!(fr::version(), env!("CARGO_PKG_VERSION"));
    assert!(fr::doctor()?.contains("\"native\""));
    Ok(())
}

#[test]
fn other_back_ends_are_found_at_run_time() -> Result {
    for backend in ["mkl", "blas", "eigen", "onednn"].into_iter().filter(|name| has(name)) {
        let x = fr::astype(counting(&[2, 2]), DType::Float32)?;
        let x = if backend == "eigen" { fr::from_dense(x)? } else { x };
        let y = op::matmul(&x, &x).with(&Context::new().backend(backend)).run()?;
        assert_eq!(
            (y.to_vec::<f32>()?, &*fr::last_run()?.backend),
            (vec![2.0, 3.0, 6.0, 11.0], backend)
        );
    }
    Ok(())
}

#[test]
fn tensors_go_to_a_device_and_back() -> Result {
    if !has("opencl") {
        return Ok(());
    }
    let device = Device::named("opencl")?;
    let (a, x) = (matrix().to_device(device)?, counting(&[3]).to_device(device)?);
    let (y, pullback) = op::matmul(&a, &x).vjp()?;
    let [da] = thread::scope(|scope| scope.spawn(|| pullback.gradients(&y, [0])).join().unwrap())?;
    assert_eq!(da.device(), device);
    assert_eq!(da.to_host()?.as_slice::<f64>()?, [0.0, 8.0, 12.0]);
    assert_eq!(x.view().flip(0)?.slice(0, 1..)?.to_host()?.to_vec::<f64>()?, [1.0, 0.0]);
    assert_fails(x.as_slice::<f64>(), InvalidArgument, "see to_host");
    assert_fails(x.to_vec::<f64>(), InvalidArgument, "see to_host");
    assert_fails(fr::add(&x, &[1.0; 3]), InvalidArgument, "see to_device");

    let _void = fr::take(&x, Tensor::from_vec(vec![3], &[1])?.to_device(device)?, None)?;
    assert_fails(device.synchronize(), InvalidArgument, "take");
    Ok(())
}

#[test]
fn threads_share_tensors_and_plans_and_have_their_own_errors() -> Result {
    let (a, plan) = (matrix(), op::matmul(matrix(), &[0.0; 3]).plan(&[0])?);
    let work = |n: usize| {
        for _ in 0..200 {
            let y = plan.call([&[n as f64; 3]]).run().unwrap();
            assert_eq!(y.as_slice::<f64>().unwrap(), [3.0 * n as f64; 2]);
            assert_fails(
                fr::matmul(&a, counting(&[4 + n])),
                InvalidArgument,
                &format!("[{}]", 4 + n),
            );
            fr::trim_cache();
        }
        fr::transpose(&a).unwrap()
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..4).map(|n| scope.spawn(move || work(n))).collect();
        for worker in workers {
            assert_eq!(worker.join().unwrap().as_slice::<f64>().unwrap(), [1.0, 2.0, 3.0]);
        }
    });
    Ok(())
}

#[test]
fn a_threads_destructors_may_still_call() {
    struct Last(Option<Device>, mpsc::Sender<String>);
    impl Last {
        fn work(&self) -> String {
            op::exp(&[0.0]).with(&Context::new().backends("blas,native")).run().unwrap();
            let declined = fr::last_run().unwrap().declined;
            assert!(fr::doctor().unwrap().contains("native"));
            let x = counting(&[2]).to_device(self.0.unwrap_or(Device::CPU)).unwrap();
            format!("{declined} {:?}", x.to_host().unwrap().to_vec::<f64>())
        }
    }
    impl Drop for Last {
        fn drop(&mut self) {
            fr::last_run().unwrap();
            self.1.send(self.work()).unwrap();
        }
    }
    // It is made before the library's objects, so it goes after them.
    thread_local!(static LAST: OnceCell<Last> = const { OnceCell::new() });
    let (sender, receiver) = mpsc::channel();
    let last = Last(has("opencl").then(|| Device::named("opencl").unwrap()), sender);
    let first =
        thread::spawn(|| LAST.with(|cell| cell.get_or_init(|| last).work())).join().unwrap();
    assert_eq!(receiver.recv().unwrap(), first);
}

#[test]
fn files_are_written_and_read() -> Result {
    let folder = tempfile::tempdir()?;
    let file = |name| folder.path().join(name);
    fr::write(file("é.mtx.gz"), matrix())?;
    let a = fr::read(file("é.mtx.gz"), DType::Float32)?;
    assert_eq!(fr::to_dense(a)?.as_slice::<f32>()?, [1.0, 0.0, 2.0, 0.0, 0.0, 3.0]);
    fr::write(file("a.npy"), &[true, false])?;
    let mut bytes = std::fs::read(file("a.npy"))?;
    *bytes.last_mut().unwrap() = 7; // True to NumPy, and no bool of Rust's.
    std::fs::write(file("a.npy"), bytes)?;
    assert_eq!(
        fr::read(file("a.npy"), None)?.as_slice::<bool>()?.iter().map(|&b| b as u8).sum::<u8>(),
        2
    );
    assert_fails(fr::read(file("none.npy"), None), Io, "none.npy");
    assert_fails(fr::write(file("a.npy\0.mtx"), &[1]), InvalidArgument, "NUL");
    Ok(())
}
