"""The Java classes Calls and Ops."""

import html
import itertools
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from generator.cpp import camel
from generator.table import DTYPE_WORDS, NOTICE, Attribute, Input, Op, public

TYPES = {
    "int": "int",
    "float": "double",
    "bool": "boolean",
    "ints": "int[]",
    "pairs": "int[]",
    "floats": "double[]",
    "choice": "String",
    "dtype": "DType",
    "number": "Number",
}
WIDE = {"seed", "shape", "low", "high"}  # The attributes that an int cannot hold.
PREAMBLE = f"// {NOTICE}\npackage org.ferrule;\n\nimport java.util.List;\n\n"


def lower_camel(name: str) -> str:
    return name[0].lower() + camel(name)[1:]


@dataclass
class Parameter:
    argument: Input | Attribute
    type: str

    @property
    def name(self) -> str:
        return lower_camel(self.argument.name)

    def words(self) -> str:
        a = self.argument
        if isinstance(a, Input):
            return "a number" if self.type == "Number" else a.words().replace(", or a number", "")
        if self.type == "Tensor":
            return "a number as a tensor of rank 0, such as a compiled function's argument"
        text = " | ".join(a.choices) if self.type == "String" else a.words().split(" | ")[0]
        if a.type == "pairs" and self.type != "String":
            text = "one number, one for each axis, or two for each: before and after"
        if a.type == "dtype":
            text = "the dtype"
        default = "none" if a.default is None else a.python_default().lower()
        return text if a.required else f"{text}; by default {default}"


def forms(a: Input | Attribute) -> list[Parameter]:
    """One for each overload."""
    if isinstance(a, Input):
        kinds = ["List<Tensor>"] if a.list else ["Tensor"] + ["Number"] * a.number
    else:
        kind = TYPES[a.type].replace("int", "long") if a.name in WIDE else TYPES[a.type]
        kinds = [kind] + ["String"] * a.has_words
        kinds += ["Tensor"] * a.variable
    return [Parameter(a, kind) for kind in kinds]


def split(op: Op) -> tuple[list[Input | Attribute], list[Input | Attribute]]:
    """The required arguments, and the optional ones in Python's order."""
    # Java has no devices.
    arguments = [a for a in op.arguments if isinstance(a, Input) or a.type != "device"]
    required = [
        a for a in arguments if (not op.may_leave_off(a) if isinstance(a, Input) else a.required)
    ]
    return required, [a for a in arguments if a not in required]


def overloads(arguments: list[Input | Attribute]) -> Iterator[list[Parameter]]:
    """Of two inputs or more, one at least is a tensor."""
    for parameters in itertools.product(*map(forms, arguments)):
        inputs = [p for p in parameters if isinstance(p.argument, Input)]
        if len(inputs) < 2 or any("Tensor" in p.type for p in inputs):
            yield list(parameters)


def declared(parameters: list[Parameter]) -> str:
    text = ", ".join(f"{p.type} {p.name}" for p in parameters)
    return re.sub(r"\[\]( \w+)$", r"...\1", text)


def markup(text: str) -> str:
    escaped = html.escape(text, quote=False).replace("@", "&#64;").replace("*/", "*&#47;")
    linkless = re.sub(r"\[([^]]+)\]\([a-z]+\.md[^)]*\)", r"\1", escaped)
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", linkless)


def javadoc(paragraphs: list[str], parameters: list[Parameter], returns: str) -> str:
    blocks = [textwrap.fill("<p>" * (i > 0) + text, 92) for i, text in enumerate(paragraphs)]
    tags = [f"@param {p.name} {markup(p.words())}" for p in parameters]
    tags += [f"@return {returns}"] * bool(returns)
    lines = "\n\n".join(blocks + ["\n".join(tags)] * bool(tags)).splitlines()
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def description(op: Op) -> list[str]:
    facts = f"Dtypes: {DTYPE_WORDS[op.dtypes]}." + " It has a gradient." * op.gradient
    texts = [op.summary, op.details, facts + f" Accuracy: {op.accuracy}" * bool(op.accuracy)]
    return [markup(text) for text in texts if text]


def setting(op: Op, p: Parameter) -> str:
    a = p.argument
    if isinstance(a, Attribute):
        is_primitive = p.type in ("int", "long", "double", "boolean")
        value = p.name if is_primitive else f'required("{p.name}", {p.name})'
        return f"attribute({op.attributes.index(a)}, {value});"
    if a.list:
        return f'inputs("{p.name}", {p.name});'
    if a.optional:
        return f"input({op.inputs.index(a)}, {p.name});"
    return f'input({op.inputs.index(a)}, required("{p.name}", {p.name}));'


