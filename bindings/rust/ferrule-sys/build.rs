//! Links an installed Ferrule, or builds one. MKL and the GPU runtimes are found at run time, so
//! nothing here looks for them.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        return ExitCode::SUCCESS;
    }
    let linked = match installed() {
        Some(libraries) => link(&libraries),
        None => build().and_then(|libraries| link(&libraries)),
    };
    if let Err(error) = linked {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Where an install has its libraries and headers.
struct Install {
    libraries: PathBuf,
    headers: PathBuf,
    /// The flags for the libraries that the archive needs.
    needs: Vec<String>,
}

fn installed() -> Option<Install> {
    if env::var_os("CARGO_FEATURE_VENDORED").is_some() {
        return None;
    }
    let found =
        pkg_config::Config::new().statik(true).cargo_metadata(false).probe("ferrule").ok()?;
    // A later release keeps the C ABI of an earlier one.
    let numbers = |version: &str| Vec::from_iter(version.split('.').map(|n| n.parse::<u32>().ok()));
    if numbers(&found.version) < numbers(env!("CARGO_PKG_VERSION")) {
        println!("cargo::warning=the installed Ferrule {} is too old; building", found.version);
        return None;
    }
    let names = found.libs.iter().filter(|name| *name != "ferrule");
    let files = found.link_files.iter();
    let install = Install {
        libraries: found.link_paths.first()?.clone(),
        headers: found.include_paths.first()?.clone(),
        needs: (names.map(|name| format!("-l{name}")))
            .chain(files.map(|file| file.display().to_string()))
            .collect(),
    };
    let archive = install.libraries.join(archive_name().1);
    println!("cargo::rerun-if-changed={}", archive.display());
    Some(install)
}

/// The archive's name for the linker, and its file.
fn archive_name() -> (&'static str, &'static str) {
    if is_msvc() { ("ferrule_static", "ferrule_static.lib") } else { ("ferrule", "libferrule.a") }
}

fn is_msvc() -> bool {
    env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc")
}

/// Statically, since an rpath would not reach the programs of dependent crates.
fn link(install: &Install) -> Result<()> {
    let (name, file) = archive_name();
    let archive = install.libraries.join(file);
    if !archive.is_file() {
        let archive = archive.display();
        let cure = "Install Ferrule whole, or turn on the feature `vendored`.";
        return Err(format!("pkg-config knows Ferrule, but there is no {archive}. {cure}").into());
    }
    let search = |folder: &Path| println!("cargo::rustc-link-search=native={}", folder.display());
    // From a folder of its own, so that the prefix's other libraries do not shadow the system's.
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join(file), fs::read(archive)?)?;
    search(&out);
    println!("cargo::rustc-link-lib=static={name}");
    for need in &install.needs {
        let path = Path::new(need);
        if let Some(name) = need.strip_prefix("-l") {
            println!("cargo::rustc-link-lib={name}");
        } else if let (true, Some(folder), Some(file)) =
            (path.is_absolute(), path.parent(), path.file_name())
        {
            search(folder);
            let file = file.to_string_lossy();
            println!("cargo::rustc-link-lib=dylib:+verbatim={file}");
        }
    }
    println!("cargo::metadata=include={}", install.headers.display());
    Ok(())
}

fn starts(command: &mut Command) -> bool {
    command.arg("--version").output().is_ok()
}

/// A variable as the `cmake` crate reads it, which prefers one for the target.
fn setting(name: &str) -> Option<OsString> {
    let target = env::var("TARGET").ok()?;
    let side = if env::var("HOST").ok()? == target { "HOST" } else { "TARGET" };
    let forms = [
        format!("{name}_{target}"),
        format!("{name}_{}", target.replace('-', "_")),
        format!("{side}_{name}"),
        name.into(),
    ];
    forms.iter().find_map(env::var_os)
}

fn missing(tool: &str, debian: &str, conda: &str) -> Box<dyn Error> {
    format!(
        "Building Ferrule needs {tool}. Install it with one of\n    apt-get install {debian}\n    \
         conda install -c conda-forge {conda}\nor with Homebrew or Visual Studio, or name an \
         installed Ferrule with PKG_CONFIG_PATH."
    )
    .into()
}

fn build() -> Result<Install> {
    // `native` is links into the repository, which are copied into a package. A checkout on Windows
    // may not have them.
    let own = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut source = own.join("native");
    if !source.join("src").is_dir() {
        source = own.join("../../..");
    }
    for part in ["CMakeLists.txt", "cmake", "include", "src"] {
        println!("cargo::rerun-if-changed={}", source.join(part).display());
    }

    let compiler = cc::Build::new().cpp(true).cargo_warnings(false).try_get_compiler();
    if !compiler.is_ok_and(|compiler| starts(&mut compiler.to_command())) {
        let tool = format!("a C++20 compiler for {}, or CXX naming one", env::var("TARGET")?);
        return Err(missing(&tool, "g++", "cxx-compiler"));
    }
    let mut config = cmake::Config::new(&source);
    if is_msvc() {
        // Visual Studio brings the other tools. The crate would put flags of its own in place of these.
        let is_static =
            env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
        config.define("CMAKE_CXX_FLAGS_RELEASE", "/O2 /Ob2 /DNDEBUG");
        config.define(
            "CMAKE_MSVC_RUNTIME_LIBRARY",
            if is_static { "MultiThreaded" } else { "MultiThreadedDLL" },
        );
    } else if !starts(&mut Command::new(setting("CMAKE").unwrap_or("cmake".into()))) {
        return Err(missing("CMake 3.25 or later", "cmake", "cmake"));
    } else if setting("CMAKE_GENERATOR").is_none() {
        if starts(&mut Command::new("ninja")) {
            config.generator("Ninja");
        } else if !["make", "mingw32-make"].iter().any(|make| starts(&mut Command::new(make))) {
            return Err(missing("Ninja or Make", "ninja-build", "ninja"));
        }
    }
    for part in ["CLI", "EXAMPLES", "JNI", "MPI"] {
        config.define(format!("FERRULE_BUILD_{part}"), "OFF");
    }
    println!("cargo::rerun-if-env-changed=CMAKE_PREFIX_PATH");
    // CMake names a missing Highway or zlib itself. Kernels without optimisation serve nobody.
    let prefix = config
        .profile("Release")
        .define("SPARSE_LIB", "NATIVE")
        .define("CMAKE_INSTALL_LIBDIR", "lib")
        .build();

    let libraries = prefix.join("lib");
    let description = fs::read_to_string(libraries.join("pkgconfig/ferrule.pc"))?;
    let needs = description.lines().find_map(|line| line.strip_prefix("Libs.private:"));
    Ok(Install {
        libraries,
        headers: prefix.join("include"),
        needs: needs.unwrap_or("").split_whitespace().map(String::from).collect(),
    })
}
