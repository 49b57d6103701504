"""The C op ids, the C++ wrappers and the library's registry."""

import json
import textwrap
from typing import Any

from generator.table import MOST_NUMBERS, NOTICE, Attribute, Input, Op, families, public

# src/core has the ids of these, so that it includes nothing that is above it.
CALLED_BY_CORE = ("astype", "copy", "sample")
HEADER_START = f"// {NOTICE}\n" + '#pragma once\n\n#include "{}"\n\nnamespace ferrule::impl {{\n\n'


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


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
    "ints": "Ints",
    "pairs": "Ints",
    "floats": "std::vector<double>",
    "choice": "std::string",
    "dtype": "DType",
    "number": "Scalar",
    "device": "Device",
}
HOLDS_NONE = ("Ints", "Scalar", "Device")  # A value that is made by default stands for none.


def attribute_value(a: Attribute, name: str) -> str:
    if a.type in ("dtype", "device"):
        return f"detail::attribute_of({name})"
    if a.variable and a.optional:
        return f"{name} ? {name}->value : Attribute(None())"
    if CPP_TYPES[a.type] in HOLDS_NONE or a.variable:
        return f"{name}.value"
    return f"{name} ? Attribute(*{name}) : Attribute(None())" if a.optional else name


def cpp_wrapper(op: Op) -> list[str]:
    parameters, names, tensors, values, members = [], [], [], [], []
    for i in op.inputs:
        kind = "std::vector<Tensor>" if i.list else "Operand" if i.number else "Tensor"
        tensors.append(f"options.{i.name}" if i.optional else i.name)
        if i.optional:
            members.append(f"  {kind} {i.name} = {{}};\n")
        else:
            parameters.append(f"const {kind}& {i.name}")
            names.append(i.name)
    for a in op.attributes:
        kind = CPP_TYPES[a.type]
        kind = f"Number<{kind}>" if a.variable and kind != "Scalar" else kind
        values.append(attribute_value(a, a.name if a.required else f"options.{a.name}"))
        if a.required:
            is_large = "::" in kind or kind in HOLDS_NONE or a.variable
            parameters.append(f"{f'const {kind}&' if is_large else kind} {a.name}")
            names.append(a.name)
        else:
            kind = f"std::optional<{kind}>" if a.optional and kind not in HOLDS_NONE else kind
            default = "{}" if a.default is None else literal(a.default)
            members.append(f"  {kind} {a.name} = {default};\n")
    if op.order:
        order = [a.name for a in op.arguments]
        parameters.sort(key=lambda text: order.index(text.split()[-1]))
        names.sort(key=order.index)
    parts = []
    if members:
        parts.append(f"struct {camel(op.name)}Options {{\n{''.join(members)}}};")
        parameters.append(f"const {camel(op.name)}Options& options = {{}}")
        names.append("options")
    head = f"{op.name}({', '.join(parameters)})"
    call = f"op::{op.name}({', '.join(names)})"
    inputs = tensors[0] if op.takes_list else f"std::vector<Tensor>{{{', '.join(tensors)}}}"
    result, body = (
        ("void", f"{call}.run();") if op.result == "none" else ("Tensor", f"return {call}.run();")
    )
    if op.results:
        result = f"std::array<Tensor, {len(op.results)}>"
        items = ", ".join(f"results[{i}]" for i in range(len(op.results)))
        body = f"const std::vector<Tensor> results = {call}.run_all();\n  return {{{items}}};"
    return [
        *parts,
        f"namespace op {{\ninline Call {head} {{\n"
        f"  return {{FERRULE_OP_{op.name.upper()}, {inputs}, {{{', '.join(values)}}}}};\n}}\n"
        f"}}  // namespace op\n\n{comment(op.summary)}\ninline {result} {head} {{\n  {body}\n}}",
    ]


def cpp_wrappers(ops: list[Op]) -> str:
    header = (
        f"// {NOTICE}\n//\n// NAME(...) runs an op; op::NAME(...) gives the Call, to plan, "
        'differentiate or run into a tensor.\n#pragma once\n\n#include "ferrule/call.hpp"\n\n'
        "namespace ferrule {"
    )
    parts = [part for op in public(ops) for part in cpp_wrapper(op)]
    return "\n\n".join([header, *parts, "}  // namespace ferrule\n"])


