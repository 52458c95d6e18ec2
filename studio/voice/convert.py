"""Turn Whisper's published weights into an 8-bit CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

Weights = dict[str, np.ndarray]


def convert(source: Path, target: Path) -> None:
    """Write the folder `target`, which appears only once it is whole."""
    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes())
        for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights = load_file(source / "model.safetensors")
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    spec.register_vocabulary(_vocabulary(tokenizer))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")

    part = target.with_name(f"{target.name}.part")
    shutil.rmtree(part, ignore_errors=True)
    part.mkdir()
    spec.save(str(part))
    shutil.copy(source / "tokenizer.json", part)
    part.replace(target)


def _vocabulary(tokenizer: dict[str, Any]) -> list[str]:
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    return sorted(ids, key=ids.get)


def _fill_encoder(encoder: Any, weights: Weights) -> None:
    _fill_linear(encoder.conv1, weights, "model.encoder.conv1")
    _fill_linear(encoder.conv2, weights, "model.encoder.conv2")
    _fill_stack(encoder, weights, "model.encoder")


def _fill_decoder(decoder: Any, weights: Weights) -> None:
    decoder.embeddings.weight = weights["model.decoder.embed_tokens.weight"]
    decoder.projection.weight = decoder.embeddings.weight
    _fill_stack(decoder, weights, "model.decoder")
    for number, layer in enumerate(decoder.layer):
        name = f"model.decoder.layers.{number}.encoder_attn"
        _fill_attention(layer.attention, weights, name, groups=[["q"], ["k", "v"], ["out"]])


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    """What the encoder and the decoder have in common."""
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        at = f"{name}.layers.{number}"
        groups = [["q", "k", "v"], ["out"]]
        _fill_attention(layer.self_attention, weights, f"{at}.self_attn", groups)
        _fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{at}.fc2")


def _fill_attention(attention: Any, weights: Weights, name: str, groups: list[list[str]]) -> None:
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(attention.linear, groups, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in group))


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    """Several names are stacked into one layer. The keys' projection has no bias of its own."""
    matrices = [weights[f"{name}.weight"] for name in names]
    none = np.zeros(len(matrices[0]), matrices[0].dtype)
    linear.weight = np.concatenate(matrices)
    linear.bias = np.concatenate([weights.get(f"{name}.bias", none) for name in names])


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
