"""The sentence encoder that the table starts from. It is run, and never changed."""

import pickle
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
QUANTISED = "Xenova/all-MiniLM-L6-v2"  # the same weights in 8 bits, which run twice as fast
LONGEST, AT_ONCE = 48, 512  # tokens


class Teacher:
    """Its vectors are kept at `path` by their text, so a later build pays only for new clauses."""

    def __init__(self, path: Path) -> None:
        self._path, self._known = path, pickle.loads(path.read_bytes()) if path.exists() else {}
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST)

    def pieces(self) -> dict[str, np.ndarray]:
        """The vector of each of its word pieces, centred."""
        table = load_file(hf_hub_download(MODEL, "model.safetensors"))["embeddings.word_embeddings.weight"]
        names = [self._tokenizer.id_to_token(row) for row in range(len(table))]
        return dict(zip(names, table - table.mean(0), strict=True))

    def vectors(self, texts: list[str]) -> np.ndarray:
        if new := sorted(set(texts) - self._known.keys()):
            print(f"meaning: the teacher reads {len(new):,} texts", flush=True)
            self._read(new)
            self._path.with_suffix(".part").write_bytes(pickle.dumps(self._known))
            self._path.with_suffix(".part").replace(self._path)
        return np.stack([self._known[text] for text in texts]).astype(np.float32)

    def _read(self, texts: list[str]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(hf_hub_download(QUANTISED, "onnx/model_quantized.onnx"), options)
        tokens = [encoded.ids for encoded in self._tokenizer.encode_batch(texts)]
        sizes = np.array([len(ids) for ids in tokens])
        for size in np.unique(sizes):
            same = np.flatnonzero(sizes == size)
            for group in np.array_split(same, len(same) * size // AT_ONCE + 1):
                ids = np.array([tokens[n] for n in group])
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                means = session.run(None, inputs)[0].mean(1)
                means /= np.linalg.norm(means, axis=1, keepdims=True)
                self._known.update(zip((texts[n] for n in group), means.astype(np.float16), strict=True))
