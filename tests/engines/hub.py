"""A loopback stand-in for the model hub, and a tiny made-up model to put on it."""

import hashlib
import json

import numpy as np
from gguf.vocab import bytes_to_unicode

from tests.engines.providers import Loopback, QuietHandler

WIDTH, HEADS = 64, 2
TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


class _Handler(QuietHandler):
    def do_HEAD(self):
        if content := self.find():
            etag = f'"{hashlib.sha256(content).hexdigest()}"'
            self.begin(200, {"Content-Length": len(content), "ETag": etag, "X-Repo-Commit": "0"})

    def do_GET(self):
        if content := self.find():
            asked = self.headers["Range"] if self.server.honours_ranges else None
            rest = content[int(asked.removeprefix("bytes=").rstrip("-")) if asked else 0 :]
            self.begin(206 if asked else 200, {"Content-Length": len(rest)})
            sent = self.server.on_the_way(rest)
            self.server.bytes_sent += len(sent)
            self.wfile.write(sent)

    def find(self):
        name = self.path[1:].replace("/resolve/main", "")
        self.server.requests.append((self.command, name))
        if name not in self.server.files:
            self.begin(403, {"Content-Length": 0})
        return self.server.files.get(name)


class Hub(Loopback):
    def __init__(self):
        super().__init__(_Handler)
        self.files = {}
        self.requests = []
        self.bytes_sent = 0
        self.honours_ranges = True
        self.on_the_way = lambda content: content

    def offer(self, repo, files):
        self.files |= {f"{repo}/{name}": content for name, content in files.items()}


def tiny_weights():
    """Random numbers that bfloat16 holds exactly, in the shapes of a one-layer Llama."""
    layer, square = "model.layers.0", (WIDTH, WIDTH)
    shapes = {
        "model.embed_tokens.weight": (260, WIDTH),
        "model.norm.weight": (WIDTH,),
        f"{layer}.input_layernorm.weight": (WIDTH,),
        f"{layer}.post_attention_layernorm.weight": (WIDTH,),
        **{f"{layer}.self_attn.{name}_proj.weight": square for name in "qkvo"},
        **{f"{layer}.mlp.{name}_proj.weight": square for name in ("gate", "up", "down")},
    }
    random = np.random.default_rng(1)
    return {
        name: (random.integers(-64, 64, shape) / 256).astype(np.float32)
        for name, shape in shapes.items()
    }


def tiny_model():
    """The files of a model that llama.cpp really runs, although it knows nothing."""
    special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    tokens = [*special, *bytes_to_unicode().values(), "ab"]
    documents = {
        "config.json": {
            "vocab_size": len(tokens),
            "max_position_embeddings": 8192,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_hidden_layers": 1,
            "num_attention_heads": HEADS,
            "num_key_value_heads": HEADS,
            "rms_norm_eps": 1e-5,
            "rope_theta": 10000,
            "bos_token_id": 1,
            "eos_token_id": 2,
        },
        "tokenizer.json": {
            "model": {"vocab": {token: n for n, token in enumerate(tokens)}, "merges": ["a b"]},
            "added_tokens": [{"content": token, "special": True} for token in special],
        },
        "tokenizer_config.json": {"chat_template": TEMPLATE},
    }
    files = {name: json.dumps(document).encode() for name, document in documents.items()}
    return files | {"model.safetensors": _safetensors(tiny_weights())}


def _safetensors(weights):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        bits = (values.view(np.uint32) >> 16).astype("<u2").tobytes()
        offsets = [len(data), len(data) + len(bits)]
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": offsets}
        data += bits
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + data
