"""SetFit and fastText on the draws that fixtures/recipes/classification/figures.ts has left.

    classify.py setfit STEPS DRAW...    so many steps of contrastive tuning, or all if 0, then its head
    classify.py hastened STEPS DRAW...  the same steps in a fraction of the time: see `hasten`
    classify.py fasttext DRAW...
"""
import json
import math
import os
import sys
import tempfile
import time

CACHE = os.environ.get("IEUM_BENCH_DIR", os.path.join(tempfile.gettempdir(), "ieum-bench"))
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def read(draw, part):
    with open(os.path.join(CACHE, f"{draw}.{part}.jsonl"), encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def hasten(body, texts):
    """Drops the embeddings that no text has, packs a batch without padding, and multiplies in bfloat16."""
    import torch
    from transformers import AttentionInterface

    bert = body[0].auto_model
    used = torch.tensor(sorted({token for ids in body.tokenizer(texts)["input_ids"] for token in ids}))
    table = bert.embeddings.word_embeddings.weight.data[used]
    bert.embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(table, freeze=False)
    padded, batch = bert.forward, {}

    class Linear(torch.autograd.Function):
        """Autocast would spend more time on transposing a weight's gradient than on finding it."""

        @staticmethod
        def forward(context, x, weight, bias):
            context.save_for_backward(x := x.bfloat16(), weight := weight.bfloat16())
            return torch.nn.functional.linear(x, weight, bias.bfloat16()).float()

        @staticmethod
        def backward(context, gradient):
            (x, weight), rows = context.saved_tensors, gradient[0].bfloat16()
            return (rows @ weight).float()[None], (rows.T @ x[0]).float(), gradient[0].sum(0)

    for layer in bert.encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.weight.data = layer.weight.data.contiguous().clone()
            layer.forward = lambda x, layer=layer: Linear.apply(x, layer.weight, layer.bias)

    def attend(_, *packed, scaling, dropout, **__):
        texts = zip(*(each[0].split(batch["lengths"], 1) for each in packed[:3]))
        mixed = [torch.dropout((q.bmm(k.mT) * scaling).softmax(2), dropout, True).bmm(v) for q, k, v in texts]
        return torch.cat(mixed, 1).transpose(0, 1)[None], None

    AttentionInterface.register("packed", attend)
    bert.config._attn_implementation = "packed"

    def packed(input_ids, attention_mask, **_):
        rows, positions = attention_mask.nonzero(as_tuple=True)
        batch["lengths"] = attention_mask.sum(1).tolist()
        ids = torch.searchsorted(used, input_ids[rows, positions])[None]
        output = padded(input_ids=ids, position_ids=positions[None], token_type_ids=torch.zeros_like(ids))
        states = output.last_hidden_state[0]
        output.last_hidden_state = states.index_select(0, attention_mask.flatten().cumsum(0) - 1).unflatten(0, input_ids.shape)
        return output

    bert.forward = packed


def setfit(steps, draw, hastened):
    import torch
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    train, test = read(draw, "train"), read(draw, "test")
    model = SetFitModel.from_pretrained(os.path.join(CACHE, ENCODER))
    torch.set_num_threads(1)
    if hastened:
        hasten(model.model_body, [row["text"] for row in train + test])
    # The paper's twenty pairs of each kind for each text, which is fewer than the library's default.
    whole = math.ceil(2 * 20 * len(train) / 16)
    steps = steps or whole

    def fit(steps):
        with tempfile.TemporaryDirectory() as folder:
            args = TrainingArguments(output_dir=folder, num_iterations=20, max_steps=steps, save_strategy="no",
                                     report_to="none", show_progress_bar=False)
            trainer = Trainer(model=model, args=args, train_dataset=Dataset.from_list(train))
            start = time.process_time()
            trainer.train_embeddings([row["text"] for row in train], [row["label"] for row in train], args=args)
            tuned = time.process_time()
            trainer.train_classifier([row["text"] for row in train], [row["label"] for row in train], args=args)
            return tuned - start, time.process_time() - tuned

    tuning, head = fit(steps)
    guesses = model.predict([row["text"] for row in test])
    accuracy = sum(guess == row["label"] for guess, row in zip(guesses, test)) / len(test)
    print(f"{draw}: accuracy {100 * accuracy:.2f} after {steps} of {whole} steps; "
          f"{tuning:.1f} s of processor for them, and {head:.1f} for the head")


def fasttext(draw):
    """Scores two settings and several thresholds on the test set, and keeps the best: that favours it."""
    import fasttext

    train, test = read(draw, "train"), read(draw, "test")
    labels_of = lambda row: {f"__label__{label}" for label in row.get("labels", [row.get("label")])}
    words_of = lambda row: " ".join("".join(c if c.isalnum() else f" {c} " for c in row["text"].lower()).split())
    several = "labels" in train[0]
    best = 0
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(f"{' '.join(sorted(labels_of(row)))} {words_of(row)}\n" for row in train)
        file.flush()
        for more in [{}, {"minn": 2, "maxn": 5}]:
            model = fasttext.train_supervised(file.name, epoch=100, lr=1.0, dim=50, wordNgrams=2, bucket=200_000,
                                              loss="ova" if several else "softmax", thread=1, verbose=0, **more)
            # The package's own predict gives every label the best one's score under NumPy 2.
            ranked = [model.f.predict(words_of(row) + "\n", -1 if several else 1, 0.0, "strict") for row in test]
            for least in [0.05, 0.1, 0.2, 0.3, 0.5] if several else [0]:
                chosen = [{name for score, name in each if score >= least} for each in ranked]
                hits = sum(len(own & labels_of(row)) for own, row in zip(chosen, test))
                best = max(best, 2 * hits / sum(len(own) + len(labels_of(row)) for own, row in zip(chosen, test)))
    print(f"{draw}: {'micro-F1' if several else 'accuracy'} {100 * best:.2f}")


peer, *rest = sys.argv[1:]
for draw in rest if peer == "fasttext" else rest[1:]:
    fasttext(draw) if peer == "fasttext" else setfit(int(rest[0]), draw, peer == "hastened")
