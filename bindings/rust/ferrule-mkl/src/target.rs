//! What MKL makes of a target triple.

use crate::Error;
use crate::search::refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Darwin,
    Windows,
}

impl System {
    /// As the table of layouts has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Darwin => "Darwin",
            Self::Windows => "Windows",
        }
    }

    /// The one that the build runs on, whose folders are searched.
    pub fn of_host() -> Self {
        match std::env::consts::OS {
            "macos" => Self::Darwin,
            "windows" => Self::Windows,
            _ => Self::Linux,
        }
    }
}

/// The system and the bits.
pub fn read(triple: &str) -> Result<(System, u32), Error> {
    let (processor, rest) = triple.split_once('-').unwrap_or((triple, ""));
    let bits = match processor {
        "x86_64" | "x86_64h" => Some(64),
        "i386" | "i586" | "i686" => Some(32),
        _ => None,
    };
    match (rest, bits) {
        ("apple-darwin", Some(64)) => Ok((System::Darwin, 64)),
        ("apple-darwin", _) => Err(refusal("apple")),
        ("unknown-linux-gnu", Some(bits)) => Ok((System::Linux, bits)),
        (_, Some(bits)) if rest.ends_with("-windows-msvc") => Ok((System::Windows, bits)),
        (_, Some(_)) if rest.contains("-windows-gnu") => Err(refusal("mingw")),
        _ => Err(refusal("target")),
    }
}