def variant_names(op: Op) -> list[str]:
    """The backward ops of one op share a rule, and run on that op's native kernel."""
    if op.forward:
        return [f"{op.forward.name}_backward"]
    return [op.name, f"sparse_{op.name}"] if op.sparse_variant else [op.name]


def variant_row(op: Op, name: str) -> str:
    kernel = f"&native::{op.forward.name if op.forward else name}"
    kernel = "&kComposite" if op.composite else kernel
    return f"{{&ops::{name}, {kernel if op.native and not op.view else 'nullptr'}}}"


def struct_name(op: Op) -> str:
    return f"{op.params or camel((op.forward or op).name)}Params"


def members(op: Op, ops: list[Op]) -> dict[str, str]:
    """The type of each member of the op's struct, which has those of all ops that share it."""
    found: dict[str, str] = {}
    for a in (
        a for other in ops if struct_name(other) == struct_name(op) for a in other.attributes
    ):
        if a.type == "number":
            found[a.name] = "NumberParam"
        elif found.get(a.name) not in ("IntsParam", "NumberParam"):  # These hold one number too.
            found[a.name] = f"{camel(a.kind.removeprefix('FERRULE_KIND_').lower())}Param"
    return found


def params_structs(ops: list[Op]) -> str:
    structs = {struct_name(op): members(op, ops) for op in ops if op.attributes}
    return "".join(
        f"struct {name} {{\n  static constexpr int kCount = {len(found)};\n"
        + "".join(f"  {kind} {member} = {{}};\n" for member, kind in found.items())
        + "};\n\n"
        for name, found in structs.items()
    )


def id_constants(ops: list[Op]) -> str:
    ids = "".join(f"constexpr OpId k{camel(op.name)}{{{op.id}}};\n" for op in ops)
    return f"namespace id {{\n{ids}}}  // namespace id\n\n"


def core_ids(ops: list[Op]) -> str:
    chosen = [op for op in ops if op.name in CALLED_BY_CORE]
    ids = id_constants(chosen) + params_structs(chosen)
    return f"{HEADER_START.format('core/params.h')}{ids}}}  // namespace ferrule::impl\n"


def formula_rules(ops: list[Op]) -> str:
    chosen = [op for op in ops if op.by_formula]
    includes = "".join(f'#include "generated/{name}.h"\n' for name in sorted(families(chosen)))
    rules = "".join(
        f"const Rule ops::{op.name} = pointwise(SHARED({op.name}_of), SHARED({op.name}_back));\n"
        for op in chosen
    )
    return (
        f'// {NOTICE}\n{includes}#include "ops/elementwise/pointwise.h"\n'
        f'#include "ops/formulas.h"\n\nnamespace ferrule::impl {{\n\n{rules}\n'
        "}  // namespace ferrule::impl\n"
    )


def family_header(ops: list[Op]) -> str:
    """A header for each family, so that a new op recompiles few files."""
    own = [op for op in ops if op.name not in CALLED_BY_CORE]
    ids = id_constants(own) + params_structs(own)
    names = dict.fromkeys(name for op in ops for name in variant_names(op))
    rules = "".join(f"extern const Rule {name};\n" for name in names)
    kernels = "".join(
        f"extern const Kernel {name};\n"
        for op in ops
        if op.native and not (op.view or op.forward or op.composite)
        for name in variant_names(op)
    )
    return (
        f"{HEADER_START.format('core/generated/ids.h')}{ids}"
        f"namespace ops {{\n{rules}}}  // namespace ops\n\n"
        f"namespace native {{\n{kernels}}}  // namespace native\n\n}}  // namespace ferrule::impl\n"
    )


def argument_rows(op: Op) -> list[str]:
    rows = []
    for i in op.inputs:
        flags = [
            f"FERRULE_ARGUMENT_{f.upper()}"
            for f in ("saved", "updated", "number", "optional", "list")
            if vars(i)[f]
        ]
        default = '"None"' if op.may_leave_off(i) else "nullptr"
        bits = " | ".join(flags) or 0
        rows.append(f'{{"{i.name}", "{i.words()}", {default}, FERRULE_KIND_TENSOR, {bits}}}')
    for a in op.attributes:
        default = "nullptr" if a.required else json.dumps(a.python_default())
        flags = ["FERRULE_ARGUMENT_OPTIONAL"] * a.optional + [
            "FERRULE_ARGUMENT_SAVED"
        ] * a.saves_result
        rows.append(f'{{"{a.name}", "{a.words()}", {default}, {a.kind}, {" | ".join(flags) or 0}}}')
    return rows


