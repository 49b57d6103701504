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
        fw_compiler=_compile_forward,
        bw_compiler=lambda graph, _: Stages(graph, set(), frees_inputs=True),
        inference_compiler=functools.partial(_compile_inference, bool(options.get("freezing"))),
        partition_fn=training.partition,
        decompositions=decompositions(),
    )
    return compile_graphs(module, examples)


def _facts() -> Any:
    return torch._guards.TracingContext.get().fw_metadata


def _compile_forward(module: fx.GraphModule, _: Sequence[Any]) -> Stages:
    # No program writes to a saved tensor, so nothing need forbid a second backward pass.
    (_facts().bw_donated_idxs or []).clear()
    return Stages(module, set(), frees_inputs=False)


def _compile_inference(freezes: bool, module: fx.GraphModule, _: Sequence[Any]) -> Stages:
    weights = {*_facts().static_input_indices} - {*_facts().mutated_inp_runtime_indices}
    return Stages(module, weights if freezes else set(), frees_inputs=False)
