"""Times a sentence encoder in native onnxruntime. Reads {onnx, texts, singles, threads}."""
import json
import sys
import time

import numpy as np
import onnxruntime
import tokenizers

request = json.load(sys.stdin)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = request["threads"]
session = onnxruntime.InferenceSession(f"{request['onnx']}/onnx/model_quantized.onnx", options)
tokenizer = tokenizers.Tokenizer.from_file(f"{request['onnx']}/tokenizer.json")
tokenizer.enable_padding()
tokenizer.enable_truncation(256)


def timed(batch):
    start = time.perf_counter()
    encoded = tokenizer.encode_batch(batch)
    ids, mask = np.array([each.ids for each in encoded]), np.array([each.attention_mask for each in encoded])
    states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
    sums = (states * mask[..., None].astype(np.float32)).sum(1)
    sums /= np.linalg.norm(sums, axis=1, keepdims=True)
    return 1000 * (time.perf_counter() - start)


def fastest(batches):
    return float(np.min([[timed(batch) for batch in batches] for _ in range(5)], 0).sum())


texts = sorted(request["texts"], key=lambda text: len(tokenizer.encode(text).ids))
one = fastest([[text] for text in request["singles"]]) / len(request["singles"])
batched = min(fastest([texts[i:i + size] for i in range(0, len(texts), size)]) for size in [8, 32])
print(json.dumps({"native onnxruntime, int8": [one, batched]}))