def attribute_row(op: Op, a: Attribute, slot: int, tables: list[str]) -> str:
    default = "{FERRULE_KIND_NONE, 0, {}}"
    if a.default is not None:
        member = {"int": "integer", "bool": "integer", "float": "real"}.get(a.type, a.type)
        kind, member = ("FERRULE_KIND_INT", "integer") if a.type == "number" else (a.kind, member)
        value, count = literal(int(a.default) if a.type == "bool" else a.default), 0
        if a.type in ("ints", "pairs", "floats"):
            items = a.default if isinstance(a.default, list) else [a.default]
            element, member = ("double", "floats") if a.type == "floats" else ("int64_t", "ints")
            value, count = f"k{camel(op.name)}{camel(a.name)}", len(items)
            tables.append(f"constexpr {element} {value}[] = {literal(items)};")
        default = f"{{{kind}, {count}, {{.{member} = {value}}}}}"
    most = MOST_NUMBERS * (2 if a.type == "pairs" else 1)
    flags = ", ".join(map(literal, (a.variable, a.type == "number", a.type == "device")))
    return f"{{{default}, {slot}, {a.count}, {most}, {flags}, {literal(a.choices)}}}"


def role(i: Input) -> str:
    if i.labels:
        return "IndexOrValues"
    if i.mask_or_values:
        return "MaskOrValues"
    if i.state:
        return "State"
    return "Index" if i.index else "Mask" if i.mask else "Unread" if i.unread else "Values"


def registry(ops: list[Op]) -> str:
    tables: list[str] = []
    rows = []
    for op in ops:
        arguments = f"k{camel(op.name)}Arguments"
        body = "".join(f"    {row},\n" for row in argument_rows(op))
        tables.append(f"constexpr ferrule_argument_info {arguments}[] = {{\n{body}}};")
        inputs = ", ".join(
            f"{{Layout::k{camel(i.layout)}, Role::k{role(i)}, {literal(i.structural)}, "
            f"{literal(i.unrounded)}, {literal(i.narrow)}, "
            f"OpId{{{op.backward_id(at) if i.backward else 0}}}}}"
            for at, i in enumerate(op.inputs)
        )
        variants = [variant_row(op, name) for name in variant_names(op)]
        slots = list(members(op, ops))
        used = {a.name for a in op.attributes}
        unused = sum(1 << at for at, name in enumerate(slots) if name not in used)
        attributes = ", ".join(
            attribute_row(op, a, slots.index(a.name), tables) for a in op.attributes
        )
        flags = "".join(
            f"     .{flag} = {literal(vars(op)[flag])},\n"
            for flag in ("view", "elementwise", "amends", "sized_by_values", "internal")
        )
        rows.append(
            f'    {{.info = {{sizeof(ferrule_op_info), {op.id}, "{op.name}", '
            f"{json.dumps(op.summary)}, {arguments}, {len(op.inputs)}, {len(op.attributes)}, "
            f"{op.result_count}, {int(op.gradient)}}},\n"
            f"     .inputs = {{{inputs}}},\n     .attributes = {{{attributes}}},\n"
            f"     .slot_count = {len(slots)},\n     .unused_slots = {unused},\n"
            f"     .forward = OpId{{{(op.forward or op).id}}},\n     .operand = {op.operand},\n"
            f"     .dtypes = DTypeSet::k{camel(op.dtypes)},\n{flags}"
            f"     .dense = {variants[0]},\n     .sparse = {variants[-1]}}},\n"
        )
    cases = "".join(f"    case {op.id}: return &kOps[{i}];\n" for i, op in enumerate(ops))
    includes = "".join(f'#include "generated/{name}.h"\n' for name in sorted(families(ops)))
    return (
        f"// {NOTICE}\n{includes}\nnamespace ferrule::impl {{\nnamespace {{\n\n"
        + "\n\n".join(tables)
        + f"\n\nconstexpr Op kOps[] = {{\n{''.join(rows)}}};\n\n}}  // namespace\n\n"
        "std::span<const Op> op_table() { return kOps; }\n\n"
        f"const Op* op_with_id(uint32_t id) {{\n  switch (id) {{\n{cases}"
        "    default: return nullptr;\n  }\n}\n\n}  // namespace ferrule::impl\n"
    )
