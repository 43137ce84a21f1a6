"""Times a greedy Llama in native onnxruntime. Reads {onnx, ids, counts, threads}, and gives the ms
that it takes to write each count of tokens."""
import json
import sys
import time

import numpy as np
import onnxruntime

request = json.load(sys.stdin)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = request["threads"]
options.log_severity_level = 3
session = onnxruntime.InferenceSession(f"{request['onnx']}/onnx/model_int8.onnx", options)
pasts = [each for each in session.get_inputs() if each.name.startswith("past")]
names = ["logits", *(each.name.replace("past_key_values", "present") for each in pasts)]


def timed(count):
    start = time.perf_counter()
    cache = [np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32) for each in pasts]
    ids = np.array([request["ids"]])
    for written in range(count):
        feed = {each.name: value for each, value in zip(pasts, cache)}
        mask = np.ones((1, len(request["ids"]) + written), np.int64)
        logits, *cache = session.run(names, dict(feed, input_ids=ids, attention_mask=mask))
        ids = logits[:, -1:].argmax(-1)
    return 1000 * (time.perf_counter() - start)


print(json.dumps([min(timed(count) for _ in range(3)) for count in request["counts"]]))
