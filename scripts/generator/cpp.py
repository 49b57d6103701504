"""The C op ids, the C++ wrappers and the library's registry."""

import json
import textwrap
from typing import Any

from generator.table import NOTICE, Attribute, Input, Op, public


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
    "dtype": "DType",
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
                values.append(f"std::string(dtype_name({a.name}))" if kind == "DType" else a.name)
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


def variant_names(op: Op) -> list[str]:
    return [op.name, f"sparse_{op.name}"] if op.sparse_variant else [op.name]


def variant_row(op: Op, name: str) -> str:
    return f"{{&ops::{name}, {f'&native::{name}' if op.native and not op.view else 'nullptr'}}}"


def registry_header(ops: list[Op]) -> str:
    ids = "".join(f"  k{camel(op.name)} = {i},\n" for i, op in enumerate(ops))
    rules = "".join(f"extern const Rule {name};\n" for op in ops for name in variant_names(op))
    kernels = "".join(
        f"extern const Kernel {name};\n"
        for op in ops
        if op.native and not op.view
        for name in variant_names(op)
    )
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
        rows.append(f'{{"{a.name}", "{a.words()}", {default}, {a.kind}, 0}}')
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
        default = f"{{{a.kind}, {a.count}, {{.{member} = {value}}}}}"
    return f"{{{default}, {a.count}, {literal(a.choices)}}}"


def role(i: Input) -> str:
    return "Index" if i.index else "Mask" if i.mask else "Unread" if i.unread else "Values"


def registry(ops: list[Op]) -> str:
    tables: list[str] = []
    rows = []
    for op in ops:
        arguments = f"k{camel(op.name)}Arguments"
        body = "".join(f"    {row},\n" for row in argument_rows(op))
        tables.append(f"constexpr ferrule_argument_info {arguments}[] = {{\n{body}}};")
        inputs = ", ".join(
            f"{{Layout::k{camel(i.layout)}, Role::k{role(i)}, {literal(i.structural)}}}"
            for i in op.inputs
        )
        variants = [variant_row(op, name) for name in variant_names(op)]
        attributes = ", ".join(attribute_row(op, a, tables) for a in op.attributes)
        flags = "".join(
            f"     .{flag} = {literal(vars(op)[flag])},\n"
            for flag in ("view", "elementwise", "internal")
        )
        rows.append(
            f'    {{.info = {{sizeof(ferrule_op_info), {op.id}, "{op.name}", '
            f"{json.dumps(op.summary)}, {arguments}, {len(op.inputs)}, {len(op.attributes)}, "
            f"{int(op.result != 'none')}, {int(op.gradient)}}},\n"
            f"     .inputs = {{{inputs}}},\n     .attributes = {{{attributes}}},\n"
            f"     .dtypes = DTypeSet::k{camel(op.dtypes)},\n{flags}"
            f"     .dense = {variants[0]},\n     .sparse = {variants[-1]}}},\n"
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
