"""The ops of the Rust crate, and the table of layouts for its helper."""

import json
import re
import sys
import textwrap

from generator.cpp import camel
from generator.table import DTYPE_WORDS, NOTICE, ROOT, Attribute, Input, Op, public

PLAIN = {"int": "i64", "float": "f64", "bool": "bool", "dtype": "DType", "device": "Device"}
KEYWORDS = {"where"}


def identifier(name: str) -> str:
    return "r#" * (name in KEYWORDS) + name.lower()


def enum_name(op: Op, a: Attribute) -> str:
    """Ops share an enum, but for a name that says nothing without its op."""
    if op.name == "scatter_reduce":
        return "Combination"
    if op.name == "aggregate" and a.name == "reduce":
        return "Aggregation"
    return camel(op.name) * (a.name == "mode") + camel(a.name)


def parameter_type(op: Op, a: Input | Attribute) -> str:
    if isinstance(a, Input):
        one = f"impl Into<{'Output' if a.updated else 'Input'}<'a>>"
        return f"impl IntoIterator<Item = {one}>" if a.list else one
    if a.type in ("ints", "pairs"):
        return "impl Into<Ints>"
    if a.type == "number":
        return "impl Into<Scalar<'a>>"
    if a.type == "floats":
        return "impl AsRef<[f64]>"
    kind = PLAIN.get(a.type) or enum_name(op, a)
    if a.variable:
        return f"impl Into<Number<'a, {kind}>>"
    return f"impl Into<Option<{kind}>>" if a.optional else kind


def parameters(op: Op, arguments: list[Input | Attribute]) -> str:
    return ", ".join(f"{identifier(a.name)}: {parameter_type(op, a)}" for a in arguments)


def setting(op: Op, a: Input | Attribute) -> str:
    if isinstance(a, Input):
        value = f"{a.name}.into()" + ".into()" * a.updated
        items = a.name + ".into_iter().map(Into::<Output>::into)" * a.updated
        return f".set_inputs({items})" if a.list else f".set_input({op.inputs.index(a)}, {value})"
    kind = parameter_type(op, a)
    value = identifier(a.name) + (
        ".as_ref()" if "AsRef" in kind else ".into()" if "Into" in kind else ""
    )
    return f".set_attribute({op.attributes.index(a)}, {value})"


def split(op: Op) -> tuple[list[Input | Attribute], list[Input | Attribute]]:
    """The required arguments, and the others."""
    arguments = op.arguments
    required = [a for a in arguments if (not a.optional if isinstance(a, Input) else a.required)]
    return required, [a for a in arguments if a not in required]


def doc(*paragraphs: str) -> str:
    text = "\n\n".join(
        textwrap.fill(paragraph, 96, break_on_hyphens=False, break_long_words=False)
        for paragraph in paragraphs
        if paragraph
    )
    return "".join(f"/// {line}".rstrip() + "\n" for line in text.splitlines())


def prose(text: str) -> str:
    """Without the manual's links, and with brackets outside code kept from making others."""
    pieces = re.sub(r"\[([^]]+)\]\([a-z]+\.md[^)]*\)", r"\1", text).split("`")
    return "`".join(
        p if i % 2 else re.sub(r"[][<>*|]", r"\\\g<0>", p) for i, p in enumerate(pieces)
    )


def words(a: Input | Attribute) -> str:
    if isinstance(a, Input):
        return a.words()
    text = a.words().replace(" | ", ", ")
    if a.type == "pairs":
        text = "one number, one for each axis, or a pair for each"
    if a.has_words:
        text = text.partition(", valid")[0] + ", or a [`Padding`]"
    default = "none" if a.default is None else f"`{json.dumps(a.default)}`".replace('"', "")
    return text if a.required else f"{text}; by default {default}"


def description(op: Op) -> list[str]:
    inputs = "; ".join(f"`{i.name}` ({i.words()})" for i in op.inputs)
    inputs = f"Inputs: {inputs}." * bool(inputs)
    facts = f"Dtypes: {DTYPE_WORDS[op.dtypes]}." + " It has a gradient." * op.gradient
    results = f" Results: {', '.join(op.results)}." * bool(op.results)
    accuracy = f"Accuracy: {op.accuracy}" * bool(op.accuracy)
    return list(
        map(prose, [op.summary, op.details, f"{inputs}{results} {facts}".strip(), accuracy])
    )


def output_type(op: Op) -> str:
    return {0: "()", 1: "Tensor"}.get(op.result_count, f"[Tensor; {op.result_count}]")


def mask(flags: list[bool]) -> str:
    return bin(sum(flag << i for i, flag in enumerate(flags)))


