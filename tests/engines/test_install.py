"""Downloading and converting, on a tiny made-up model."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import gguf
import numpy as np
import pytest

from studio.engines.errors import EngineError
from studio.engines.local import cores
from studio.engines.local.install import SHORT_LIST, obtain
from tests.engines.hub import HEADS, WIDTH, tiny_model, tiny_weights

FIRST, SECOND = SHORT_LIST
CONTENT = b"GGUF" + bytes(range(256)) * 40


@pytest.fixture
def install(hub, tmp_path):
    def run(wanted="", say=lambda *status: None):
        return obtain(wanted, tmp_path / "models", SimpleNamespace(model="", say=say))

    return run


def test_the_first_model_is_used_where_it_can_be_had(hub, install):
    hub.offer(FIRST.repo, {FIRST.filename: CONTENT})
    hub.offer(SECOND.repo, tiny_model())
    assert install().read_bytes() == CONTENT


def test_a_refusal_leads_to_the_next_model_and_only_the_result_is_kept(hub, install):
    hub.offer(SECOND.repo, tiny_model())
    said = []

    path = install(say=lambda *status: said.append(status))

    assert [file for file in path.parent.rglob("*") if file.suffix != ".lock"] == [path]
    assert [name for _, name in hub.requests if FIRST.repo in name] == [hub.requests[0][1]]
    assert ("downloading", "Downloading the model: 0.0 of 0.0 GB", 1) in said
    assert said[-1] == ("preparing", "Preparing the model for this computer", 1)


def test_an_installed_model_needs_no_network(hub, install):
    hub.offer(SECOND.repo, tiny_model())
    path = install()
    hub.requests.clear()

    assert install() == path
    assert hub.requests == []


def test_conversion_keeps_the_weights_and_reorders_those_that_rotate(hub, install):
    hub.offer(SECOND.repo, tiny_model())
    tensors = {tensor.name: tensor for tensor in gguf.GGUFReader(install()).tensors}
    source, size = tiny_weights(), WIDTH // HEADS
    rows = [
        head * size + half * size // 2 + row
        for head in range(HEADS)
        for row in range(size // 2)
        for half in (0, 1)
    ]
    attention = "model.layers.0.self_attn"

    for name, kind, expected, tolerance in [
        ("output_norm", "F32", source["model.norm.weight"], 0),
        ("token_embd", "Q8_0", source["model.embed_tokens.weight"], 0.002),
        ("blk.0.attn_v", "Q4_0", source[f"{attention}.v_proj.weight"], 0.032),
        ("blk.0.attn_q", "Q4_0", source[f"{attention}.q_proj.weight"][rows], 0.032),
        ("blk.0.attn_k", "Q4_0", source[f"{attention}.k_proj.weight"][rows], 0.032),
    ]:
        tensor = tensors[f"{name}.weight"]
        assert tensor.tensor_type.name == kind
        values = gguf.dequantize(tensor.data, tensor.tensor_type)
        np.testing.assert_allclose(values, expected, atol=tolerance)


def test_an_interrupted_conversion_starts_again_without_a_new_download(hub, install, tmp_path):
    hub.offer(SECOND.repo, tiny_model())

    def interrupt(phase, *rest):
        if phase == "preparing":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        install(say=interrupt)
    assert not list(tmp_path.rglob("*.gguf"))
    hub.bytes_sent = 0

    assert len(gguf.GGUFReader(install()).tensors) == len(tiny_weights())
    assert hub.bytes_sent == 0


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_an_interrupted_download_carries_on(hub, install, honours_ranges):
    hub.offer("me/mine", {"q4/mine.gguf": CONTENT})
    hub.on_the_way = lambda content: content[:1000]
    with pytest.raises(EngineError, match="internet connection"):
        install("me/mine/q4/mine.gguf")

    hub.on_the_way, hub.honours_ranges = lambda content: content, honours_ranges

    assert install("me/mine/q4/mine.gguf").read_bytes() == CONTENT
    assert (hub.bytes_sent == len(CONTENT)) is honours_ranges


def test_a_damaged_download_is_thrown_away(hub, install):
    hub.offer(FIRST.repo, {FIRST.filename: CONTENT})
    hub.on_the_way = lambda content: content[::-1]
    with pytest.raises(EngineError, match="damaged"):
        install()

    hub.on_the_way = lambda content: content
    assert install().read_bytes() == CONTENT


def test_starting_twice_at_once_downloads_once(hub, install):
    hub.offer(SECOND.repo, tiny_model())
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(install, ["", ""]))) == 1
    assert hub.bytes_sent == sum(map(len, hub.files.values()))


def test_too_little_disk_is_noticed_before_the_download(hub, install, monkeypatch):
    hub.offer(SECOND.repo, tiny_model())
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=100_000_000))
    with pytest.raises(EngineError, match=r"needs 0.2 GB.*0.1 GB is free.*SAYSO_CACHE"):
        install()
    assert hub.bytes_sent == 0


def test_no_network_says_what_to_do(hub, install):
    hub.__exit__()
    with pytest.raises(EngineError, match=r"internet connection.*SAYSO_LOCAL_MODEL"):
        install()


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("", "refused every model"),
        ("/no/such/model.gguf", "no model file at “/no/such/model.gguf”"),
        ("me/mine", "no model file"),
        ("me/mine/typo.gguf", "not on this computer or on Hugging Face"),
        ("my models/new/mine.gguf", "not on this computer or on Hugging Face"),
        (__file__, "not a GGUF file"),
    ],
    ids=range(6),
)
def test_a_model_that_cannot_be_had_says_why_and_what_to_do(install, wanted, cause):
    with pytest.raises(EngineError, match=f"{cause}.*SAYSO_LOCAL_MODEL"):
        install(wanted)


def test_threads_keep_within_a_containers_quota(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "CGROUP", tmp_path)
    unlimited = cores.available()
    for quota, expected in [("max 100000", unlimited), ("150000 100000", 1), ("5000 100000", 1)]:
        (tmp_path / "cpu.max").write_text(quota)
        assert cores.available() == expected
