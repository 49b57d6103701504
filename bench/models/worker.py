"""Times one model in one way: python -m bench.models.worker WAY WORK MODEL BATCH."""

import functools
import importlib
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bench.models.zoo import MODELS
from bench.whole_jobs import serve

Work = Callable[[], Any]


def with_pytorch(way: str, work: str, model: nn.Module, inputs: tuple[Tensor, ...]) -> Work:
    if way != "ferrule" and inputs[0].ndim == 4:  # The better layout for these.
        model = model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        inputs = (inputs[0].contiguous(memory_format=torch.channels_last),)
    freezes = work != "training"
    run: Any = model
    if way == "inductor":
        importlib.import_module("torch._inductor.config").freezing = freezes  # type: ignore[attr-defined]
        run = torch.compile(model)
    elif way == "ferrule":
        run = torch.compile(model, backend="ferrule", options={"freezing": freezes})

    def infer() -> Any:
        with torch.no_grad(), torch.autocast("cpu", enabled=work == "bfloat16"):
            return run(*inputs)

    optimizer = torch.optim.SGD(model.parameters(), lr=1e-6, fused=True)

    # An eager pass to learn the shape would leave its heap in every contender's peak memory.
    cotangent_of = functools.cache(lambda shape: torch.randn(shape) / shape.numel())

    def train() -> Any:
        optimizer.zero_grad()
        result = run(*inputs)
        result.backward(cotangent_of(result.shape))
        optimizer.step()
        return result.detach()

    return infer if freezes else train


def with_openvino(work: str, model: nn.Module, inputs: tuple[Tensor, ...]) -> Work:
    openvino = importlib.import_module("openvino")
    converted = openvino.convert_model(torch.export.export(model, inputs))
    converted.reshape({i: list(x.shape) for i, x in enumerate(inputs)})
    settings = {
        "INFERENCE_PRECISION_HINT": "bf16" if work == "bfloat16" else "f32",
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": torch.get_num_threads(),
        "ENABLE_HYPER_THREADING": True,
    }
    request = openvino.Core().compile_model(converted, "CPU", settings).create_infer_request()
    arrays = [x.numpy() for x in inputs]
    return lambda: request.infer(arrays, share_inputs=True, share_outputs=True)[0]


def with_onnxruntime(model: nn.Module, inputs: tuple[Tensor, ...]) -> Work:
    runtime = importlib.import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        torch.onnx.export(model, inputs, path, verbose=False)
        session = runtime.InferenceSession(path, options)
    feed = {given.name: x.numpy() for given, x in zip(session.get_inputs(), inputs, strict=True)}
    return lambda: session.run(None, feed)


def sample_of(result: Any) -> list[float]:
    first = result[0] if isinstance(result, tuple | list) else result
    values = first.float().numpy() if isinstance(first, Tensor) else first
    numbers: list[float] = values.flat[
        np.random.default_rng(0).integers(values.size, size=64)
    ].tolist()
    return numbers


def main() -> None:
    warnings.simplefilter("ignore")
    way, work, name, batch = sys.argv[1:]
    torch.set_num_threads(2)
    torch.manual_seed(0)
    with redirect_stdout(sys.stderr):
        model, inputs = MODELS[name](int(batch))
        model.train(work == "training")
        start = time.perf_counter()
        if way == "openvino":
            run = with_openvino(work, model, inputs)
        elif way == "onnxruntime":
            run = with_onnxruntime(model, inputs)
        else:
            run = with_pytorch(way, work, model, inputs)
        sample = sample_of(run())
    serve(run, time.perf_counter() - start, sample)


if __name__ == "__main__":
    main()