def method(doc: str, head: str, statements: list[str]) -> str:
    return f"{doc}{head} {{\n" + "".join(f"  {s}\n" for s in statements) + "}"


def java_class(doc: str, head: str, members: list[str]) -> str:
    return f"{doc}{head} {{\n" + textwrap.indent("\n\n".join(members), "  ") + "\n}"


def options_class(op: Op, arguments: str) -> str:
    name = camel(op.name)
    members = [method("", f"private {name}()", [f"super({arguments});"])]
    for a in split(op)[1]:
        for p in forms(a):
            doc = javadoc([f"Sets <code>{a.name}</code>."], [p], "this call")
            head = f"public {name} {p.name}({declared([p])})"
            members.append(method(doc, head, [setting(op, p), "return this;"]))
        if isinstance(a, Attribute) and a.optional and a.default is not None:
            doc = javadoc([f"Sets <code>{a.name}</code> to none."], [], "this call")
            statements = [f"attribute({op.attributes.index(a)}, null);", "return this;"]
            members.append(method(doc, f"public {name} no{camel(a.name)}()", statements))
    for option, kind, value in (("backend", "String", "name"), ("threads", "int", "count")):
        head = f"@Override\npublic {name} {option}({kind} {value})"
        members.append(method("", head, [f"super.{option}({value});", "return this;"]))
    doc = f"/** A call of <code>{lower_camel(op.name)}</code>, with its options. */\n"
    return java_class(doc, f"public static final class {name} extends Call", members)


def call_members(op: Op) -> Iterator[str]:
    required, optional = split(op)
    arguments = f'"{lower_camel(op.name)}", {op.id}, {len(op.inputs)}, {len(op.attributes)}'
    kind = camel(op.name) if optional else "Call"
    for parameters in overloads(required):
        statements = [f"{kind} call = new {kind}({'' if optional else arguments});"]
        for p in parameters:
            statements.append("call." + setting(op, p).replace("required(", "call.required("))
        yield method(
            javadoc(description(op), parameters, "the call, which has not run yet"),
            f"public static {kind} {lower_camel(op.name)}({declared(parameters)})",
            [*statements, "return call;"],
        )
    if optional:
        yield options_class(op, arguments)


def calls(ops: list[Op]) -> str:
    doc = javadoc(
        [
            "Every op as a {@link Call}: to set its options, and then to run, plan or "
            "differentiate it.",
            "{@code Calls.conv2d(x, w).padding(1).stride(2).run()}",
        ],
        [],
        "",
    )
    members = ["private Calls() {}", *(m for op in public(ops) for m in call_members(op))]
    return PREAMBLE + java_class(doc, "public final class Calls", members) + "\n"


def shortcut_members(op: Op) -> Iterator[str]:
    required, optional = split(op)
    kind, returns, last = "Tensor", "the result", "run"
    if op.results:
        kind, returns, last = "List<Tensor>", ", ".join(op.results), "runAll"
    if op.result == "none":
        kind, returns = "void", ""
    usual = [next(a for a in optional if a.name == name) for name in op.usual]
    rest = [f"{{@link Calls.{camel(op.name)}}} has all the options."] * (len(optional) > len(usual))
    for arguments in [required] + [required + usual] * bool(usual):
        for parameters in overloads(arguments):
            given = ", ".join(p.name for p in parameters[: len(required)])
            options = "".join(f".{p.name}({p.name})" for p in parameters[len(required) :])
            call = f"Calls.{lower_camel(op.name)}({given}){options}.{last}();"
            yield method(
                javadoc(description(op) + rest, parameters, returns),
                f"public static {kind} {lower_camel(op.name)}({declared(parameters)})",
                [("return " if returns else "") + call],
            )


def shortcuts(ops: list[Op]) -> str:
    doc = javadoc(
        [
            "Every op, run at once: with its required arguments, or with its usual options "
            "too. {@link Calls} has the other options, plans and gradients."
        ],
        [],
        "",
    )
    members = ["private Ops() {}", *(m for op in public(ops) for m in shortcut_members(op))]
    return PREAMBLE + java_class(doc, "public final class Ops", members) + "\n"
