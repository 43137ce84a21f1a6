"""Times the same LoRA steps in PyTorch. Reads {folder, batches, classes}; OMP_NUM_THREADS applies."""
import json
import sys
import time

import torch
import transformers

request = json.load(sys.stdin)
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
model = transformers.AutoModel.from_pretrained(request["folder"], add_pooling_layer=False).train().requires_grad_(False)


class Adapted(torch.nn.Module):
    def __init__(self, frozen, rank=8):
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Linear(frozen.in_features, rank, bias=False)
        self.up = torch.nn.Linear(rank, frozen.out_features, bias=False)
        torch.nn.init.zeros_(self.up.weight)

    def forward(self, x):
        return self.frozen(x) + self.up(self.down(x))


for parent in list(model.encoder.modules()):
    for name, child in list(parent.named_children()):
        if isinstance(child, torch.nn.Linear):
            setattr(parent, name, Adapted(child))
        # Ieum drops no attention weights, so PyTorch is spared that too.
        if isinstance(child, torch.nn.Dropout) and hasattr(parent, "query"):
            child.p = 0.0
head = torch.nn.Linear(model.config.hidden_size, request["classes"], bias=False)
trained = [weight for weight in [*model.parameters(), *head.parameters()] if weight.requires_grad]
optimiser = torch.optim.AdamW(trained, lr=1e-4, fused=True)


def step(sequences):
    start = time.perf_counter()
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(each) for each in sequences], True, -1)
    states = model(input_ids=ids.clamp(min=0), attention_mask=ids >= 0).last_hidden_state
    labels = torch.arange(len(sequences)) % request["classes"]
    torch.nn.functional.cross_entropy(head(states[:, 0]), labels, reduction="sum").backward()
    torch.nn.utils.clip_grad_norm_(trained, 1)
    optimiser.step()
    optimiser.zero_grad()
    return 1000 * (time.perf_counter() - start)


print(sum(min(step(sequences) for _ in range(5)) for sequences in request["batches"]))