def builder(op: Op) -> str:
    name, (required, optional) = camel(op.name), split(op)
    saved = mask([op.inputs[0].saved] * 32 if op.takes_list else [i.saved for i in op.inputs])
    text = f"""/// Stands for `{op.name}` in the type of a [`Call`] or a [`Plan`](crate::Plan).
#[derive(Debug)]
pub enum {name} {{}}
impl Listed for {name} {{
    const ROW: Row = Row {{
        id: {op.id},
        name: "{op.name}",
        input_count: {0 if op.takes_list else len(op.inputs)},
        is_view: {str(op.view).lower()},
        saved_inputs: {saved},
        saving_attributes: {mask([a.saves_result for a in op.attributes])},
    }};
}}
impl Op for {name} {{
    type Output = {output_type(op)};
}}
"""
    text += f"impl Differentiable for {name} {{}}\n" * op.gradient
    options = [f"`.{identifier(a.name)}()`: {words(a)}." for a in optional]
    listed = "///\n/// # Options\n///\n" * bool(options) + "".join(f"/// - {o}\n" for o in options)
    text += f"""
{doc(*description(op))}{listed}\
pub fn {identifier(op.name)}<'a>({parameters(op, required)}) -> Call<'a, {name}> {{
    Call::new(){"".join(setting(op, a) for a in required)}
}}
"""
    setters = "".join(
        f"{doc(f'Sets `{a.name}`: {words(a)}.')}"
        f"pub fn {identifier(a.name)}(self, {parameters(op, [a])}) -> Self {{\n"
        f"    self{setting(op, a)}\n}}\n"
        for a in optional
    )
    borrows = "'a" in parameters(op, optional)
    head = f"impl<'a> Call<'a, {name}>" if borrows else f"impl Call<'_, {name}>"
    return text + f"\n{head} {{\n{textwrap.indent(setters, '    ')}}}\n" * bool(optional)


def enums(ops: list[Op]) -> list[str]:
    choices: dict[str, Attribute] = {}
    for op in ops:
        for a in op.attributes:
            if not a.choices or a.type == "dtype":
                continue
            if choices.setdefault(enum_name(op, a), a).choices != a.choices:
                sys.exit(f"spec/: '{a.name}' of {op.name} needs an enum of its own in Rust")
    texts = []
    for name, a in choices.items():
        members = "".join(f'    {camel(word)} = c"{word}",\n' for word in a.choices)
        texts.append(f"choices! {{\n    /// The words for `{a.name}`.\n    {name}:\n{members}}}\n")
    return texts


def builders(ops: list[Op]) -> str:
    imports = """use crate::attribute::{Ints, Number, Scalar, choices};
use crate::call::{Call, Differentiable, Listed, Op, Row};
use crate::{DType, Device, Input, Output, Tensor};
"""
    return "\n".join([f"// {NOTICE}\n{imports}", *enums(public(ops)), *map(builder, public(ops))])


def shortcut(op: Op) -> str:
    required, optional = split(op)
    usual = [next(a for a in optional if a.name == name) for name in op.usual]
    more = "the other options, " * (len(optional) > len(usual))
    text = doc(
        *description(op),
        " ".join(f"`{a.name}`: {words(a).split('; by default')[0]}." for a in usual),
        f"[`op::{op.name}`] gives the [`Call`](crate::Call), for {more}plans"
        + " and gradients" * op.gradient
        + ".",
    )
    name = identifier(op.name)
    if op.view:
        views = ", ".join(f"{i.name}: impl Into<View<'a>>" for i in op.inputs)
        call = f"op::{name}({', '.join(f'{i.name}.into()' for i in op.inputs)})"
        return f"""{text}pub fn {name}<'a>({views}) -> Result<View<'a>> {{
    // SAFETY: the inputs are views, whose memory is borrowed for 'a.
    unsafe {{ {call}.run_as_view() }}
}}
"""
    call = f"op::{name}({', '.join(identifier(a.name) for a in required)})"
    call += "".join(f".{a.name}({a.name})" for a in usual)
    declared = parameters(op, required + usual)
    lifetime = "<'a>" * ("'a" in declared)
    head = f"pub fn {name}{lifetime}({declared}) -> Result<{output_type(op)}>"
    return f"{text}{head} {{\n    {call}.run()\n}}\n"


def shortcuts(ops: list[Op]) -> str:
    text = "\n".join(map(shortcut, public(ops)))
    used = {enum_name(op, a) for op in public(ops) for a in op.attributes if a.choices}
    names = ", ".join(sorted(name for name in used if re.search(rf"[:<] ?{name}\b", text)))
    imports = f"use crate::op::{{self, {names}}};\n"
    imports += "use crate::{DType, Input, Ints, Number, Output, Result, Scalar, Tensor, View};\n"
    return f"// {NOTICE}\n{imports}\n{text}"


def layouts(_: list[Op]) -> str:
    """A package holds only the files under its folder, and a checkout may lack links."""
    table = json.loads((ROOT / "cmake/layouts.json").read_text(encoding="utf-8"))
    notice = "Generated from cmake/layouts.json by scripts/generate.py. Do not edit."
    return (
        json.dumps({"": notice, **{key: table[key] for key in ("prefixes", "system", "mkl")}})
        + "\n"
    )
