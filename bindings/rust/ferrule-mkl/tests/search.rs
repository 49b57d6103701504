//! Installs made of empty files. scripts/check-all links and runs the real one.

use std::fs;
use std::path::Path;

use ferrule_mkl::{Interface, Linking, Request, Threading};
use tempfile::TempDir;

const LINUX: &str = "x86_64-unknown-linux-gnu";

/// Each item is a folder, and then the files in it.
fn install(folders: &[&str]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (folder, files) in folders.iter().filter_map(|item| item.split_once(' ')) {
        fs::create_dir_all(root.path().join(folder)).unwrap();
        files
            .split(' ')
            .for_each(|file| fs::write(root.path().join(folder).join(file), "").unwrap());
    }
    root
}

#[track_caller]
fn assert_finds(request: Request, folders: &[&str], loaded_from: &[&str]) {
    let root = install(folders);
    let line = request.root(root.path()).find().unwrap();
    let files = folders.iter().filter_map(|item| item.split_once(' '));
    let files = files
        .flat_map(|(folder, files)| files.split(' ').map(move |file| Path::new(folder).join(file)));
    assert_eq!(line.libraries(), files.map(|file| root.path().join(file)).collect::<Vec<_>>());
    assert_eq!(
        line.runtime_folders(),
        loaded_from.iter().map(|folder| root.path().join(folder)).collect::<Vec<_>>()
    );
}

#[test]
fn linux_layouts() {
    assert_finds(
        Request::new().target(LINUX).interface(Interface::Ilp64).threading(Threading::Tbb),
        &["lib libmkl_intel_ilp64.so.2 libmkl_tbb_thread.so.2 libmkl_core.so.2 libtbb.so.12"],
        &["lib"],
    );
    assert_finds(
        Request::new().target(LINUX).threading(Threading::Iomp),
        &[
            "mkl/2024.1/lib libmkl_intel_lp64.so libmkl_intel_thread.so libmkl_core.so",
            "compiler/2024.1/lib libiomp5.so",
        ],
        &["mkl/2024.1/lib", "compiler/2024.1/lib"],
    );
    assert_finds(
        Request::new()
            .target("i686-unknown-linux-gnu")
            .linking(Linking::Static)
            .threading(Threading::Gomp),
        &["mkl/latest/lib/ia32 libmkl_intel.a libmkl_gnu_thread.a libmkl_core.a"],
        &[],
    );
}

#[test]
fn a_static_line_on_macos_has_the_rpath_of_its_runtime() {
    assert_finds(
        Request::new()
            .target("x86_64-apple-darwin")
            .linking(Linking::Static)
            .threading(Threading::Iomp),
        &[
            "mkl/latest/lib libmkl_intel_lp64.a libmkl_intel_thread.a libmkl_core.a",
            "compiler/latest/mac/compiler/lib libiomp5.dylib",
        ],
        &["compiler/latest/mac/compiler/lib"],
    );
}

#[test]
fn windows_loads_from_other_folders() {
    assert_finds(
        Request::new().target("x86_64-pc-windows-msvc").threading(Threading::Iomp),
        &[
            "Library/lib mkl_intel_lp64_dll.lib mkl_intel_thread_dll.lib mkl_core_dll.lib libiomp5md.lib",
        ],
        &["Library/bin"],
    );
    assert_finds(
        Request::new().target("i686-pc-windows-msvc").linking(Linking::Static),
        &["lib/ia32 mkl_intel_c.lib mkl_sequential.lib mkl_core.lib"],
        &[],
    );
}

#[test]
fn impossible_requests_say_what_to_use() {
    let gomp = || Request::new().threading(Threading::Gomp);
    for (request, words) in [
        (Request::new().target("aarch64-apple-darwin"), "Accelerate"),
        (Request::new().target("aarch64-unknown-linux-gnu"), "OpenBLAS"),
        (Request::new().target("x86_64-unknown-linux-musl"), "glibc"),
        (Request::new().target("x86_64-pc-windows-gnu"), "msvc"),
        (Request::new().target("i686-unknown-linux-gnu").interface(Interface::Ilp64), "use lp64"),
        (gomp().target("x86_64-apple-darwin"), "only on Linux"),
        (gomp().target("x86_64-pc-windows-msvc"), "only on Linux"),
    ] {
        let error = request.find().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn an_error_names_the_place_and_what_it_lacks() {
    let root = install(&["lib libmkl_intel_lp64.so libmkl_intel_thread.so libmkl_core.so"]);
    let request = || Request::new().target(LINUX).root(root.path());
    for (request, words) in [
        (request(), "no libmkl_sequential.so in"),
        (request().threading(Threading::Iomp), "no libiomp5.so in"),
        (request().linking(Linking::Static), "no libmkl_core.a for this target"),
        (request().root(root.path().join("gone")), "no such folder"),
    ] {
        let error = request.find().unwrap_err().to_string();
        assert!(error.contains(words) && error.contains(root.path().to_str().unwrap()), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_path_that_a_line_cannot_hold_is_refused() {
    for (name, words) in [("a:b", "rpath"), ("${LIB}", "rpath"), ("a\ncargo::x", "directive")] {
        let root = install(&[&format!(
            "{name}/lib libmkl_intel_lp64.so libmkl_sequential.so libmkl_core.so"
        )]);
        let line = Request::new().target(LINUX).root(root.path().join(name)).find().unwrap();
        assert!(line.link().unwrap_err().to_string().contains(words));
    }
}
