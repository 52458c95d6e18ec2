"""Turn SmolLM2's safetensors weights into a quantised GGUF file, with numpy alone."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind

ROWS_AT_ONCE = 256  # Small blocks stay in the processor's cache, and keep memory use low.


@dataclass(frozen=True)
class Tensor:
    name: str  # As llama.cpp knows it.
    bits: np.ndarray  # bfloat16, mapped from the file.

    @property
    def kind(self) -> Kind:
        if self.bits.ndim == 1:
            return Kind.F32
        return Kind.Q8_0 if self.name in ("token_embd.weight", "output.weight") else Kind.Q4_0


def convert(source: Path, target: Path, progress: Callable[[float], None]) -> None:
    """Write `target`, which appears only once it is whole."""
    config = _read_json(source / "config.json")
    tensors = _read_tensors(source / "model.safetensors", config["num_hidden_layers"])
    part = target.with_name(f"{target.name}.part")
    writer = gguf.GGUFWriter(part, "llama")
    try:
        _describe_model(writer, config)
        _describe_tokenizer(writer, source, config)
        _write_tensors(writer, tensors, config, progress)
    finally:
        writer.close()
    with part.open("r+b") as file:
        os.fsync(file.fileno())
    part.replace(target)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _read_tensors(path: Path, layers: int) -> list[Tensor]:
    raw = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    header = json.loads(raw[8:start].tobytes())
    header.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    tensors = []
    for source_name, entry in header.items():
        name = names.get_name(source_name, try_suffixes=[".weight"])
        if name is None or entry["dtype"] != "BF16":
            raise ValueError(f"Unexpected tensor {source_name} of type {entry['dtype']}.")
        first, last = entry["data_offsets"]
        bits = np.asarray(raw[start + first : start + last]).view("<u2")
        tensors.append(Tensor(name, bits.reshape(entry["shape"])))
    return tensors


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(source / "tokenizer.json")
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read_json(source / "tokenizer_config.json")["chat_template"])


def _write_tensors(
    writer: gguf.GGUFWriter,
    tensors: list[Tensor],
    config: dict[str, Any],
    progress: Callable[[float], None],
) -> None:
    for tensor in tensors:
        shape = gguf.quant_shape_to_byte_shape(tensor.bits.shape, tensor.kind)
        size = int(np.prod(shape))
        writer.add_tensor_info(tensor.name, shape, np.dtype(np.uint8), size, tensor.kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    done, total = 0, sum(tensor.bits.size for tensor in tensors)
    for tensor in tensors:
        writer.write_tensor_data(_quantise(_in_rope_order(tensor, config), tensor.kind))
        done += tensor.bits.size
        progress(done / total)


def _in_rope_order(tensor: Tensor, config: dict[str, Any]) -> np.ndarray:
    """llama.cpp rotates neighbouring rows; the source pairs a head's first half with its second."""
    if tensor.name.endswith("attn_q.weight"):
        heads = config["num_attention_heads"]
    elif tensor.name.endswith("attn_k.weight"):
        heads = config["num_key_value_heads"]
    else:
        return tensor.bits
    rows, columns = tensor.bits.shape
    return tensor.bits.reshape(heads, 2, -1, columns).swapaxes(1, 2).reshape(rows, columns)


def _quantise(bits: np.ndarray, kind: Kind) -> np.ndarray:
    blocks = (bits[row : row + ROWS_AT_ONCE] for row in range(0, len(bits), ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(_widen(block), kind) for block in blocks])


def _widen(bits: np.ndarray) -> np.ndarray:
    """A bfloat16 is the upper half of a float32."""
    return (bits.astype(np.uint32) << 16).view(np.float32)
