"""A private Ollama that serves SmolLM2-135M-Instruct. Downloads are kept in .tools."""

import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[1] / ".tools"
MODEL = "smollm2"
SOURCE = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main"
FILES = [
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_ollama():
    private = TOOLS / "ollama/bin/ollama"
    if not private.exists() and (installed := shutil.which("ollama")):
        return installed
    if not private.exists():
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        if not conda:
            raise RuntimeError("These tests need ollama on the PATH, or micromamba, mamba or conda to install it.")
        install = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([conda, *install, "--prefix", TOOLS / "ollama", "ollama=0.24.*=cpu*"], check=True)
    return private


def download_model():
    folder = TOOLS / "SmolLM2-135M-Instruct"
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        if not (folder / name).exists():
            partial, _ = urllib.request.urlretrieve(f"{SOURCE}/{name}", TOOLS / "download.part")
            Path(partial).rename(folder / name)
    return folder


@contextmanager
def serving(home):
    """Yields the server's address."""
    ollama, weights, address = find_ollama(), download_model(), f"127.0.0.1:{free_port()}"
    env = os.environ | {"HOME": str(home), "OLLAMA_HOST": address, "OLLAMA_MODELS": str(home), "OLLAMA_NO_CLOUD": "1"}
    (home / "Modelfile").write_text(f"FROM {weights}\nPARAMETER num_predict 256\n")
    with open(home / "ollama.log", "w") as log:
        server = subprocess.Popen([ollama, "serve"], env=env, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 60
        while subprocess.run([ollama, "list"], env=env, capture_output=True).returncode:
            assert server.poll() is None, (home / "ollama.log").read_text()
            assert time.monotonic() < deadline, (home / "ollama.log").read_text()
            time.sleep(0.2)
        subprocess.run([ollama, "create", MODEL, "-f", home / "Modelfile"], env=env, check=True, capture_output=True)
        yield address
    finally:
        server.terminate()
        server.wait()
