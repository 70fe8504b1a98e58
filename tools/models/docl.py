"""Calls to docl, from Python."""

import json
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ENGLISH_VECTORS = ROOT / "models/vectors-en/vectors.safetensors"


def deno(script, *args):
    command = ["deno", "run", "--allow-all", str(script), *map(str, args)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def _tokens(*args):
    return [json.loads(line) for line in deno(HERE / "tokens.ts", *args).split("\n") if line]


def _tokens_for(text, *args):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        return _tokens(*args, file.name)


def read_labelled(path, tokeniser):
    return _tokens("labelled", tokeniser, path)


def tokenise_labelled(items, tokeniser):
    return _tokens_for(json_lines(items), "labelled", tokeniser)


def tokenise(texts, tokeniser, language="en"):
    return _tokens_for(json.dumps({"texts": texts, "language": language}), "raw", tokeniser)


def features(vectors, characters, forms):
    request = json.dumps({"characters": characters, "forms": forms})
    return _tokens_for(request, "features", vectors)[0]


def pack(path, vectors, names):
    """Writes a model's file of vectors. `names` is as pack.ts reads it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "names").write_text(json.dumps(names))
        vectors.numpy().tofile(f"{folder}/rows")
        deno(HERE / "pack.ts", f"{folder}/names", f"{folder}/rows", path)


def json_lines(items):
    return "".join(json.dumps(item) + "\n" for item in items)
