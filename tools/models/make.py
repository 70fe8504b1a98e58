"""Makes a model from start to end: text, labels, both stages, the gate and calibration.

    python tools/models/make.py fast --data DATA --work WORK

Each step's result stays in WORK, and a second run goes on from there. See tools/models/README.md.
"""

import argparse
import gzip
import io
import json
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save_file

import docl
import sources
import student
from chemdner import chemdner
from corpus import opened
from network import read_vectors

MODELS = ["fast", "open", "world", "chemdner"]
STEPS = ["text", "student", "folder"]


def kept(path, make):
    if path.exists():
        return torch.load(io.BytesIO(gzip.decompress(path.read_bytes())))
    value, buffer = make(), io.BytesIO()
    torch.save(value, buffer)
    path.with_suffix(".part").write_bytes(gzip.compress(buffer.getvalue(), 3))
    path.with_suffix(".part").rename(path)
    return value


def text_for(model, data, work, recipe):
    if model == "world":
        # Only this model needs `transformers`.
        from world.sources import world

        return world(data, work, recipe)
    if model == "chemdner":
        return chemdner(data, work, recipe)
    return (sources.fast if model == "fast" else sources.open_model)(data, work)


def share_vectors(folder, other):
    manifest = json.loads((folder / "model.json").read_text("utf-8"))
    manifest["files"]["vectors"]["sharedWith"] = other
    (folder / "model.json").write_text(
        json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", "utf-8"
    )
    (folder / "vectors.safetensors").unlink()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
    parser.add_argument("--work", type=Path, required=True, help="a folder for this model's steps")
    parser.add_argument("--recipe", type=Path, help="in the place of the model's own, for trials")
    parser.add_argument("--until", choices=STEPS, default=STEPS[-1], help="the last step to take")
    args = parser.parse_args()
    path = args.recipe or docl.HERE / f"{args.model}.json"
    recipe, work = json.loads(path.read_text()), args.work.resolve()
    out = work / path.stem
    out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe["seed"])
    torch.set_flush_denormal(True)

    built = kept(
        work / "text.pt.gz", lambda: text_for(args.model, args.data.resolve(), work, recipe)
    )
    if args.until == "text":
        return
    corpus = opened(built, recipe)
    if not (out / "student.json").exists():
        vectors = read_vectors(corpus.vectors)
        weights, report = student.distil(
            corpus, vectors, recipe, partial(kept, out / "draft.pt.gz")
        )
        print(path.stem, json.dumps(report), flush=True)
        save_file(weights, out / "student.safetensors")
        words = {
            "types": corpus.types,
            "vectorsFile": corpus.vectors,
            "characters": corpus.characters,
            "frequentWords": corpus.frequent,
        }
        (out / "student.json").write_text(json.dumps({"recipe": recipe, **report, **words}))
    if args.until == "folder":
        print(docl.deno(docl.HERE / "settle.ts", out, args.data.resolve()))
        folder = out / recipe["manifest"]["name"]
        if news := [args.data.resolve() / name for name in recipe["screenOn"]]:
            print(docl.deno(docl.ROOT / "tools/fit_screen.ts", folder, *news))
        if "sharedWith" in recipe["manifest"]:
            share_vectors(folder, recipe["manifest"]["sharedWith"])
        print(f"The model is in {folder}")


if __name__ == "__main__":
    main()
