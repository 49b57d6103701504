//! Finds an install by the table that `ferrule link mkl` and Ferrule's `FindMKL.cmake` read.
//!
//! A root holds homes, and a home holds the folders of a layout.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::target::{self, System};
use crate::{Error, Library, Line, Linking, Request};

static TABLE: LazyLock<Value> =
    LazyLock::new(|| include_str!("generated/layouts.json").parse().expect("it is JSON"));

fn texts(list: &'static Value) -> impl Iterator<Item = &'static str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub fn refusal(reason: &str) -> Error {
    Error(TABLE["mkl"]["refusals"][reason].as_str().unwrap_or(reason).into())
}

/// The table's keys are the names of the choices.
fn key(choice: impl std::fmt::Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

/// The roots, each of which may start with a variable, as in `$HOME/.local`.
fn root_patterns() -> impl Iterator<Item = &'static str> {
    let system = &TABLE["system"][System::of_host().name()];
    [&TABLE["mkl"]["variables"], &TABLE["prefixes"], system].into_iter().flat_map(texts)
}

fn split_variable(pattern: &str) -> Option<(&str, &str)> {
    pattern.strip_prefix('$').map(|rest| rest.split_once('/').unwrap_or((rest, "")))
}

pub fn variables() -> impl Iterator<Item = &'static str> {
    root_patterns().filter_map(split_variable).map(|(name, _)| name)
}

fn expand(pattern: &str) -> Option<PathBuf> {
    let Some((name, rest)) = split_variable(pattern) else {
        return Some(pattern.into());
    };
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| Path::new(&value).join(rest))
}

/// oneAPI's `latest` is a link, so `..` is taken from the path as it is written.
fn under(folder: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for component in folder.join(relative).components() {
        if component == Component::ParentDir {
            path.pop();
        } else {
            path.push(component);
        }
    }
    path
}

fn version_of(home: &Path) -> Option<&str> {
    home.file_name()?.to_str().filter(|name| name.starts_with("20"))
}

/// Those of the table, and then oneAPI's versions from the newest, which need no `latest`.
fn homes_under(root: &Path) -> Vec<PathBuf> {
    let entries = root.join("mkl").read_dir().into_iter().flatten().flatten();
    let mut versions: Vec<_> =
        entries.map(|entry| entry.path()).filter(|home| version_of(home).is_some()).collect();
    versions.sort();
    texts(&TABLE["mkl"]["homes"])
        .map(|home| under(root, home))
        .chain(versions.into_iter().rev())
        .collect()
}

struct Search {
    system: System,
    linking: Linking,
    rules: &'static Value,
    threading: &'static Value,
    names: [&'static str; 3],
    layouts: Vec<&'static Value>,
}

/// What a place lacks, if it has an MKL at all.
type Lack = Option<String>;

impl Search {
    fn new(request: &Request, system: System, bits: u32) -> Result<Self, Error> {
        let rules = &TABLE["mkl"]["lines"][system.name()];
        let threading = &rules["threading"][key(request.threading)];
        let interface = &rules["interface"][bits.to_string()][key(request.interface)];
        let names = [
            interface.as_str().ok_or_else(|| refusal("interface"))?,
            threading["layer"].as_str().ok_or_else(|| refusal("threading"))?,
            "mkl_core",
        ];
        let fits = |layout: &&Value| {
            layout["system"] == system.name() && layout.get("bits").is_none_or(|own| own == bits)
        };
        let layouts =
            TABLE["mkl"]["layouts"].as_array().into_iter().flatten().filter(fits).collect();
        Ok(Self { system, linking: request.linking, rules, threading, names, layouts })
    }

    fn file_names(&self, kind: &str, name: &str) -> Vec<String> {
        texts(&self.rules[kind]).map(|pattern| pattern.replace('@', name)).collect()
    }

    fn library(&self, folder: &Path, kind: &str, name: &str) -> Result<Library, String> {
        let files = self.file_names(kind, name);
        let Some(found) = files.iter().find(|file| folder.join(file).is_file()) else {
            return Err(format!("no {} in {}", files[0], folder.display()));
        };
        Ok(Library {
            name: found.strip_suffix(".lib").unwrap_or(name).into(),
            file: folder.join(found),
            has_plain_name: *found == files[0],
        })
    }

