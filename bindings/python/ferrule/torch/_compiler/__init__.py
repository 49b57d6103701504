"""The back end of torch.compile(model, backend="ferrule").

AOTAutograd turns a captured function into graphs of ATen ops, one for each pass. These are cut into
stages, each of which is a Ferrule program or stays with PyTorch. Fusion is the library's job.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import fx
from torch._dynamo.backends.common import aot_autograd
from torch._functorch import config

from ferrule.torch._compiler import functions, training
from ferrule.torch._compiler.decompositions import decompositions
from ferrule.torch._compiler.stages import Stages

_OPTIONS = ("freezing", "fallback_random")


def backend(
    module: fx.GraphModule,
    examples: Sequence[Any],
    options: dict[str, Any] | None = None,
    mode: str | None = None,
) -> Callable[..., Any]:
    del mode  # Its choices are Inductor's.
    options = options or {}
    if unknown := sorted(options.keys() - _OPTIONS):
        raise ValueError(f"ferrule: got the option {unknown[0]!r}, expected one of {_OPTIONS}")
    functions.use_own_operators(module, draws_seeds=not options.get("fallback_random"))
    compile_graphs = aot_autograd(
        fw_compiler=_compile,
        bw_compiler=functools.partial(_compile, frees_inputs=True),
        inference_compiler=functools.partial(_compile, freezes=bool(options.get("freezing"))),
        partition_fn=training.partition,
        decompositions=decompositions(),
    )
    # No program writes to a saved tensor, so nothing need forbid a second backward pass.
    with config.patch(donated_buffer=False):
        return compile_graphs(module, examples)


def _compile(
    module: fx.GraphModule, _: Sequence[Any], frees_inputs: bool = False, freezes: bool = False
) -> Stages:
    weights: set[int] = set()
    if freezes:
        known: Any = torch._guards.TracingContext.get().fw_metadata
        weights = {*known.static_input_indices} - {*known.mutated_inp_runtime_indices}
    return Stages(module, weights, frees_inputs)
