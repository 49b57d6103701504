//! A line as directives for cargo.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::target::System;
use crate::{Error, Library, Line, Linking, search};

/// The key of the linker's arguments, a JSON array, in a library's metadata.
const METADATA: &str = "FERRULE_MKL_ARGUMENTS";

impl Line {
    /// Tells cargo to link the libraries, and gives this package's programs their rpaths. As with any
    /// directive of the kind, the build script then runs again only when what it names changes.
    pub fn link(&self) -> Result<(), Error> {
        self.check_paths()?;
        for name in search::variables() {
            println!("cargo::rerun-if-env-changed={name}");
        }
        for file in self.libraries() {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        if self.linking == Linking::Dynamic {
            self.parts.iter().for_each(|part| link_library(part, "dylib"));
        } else if self.system == System::Windows {
            self.parts.iter().for_each(|part| link_library(part, "static:-bundle"));
        } else {
            self.link_archives()
                .map_err(|error| Error(format!("cannot write to OUT_DIR: {error}")))?;
        }
        self.runtime.iter().for_each(|runtime| link_library(runtime, "dylib"));
        for name in &self.needs {
            println!("cargo::rustc-link-lib=dylib={name}");
        }
        pass_on(&self.arguments());
        Ok(())
    }

    /// From a folder that has nothing else, so that the linker takes no shared library of the same
    /// name, and none of a conda prefix's in place of the system's.
    fn link_archives(&self) -> io::Result<()> {
        let out = env::var_os("OUT_DIR").ok_or(io::Error::other("it is not set"))?;
        let folder = PathBuf::from(out).join("ferrule-mkl");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        println!("cargo::rustc-link-search=native={}", folder.display());
        let mut group = String::new();
        for part in &self.parts {
            let file = format!("lib{}.a", part.name);
            #[cfg(unix)]
            std::os::unix::fs::symlink(&part.file, folder.join(&file))?;
            #[cfg(not(unix))]
            fs::copy(&part.file, folder.join(&file))?;
            group += &format!(" -l:{file}");
            if self.system == System::Darwin {
                println!("cargo::rustc-link-lib=static:-bundle={}", part.name);
            }
        }
        // The parts need one another in a circle, which GNU's linker must be told. rustc has no
        // groups, but passes on a linker script that has the name of an archive.
        if self.system == System::Linux {
            fs::write(folder.join("libferrule_mkl_group.a"), format!("GROUP({group} )\n"))?;
            println!("cargo::rustc-link-lib=static:-bundle=ferrule_mkl_group");
        }
        Ok(())
    }

    /// What only the linker of the program itself can be told.
    fn arguments(&self) -> Vec<String> {
        let text = |path: &Path| path.display().to_string();
        let mut arguments = Vec::new();
        for folder in self.runtime_folders.iter().filter(|_| self.system != System::Windows) {
            arguments.extend(["-Xlinker".into(), "-rpath".into(), "-Xlinker".into(), text(folder)]);
        }
        // rustc has the linker drop shared libraries that the program does not call itself.
        if self.system == System::Linux && self.linking == Linking::Dynamic {
            arguments.push("-Wl,--push-state,--no-as-needed".into());
            arguments.extend(self.libraries().into_iter().map(text));
            arguments.extend(self.needs.iter().map(|name| format!("-l{name}")));
            arguments.push("-Wl,--pop-state".into());
        }
        arguments
    }

    fn check_paths(&self) -> Result<(), Error> {
        let refuse = |path: &Path, why: &str| {
            let cure = "name a link to it that has another name";
            Err(Error(format!("MKL has files in {path:?}, {why}; {cure}")))
        };
        for path in self.libraries() {
            if path.to_str().is_none_or(|text| text.contains(['\n', '\r'])) {
                return refuse(path, "which a directive for cargo cannot hold");
            }
        }
        for folder in self.runtime_folders.iter().filter(|_| self.system == System::Linux) {
            let text = folder.to_string_lossy().replace("${", "$");
            if [":", "$ORIGIN", "$LIB", "$PLATFORM"].iter().any(|part| text.contains(part)) {
                return refuse(folder, "which the loader would split or expand in an rpath");
            }
        }
        Ok(())
    }
}

fn link_library(library: &Library, kind: &str) {
    let folder = library.file.parent().unwrap_or(&library.file);
    println!("cargo::rustc-link-search=native={}", folder.display());
    match library.file.file_name().filter(|_| !library.has_plain_name) {
        Some(file) => println!("cargo::rustc-link-lib={kind}:+verbatim={}", file.to_string_lossy()),
        None => println!("cargo::rustc-link-lib={kind}={}", library.name),
    }
}

/// To this package's programs, and to the build scripts of those that depend on it.
fn pass_on(arguments: &[String]) {
    for argument in arguments {
        println!("cargo::rustc-link-arg={argument}");
    }
    println!("cargo::metadata={METADATA}={}", serde_json::Value::from(arguments));
}

/// For the build script of a package that depends on a library that links MKL: gives its programs
/// the rpaths, and passes them on. It does nothing if no dependency links MKL.
pub fn inherit() {
    let is_ours = |name: &str| name.starts_with("DEP_") && name.ends_with(METADATA);
    let mut lines: Vec<Vec<String>> = env::vars_os()
        .filter(|(name, _)| name.to_str().is_some_and(is_ours))
        .filter_map(|(_, value)| serde_json::from_slice(value.as_encoded_bytes()).ok())
        .collect();
    lines.sort();
    lines.dedup();
    pass_on(&lines.concat());
}
