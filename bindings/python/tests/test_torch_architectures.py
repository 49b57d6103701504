"""Small models of timm and Transformers under torch.compile, against eager mode."""

import copy

import pytest
from with_torch import close, ft, sampled, torch

timm = pytest.importorskip("timm", reason="no timm")
transformers = pytest.importorskip("transformers", reason="no Transformers")
pytestmark = pytest.mark.filterwarnings("ignore")

VIT = {"img_size": 64, "embed_dim": 64, "depth": 2, "num_heads": 4}
TIMM = {
    "test_resnet": {},
    "vit_tiny_patch16_224": VIT,
    "test_efficientnet": {},
    "test_efficientnet_gn": {},
    "test_convnext": {},
    "test_byobnet": {},
    "test_nfnet": {},
    "mobilenetv2_035": {},
    "mobilenetv3_small_050": {},
    "regnety_002": {},
    "densenet121": {"block_config": (2, 2, 2), "growth_rate": 8},
    "ghostnet_050": {},
    "repvgg_a0": {},
    "resnest14d": {},
    "skresnet18": {},
    "convnextv2_atto": {"depths": (1, 1, 1, 1)},
    "deit3_small_patch16_224": VIT,
    "beit_base_patch16_224": VIT,
    "eva02_tiny_patch14_224": VIT | {"img_size": 56},
    "swin_tiny_patch4_window7_224": {
        "img_size": 64,
        "embed_dim": 24,
        "depths": (2, 2),
        "num_heads": (3, 6),
        "window_size": 4,
    },
    "mixer_s16_224": {"img_size": 64},
    "poolformer_s12": {},
    "mobilevit_xxs": {},
    "pvt_v2_b0": {"depths": (1, 1, 1, 1)},
}
TEXT = {
    "hidden_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "intermediate_size": 128,
    "vocab_size": 99,
}
GROUPED = TEXT | {"num_key_value_heads": 2, "head_dim": 16, "pad_token_id": 0}
PAIRED = {"d_model": 64, "vocab_size": 99}
LAYERS = {
    f"{side}_{key}": n
    for side in ("encoder", "decoder")
    for key, n in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 96))
}
TRANSFORMERS = {
    "bert": TEXT,
    "gpt2": {"n_embd": 64, "n_layer": 2, "n_head": 4, "vocab_size": 99},
    "llama": GROUPED,
    "roberta": TEXT,
    "albert": TEXT | {"embedding_size": 32},
    "electra": TEXT,
    "distilbert": {"dim": 64, "n_layers": 2, "n_heads": 4, "hidden_dim": 128, "vocab_size": 99},
    "mpnet": TEXT,
    "gpt_neox": TEXT,
    "qwen2": GROUPED,
    "mistral": GROUPED,
    "gemma2": GROUPED,
    "phi": TEXT,
    "t5": PAIRED | {"num_layers": 2, "num_heads": 4, "d_kv": 16, "d_ff": 96},
    "bart": PAIRED | LAYERS,
    "whisper": PAIRED | LAYERS | {"max_source_positions": 40, "pad_token_id": 0},
}


def example(name):
    """In float64, so that no rounding can tip a ReLU or a pool the other way."""
    torch.manual_seed(0)
    if name in TIMM:
        model = timm.create_model(name, num_classes=10, **TIMM[name])
        side = TIMM[name].get("img_size", 64)
        inputs = {"x": torch.randn(4, 3, side, side).double()}
    else:
        config = transformers.AutoConfig.for_model(name, use_cache=False, **TRANSFORMERS[name])
        model, tokens = transformers.AutoModel.from_config(config), torch.randint(3, 99, (4, 48))
        inputs = {
            "input_ids": tokens,
            "attention_mask": (torch.arange(48) < torch.tensor([[48], [40], [9], [30]])).long(),
        }
        if name == "whisper":
            inputs = {"input_features": torch.randn(4, 80, 80).double()}
        if config.is_encoder_decoder:
            inputs["decoder_input_ids"] = tokens[:, :20]
    for parameter in model.parameters():  # Some start as zeros, which would hide their branches.
        parameter.data += 0.02 * torch.randn_like(parameter)
    model.double().eval()
    for module in model.modules():
        if isinstance(module, torch.nn.modules.batchnorm._BatchNorm):
            module.training = True
    return model, inputs


def first(result):
    return result if torch.is_tensor(result) else result[0]


def step(model, inputs):
    model.zero_grad()
    y = first(model(**inputs))
    y.backward(torch.arange(y.numel()).cos().view(y.shape).to(y.dtype))
    # Under any back end, a parameter that only an unused result depends on gets zeros.
    gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in model.parameters()]
    return y, gradients, list(model.buffers())


@pytest.mark.parametrize("name", sampled([*TIMM, *TRANSFORMERS], 24))
def test_an_architecture_matches_and_runs_in_ferrule(name):
    torch._dynamo.reset()
    model, inputs = example(name)
    twin = copy.deepcopy(model)
    compiled = torch.compile(model, backend="ferrule", options={"freezing": True})
    # Some models compute parts in float32.
    close(
        step(compiled, inputs),
        step(twin, inputs),
        rtol=1e-4,
        atol=2e-3 if name in TRANSFORMERS else 1e-7,
    )
    shares = []
    for _ in range(3):
        with ft.explain() as explanation:
            step(compiled, inputs)
        shares.append(explanation.share)
    assert explanation.programs
    assert max(shares) >= 0.95 or not explanation.left_to_pytorch, explanation
    twin.load_state_dict(model.state_dict())
    inputs = {key: x.float() if x.is_floating_point() else x for key, x in inputs.items()}
    with torch.no_grad():
        expected = first(twin.float().eval()(**inputs))
        found = first(compiled.float().eval()(**inputs))
    close(found, expected, rtol=1e-3, atol=1e-3 * expected.abs().max())
    assert found.stride() == expected.stride()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name", ["timm/resnet50.a1_in1k", "sentence-transformers/all-MiniLM-L6-v2"]
)
def test_a_pretrained_model(name):
    torch.manual_seed(0)
    if name.startswith("timm/"):
        model, calls = (
            timm.create_model(f"hf-hub:{name}", pretrained=True),
            [{"x": torch.randn(n, 3, 224, 224)} for n in (1, 2, 3)],
        )
    else:
        model, tokenize = (
            transformers.AutoModel.from_pretrained(name),
            transformers.AutoTokenizer.from_pretrained(name),
        )
        calls = [
            tokenize(
                ["Ferrule is fast.", "It is right too. " * n], padding=True, return_tensors="pt"
            )
            for n in (1, 5, 9)
        ]
    compiled = torch.compile(model.eval(), backend="ferrule", options={"freezing": True})
    for inputs in calls:
        with torch.no_grad():
            close(first(compiled(**inputs)), first(model(**inputs)), rtol=1e-4, atol=1e-4)