    fn try_root(&self, root: &Path) -> Result<Line, String> {
        let mut first_lack = None;
        for home in homes_under(root) {
            for layout in &self.layouts {
                match self.try_layout(&home, layout) {
                    Ok(line) => return Ok(line),
                    Err(lack) => first_lack = first_lack.or(lack),
                }
            }
        }
        let core = self.file_names(&key(self.linking), self.names[2]);
        Err(first_lack.unwrap_or_else(|| format!("no {} for this target", core[0])))
    }

    fn try_layout(&self, home: &Path, layout: &'static Value) -> Result<Line, Lack> {
        let (folder, loaded) = folders(home, layout, "libraries", "latest").ok_or(None)?;
        let part = |name| self.library(&folder, &key(self.linking), name);
        part(self.names[2]).or(Err(None))?;
        let mut headers = texts(&TABLE["mkl"]["headers"]).map(|headers| under(home, headers));
        let mut line = Line {
            system: self.system,
            linking: self.linking,
            parts: self.names.into_iter().map(part).collect::<Result<_, _>>()?,
            runtime: None,
            needs: texts(&self.threading["needs"])
                .chain(texts(&self.rules["needs"]))
                .map(String::from)
                .collect(),
            headers: headers
                .find(|folder| folder.join("mkl.h").is_file())
                .unwrap_or(home.join("include")),
            runtime_folders: (self.linking == Linking::Dynamic)
                .then_some(loaded)
                .into_iter()
                .collect(),
        };
        if let (Some(name), Some(kind)) =
            (self.threading["runtime"].as_str(), self.threading["folder"].as_str())
        {
            let (runtime, loaded) = self.find_runtime(home, &folder, name, kind)?;
            line.runtime = Some(runtime);
            line.runtime_folders.push(loaded);
            line.runtime_folders.dedup();
        }
        Ok(line)
    }

    /// Components of different ages lie side by side, so any layout may have it.
    fn find_runtime(
        &self,
        home: &Path,
        beside: &Path,
        name: &str,
        kind: &str,
    ) -> Result<(Library, PathBuf), String> {
        let mut places = Vec::new();
        for version in version_of(home).into_iter().chain(["latest"]) {
            places.extend(
                self.layouts.iter().filter_map(|layout| folders(home, layout, kind, version)),
            );
        }
        // On Windows, only a layout knows where the DLL is.
        let rank = if self.system == System::Windows { places.len() } else { 0 };
        places.insert(rank, (beside.into(), beside.into()));
        let mut lacks = Vec::new();
        for (linked, loaded) in places {
            match self.library(&linked, "runtime", name) {
                Ok(library) => return Ok((library, loaded)),
                Err(lack) if !lacks.contains(&lack) => lacks.push(lack),
                Err(_) => {}
            }
        }
        Err(lacks.join("; "))
    }
}

/// Where a layout has a kind of files: to link them, and to load them.
fn folders(home: &Path, layout: &Value, kind: &str, version: &str) -> Option<(PathBuf, PathBuf)> {
    let linked = layout[kind].as_str()?;
    let loaded = layout[format!("{kind}_dlls")].as_str().unwrap_or(linked);
    let place = |relative: &str| under(home, &relative.replace("latest", version));
    Some((place(linked), place(loaded)))
}

pub fn find(request: &Request) -> Result<Line, Error> {
    let triple = request.target.clone().or_else(|| env::var("TARGET").ok());
    let triple =
        triple.ok_or(Error("TARGET is not set: outside a build script, name the target".into()))?;
    let (system, bits) = target::read(&triple)?;
    let search = Search::new(request, system, bits)?;
    let roots: Vec<_> = match &request.root {
        Some(root) => vec![root.clone()],
        None => root_patterns().filter_map(expand).collect(),
    };
    let mut searched = String::new();
    for root in roots {
        let root = under(&std::path::absolute(&root).unwrap_or(root), "");
        match search.try_root(&root) {
            Ok(line) => {
                if !searched.is_empty() && expand("$MKLROOT").is_some() {
                    let used = root.display();
                    println!("cargo::warning=MKLROOT lacks this line's libraries; using {used}");
                }
                return Ok(line);
            }
            Err(lack) => {
                let lack = if root.is_dir() { &lack } else { "no such folder" };
                searched += &format!("\n  {}: {lack}", root.display());
            }
        }
    }
    let cure = refusal(if bits == 32 { "missing_32" } else { "missing" });
    Err(Error(format!(
        "found no MKL for this line. It searched:{searched}\nName its folder with MKLROOT, or {cure}"
    )))
}
