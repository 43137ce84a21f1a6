"""Trains the text CNN in PyTorch on one thread: length-bucketed batches and sparse Adam."""
import json
import random
import sys
import time

import torch
from torch import nn
from torch.nn import functional as F

job = json.load(sys.stdin)
config, size = job["config"], job["batchSize"]
channel = config["channels"]["pieces"]
torch.set_num_threads(1)

embedding = nn.Embedding(channel["vocabulary"], channel["size"], sparse=True)
convolutions = nn.ModuleList(
    nn.Conv1d(channel["size"], config["filters"], width, padding=width - 1)
    for width in config["widths"]
)
output = nn.Linear(config["filters"] * len(config["widths"]), config["classes"])
optimisers = [
    torch.optim.SparseAdam(list(embedding.parameters())),
    torch.optim.AdamW([*convolutions.parameters(), *output.parameters()], fused=True),
]

examples = sorted(job["examples"], key=lambda example: len(example[0]))
batches = [
    (
        nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids, _ in part], batch_first=True),
        torch.tensor([label for _, label in part]),
    )
    for part in (examples[start : start + size] for start in range(0, len(examples), size))
]
random.Random(1).shuffle(batches)


def epoch():
    start = time.perf_counter()
    for ids, labels in batches:
        x = F.dropout(embedding(ids), config["embeddingDropout"]).transpose(1, 2)
        pooled = torch.cat([convolve(x).max(2).values for convolve in convolutions], 1).relu()
        F.cross_entropy(output(F.dropout(pooled, config["dropout"])), labels).backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
    return len(examples) / (time.perf_counter() - start)


# The first pass also chooses a kernel for each shape.
print(json.dumps({"perSecond": max(epoch(), epoch()), "version": torch.__version__}))
