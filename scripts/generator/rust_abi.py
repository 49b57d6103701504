"""The declarations of ferrule-sys, translated from ferrule.h."""

import re

from generator.table import ROOT, Op, public

TYPES = {
    "void": "c_void",
    "char": "c_char",
    "double": "f64",
    "size_t": "usize",
    "uint8_t": "u8",
    "int32_t": "i32",
    "uint32_t": "u32",
    "int64_t": "i64",
}
PREAMBLE = """// Generated from ferrule.h and spec/ by scripts/generate.py. Do not edit.
use core::ffi::{c_char, c_void};
"""


def rust_type(c: str) -> str:
    base, *levels = c.split("*")
    name = base.replace("const", "").strip()
    text = TYPES.get(name, name)
    for pointee in [base, *levels][:-1]:
        text = ("*const " if "const" in pointee else "*mut ") + text
    return text


def signature(result: str, parameters: str) -> str:
    items = [] if parameters == "void" else parameters.split(", ")
    arrow = "" if result.strip() == "void" else f" -> {rust_type(result)}"
    return f"({', '.join(map(declaration, items))}){arrow}"


def declaration(c: str) -> str:
    if callback := re.fullmatch(r"(\w+) \(\*(\w+)\)\((.*)\)", c):
        return f'{callback[2]}: unsafe extern "C" fn{signature(callback[1], callback[3])}'
    parts = re.fullmatch(r"(.+?)(?: (\w+))?(?:\[(\w+)\])?", c)
    assert parts is not None
    kind, name, count = rust_type(parts[1]), parts[2] or "_", parts[3]
    return f"{'r#' * (name == 'type')}{name}: {f'[{kind}; {count}]' if count else kind}"


# A struct that a later release may add members to.
GROWING = """#[non_exhaustive]
{item}
impl Default for {name} {{
    /// Zeros, and its `struct_size`.
    #[inline]
    fn default() -> Self {{
        // SAFETY: its members are numbers, raw pointers and optional functions.
        Self {{ struct_size: size_of::<Self>() as u32, ..unsafe {{ core::mem::zeroed() }} }}
    }}
}}
"""


def record(kind: str, name: str, body: str) -> str:
    before = ""
    if inner := re.search(r"union \{(.*)\} (\w+);", body):
        before = record("union", f"{name}_{inner[2]}", inner[1]) + "\n"
        body = body.replace(inner[0], f"{name}_{inner[2]} {inner[2]};")
    fields = "".join(f"    pub {declaration(c.strip())},\n" for c in body.split(";")[:-1])
    fields = re.sub(r"(unsafe extern .*),$", r"Option<\1>,", fields, flags=re.MULTILINE)
    item = f"#[repr(C)]\n#[derive(Clone, Copy)]\npub {kind} {name} {{\n{fields}}}\n"
    return before + (GROWING.format(item=item, name=name) if "struct_size" in body else item)


def constants(name: str | None, body: str) -> str:
    """They take the type of the members that hold them: those named `flags` are unsigned."""
    items = re.findall(r"(\w+) = (\w+)", body)
    kind = name or ("i32" if re.search("FERRULE_(CPU|RECORDED)", body) else "u32")
    alias = f"pub type {name} = i32;\n" if name else ""
    return alias + "".join(f"pub const {item}: {kind} = {value};\n" for item, value in items)


def declarations_of_header() -> tuple[list[tuple[str, str]], str]:
    """The macros that are numbers, and all else on one line without the comments."""
    header = (ROOT / "include/ferrule/ferrule.h").read_text(encoding="utf-8")
    header = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    numbers = re.findall(r"^#define (\w+) (\d+)$", header, flags=re.MULTILINE)
    text = " ".join(re.sub(r"^#.*", "", header, flags=re.MULTILINE).split()).replace("( ", "(")
    return numbers, text


def declarations(ops: list[Op]) -> str:
    numbers, text = declarations_of_header()
    parts = [PREAMBLE, *(f"pub const {name}: usize = {value};\n" for name, value in numbers)]
    parts += [constants(*found) for found in re.findall(r"enum (\w+)? ?\{(.*?)\}", text)]
    parts.append(
        "".join(f"pub const FERRULE_OP_{o.name.upper()}: u32 = {o.id};\n" for o in public(ops))
    )
    for name in re.findall(r"typedef struct (\w+) \1;", text):
        parts.append(f"#[repr(C)]\npub struct {name} {{\n    _opaque: [u8; 0],\n}}\n")
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\} \1;", text):
        parts.append(record("struct", name, body))
    for result, name, parameters in re.findall(r"typedef (\w+) \(\*(\w+)\)\((.*?)\);", text):
        function = f'unsafe extern "C" fn{signature(result, parameters)}'
        parts.append(f"pub type {name} = Option<{function}>;\n")
    functions = "".join(
        f"    pub fn {name}{signature(result, parameters)};\n"
        for result, name, parameters in re.findall(r"FERRULE_API (.*?) (\w+)\((.*?)\);", text)
    )
    return "\n".join([*parts, f'unsafe extern "C" {{\n{functions}}}\n'])
