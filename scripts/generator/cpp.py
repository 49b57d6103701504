"""The C op ids, the C++ wrappers and the library's registry."""

import json
import textwrap
from typing import Any

from generator.table import NOTICE, Attribute, Op, public


def camel(name: str) -> str:
    return name.title().replace("_", "")


def literal(value: Any) -> str:
    """The value as C++ writes it."""
    return json.dumps(value).replace("[", "{").replace("]", "}") if value != "" else '""'


def comment(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="// ", subsequent_indent="// ")


def c_ids(ops: list[Op]) -> str:
    rows = ",\n".join(f"  FERRULE_OP_{op.name.upper()} = {op.id}" for op in public(ops))
    return (
        f"/* {NOTICE} */\n#ifndef FERRULE_GENERATED_OP_IDS_H_\n"
        f"#define FERRULE_GENERATED_OP_IDS_H_\n\nenum ferrule_op_id {{\n{rows}\n}};\n\n#endif\n"
    )


CPP_TYPES = {
    "int": "int64_t",
    "float": "double",
    "bool": "bool",
    "ints": "std::vector<int64_t>",
    "floats": "std::vector<double>",
    "choice": "std::string",
}


def cpp_wrappers(ops: list[Op]) -> str:
    parts = [
        f"// {NOTICE}\n//\n// NAME(...) runs an op; op::NAME(...) gives the Call, to plan, "
        'differentiate or run into a tensor.\n#pragma once\n\n#include "ferrule/call.hpp"\n\n'
        "namespace ferrule {"
    ]
    for op in public(ops):
        parameters = [f"const Tensor& {i.name}" for i in op.inputs]
        names = [i.name for i in op.inputs]
        values, members = [], []
        for a in op.attributes:
            kind = CPP_TYPES[a.type]
            if a.required:
                parameters.append(f"{f'const {kind}&' if '::' in kind else kind} {a.name}")
                names.append(a.name)
                values.append(a.name)
            elif a.optional:
                members.append(f"  std::optional<{kind}> {a.name} = std::nullopt;\n")
                values.append(f"options.{a.name} ? Attribute(*options.{a.name}) : Attribute()")
            else:
                members.append(f"  {kind} {a.name} = {literal(a.default)};\n")
                values.append(f"options.{a.name}")
        if members:
            parts.append(f"struct {camel(op.name)}Options {{\n{''.join(members)}}};")
            parameters.append(f"const {camel(op.name)}Options& options = {{}}")
            names.append("options")
        head = f"{op.name}({', '.join(parameters)})"
        tensors = ", ".join(i.name for i in op.inputs)
        run = f"op::{op.name}({', '.join(names)}).run();"
        parts.append(
            f"namespace op {{\ninline Call {head} {{\n"
            f"  return {{FERRULE_OP_{op.name.upper()}, std::array<Tensor, {len(op.inputs)}>"
            f"{{{tensors}}}, {{{', '.join(values)}}}}};\n}}\n}}  // namespace op\n\n"
            f"{comment(op.summary)}\n"
            + (
                f"inline void {head} {{\n  {run}\n}}"
                if op.result == "none"
                else f"inline Tensor {head} {{\n  return {run}\n}}"
            )
        )
    return "\n\n".join([*parts, "}  // namespace ferrule\n"])


def registry_header(ops: list[Op]) -> str:
    ids = "".join(f"  k{camel(op.name)} = {i},\n" for i, op in enumerate(ops))
    rules = "".join(f"extern const Rule {op.name};\n" for op in ops)
    kernels = "".join(f"extern const Kernel {op.name};\n" for op in ops if not op.view)
    return (
        f"// {NOTICE}\n#pragma once\n\nnamespace ferrule::impl {{\n\n"
        "struct Kernel;\nstruct Rule;\n\n"
        f"// Positions in op_table().\nenum class OpName {{\n{ids}}};\n\n"
        f"namespace ops {{\n{rules}}}  // namespace ops\n\n"
        f"namespace native {{\n{kernels}}}  // namespace native\n\n}}  // namespace ferrule::impl\n"
    )


def argument_rows(op: Op) -> list[str]:
    rows = []
    for i in op.inputs:
        flags = [
            f"FERRULE_ARGUMENT_{f.upper()}" for f in ("saved", "updated", "number") if vars(i)[f]
        ]
        rows.append(
            f'{{"{i.name}", "{i.words()}", nullptr, FERRULE_KIND_TENSOR, {" | ".join(flags) or 0}}}'
        )
    for a in op.attributes:
        default = "nullptr" if a.required else json.dumps(a.python_default())
        rows.append(f'{{"{a.name}", "{a.words()}", {default}, FERRULE_KIND_{a.type.upper()}, 0}}')
    return rows


def attribute_row(op: Op, a: Attribute, tables: list[str]) -> str:
    default = "{}"
    if a.default is not None:
        member = {"int": "integer", "bool": "integer", "float": "real"}.get(a.type, a.type)
        value = literal(int(a.default) if a.type == "bool" else a.default)
        if isinstance(a.default, list):
            element = "double" if a.type == "floats" else "int64_t"
            tables.append(f"constexpr {element} k{camel(op.name)}{camel(a.name)}[] = {value};")
            value = f"k{camel(op.name)}{camel(a.name)}"
        default = f"{{FERRULE_KIND_{a.type.upper()}, {a.count}, {{.{member} = {value}}}}}"
    return f"{{{default}, {a.count}, {literal(a.choices)}}}"


def registry(ops: list[Op]) -> str:
    tables: list[str] = []
    rows = []
    for op in ops:
        arguments = f"k{camel(op.name)}Arguments"
        body = "".join(f"    {row},\n" for row in argument_rows(op))
        tables.append(f"constexpr ferrule_argument_info {arguments}[] = {{\n{body}}};")
        inputs = ", ".join(
            f"{{Layout::k{camel(i.layout)}, {literal(i.index)}, {literal(i.structural)}}}"
            for i in op.inputs
        )
        attributes = ", ".join(attribute_row(op, a, tables) for a in op.attributes)
        flags = "".join(
            f"     .{flag} = {literal(vars(op)[flag])},\n"
            for flag in ("mixed_dtypes", "view", "elementwise", "internal")
        )
        rows.append(
            f'    {{.info = {{sizeof(ferrule_op_info), {op.id}, "{op.name}", '
            f"{json.dumps(op.summary)}, {arguments}, {len(op.inputs)}, {len(op.attributes)}, "
            f"{int(op.result != 'none')}, {int(op.gradient)}}},\n"
            f"     .inputs = {{{inputs}}},\n     .attributes = {{{attributes}}},\n"
            f"     .dtypes = DTypeSet::k{camel(op.dtypes)},\n{flags}"
            f"     .rule = &ops::{op.name},\n"
            f"     .native = {'nullptr' if op.view else f'&native::{op.name}'}}},\n"
        )
    cases = "".join(f"    case {op.id}: return &kOps[{i}];\n" for i, op in enumerate(public(ops)))
    return (
        f'// {NOTICE}\n#include "core/op.h"\n\nnamespace ferrule::impl {{\nnamespace {{\n\n'
        + "\n\n".join(tables)
        + f"\n\nconstexpr Op kOps[] = {{\n{''.join(rows)}}};\n\n}}  // namespace\n\n"
        "std::span<const Op> op_table() { return kOps; }\n\n"
        f"const Op* find_public_op(uint32_t id) {{\n  switch (id) {{\n{cases}"
        "    default: return nullptr;\n  }\n}\n\n}  // namespace ferrule::impl\n"
    )
