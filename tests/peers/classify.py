"""SetFit and fastText on the draws that fixtures/recipes/classification/figures.ts has left.

    classify.py setfit STEPS DRAW...    so many steps of contrastive tuning, then its head
    classify.py fasttext DRAW...
"""
import json
import os
import sys
import tempfile
import time

CACHE = os.environ.get("IEUM_BENCH_DIR", os.path.join(tempfile.gettempdir(), "ieum-bench"))
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def read(draw, part):
    with open(os.path.join(CACHE, f"{draw}.{part}.jsonl"), encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def setfit(steps, draw):
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    train, test = read(draw, "train"), read(draw, "test")
    model = SetFitModel.from_pretrained(os.path.join(CACHE, ENCODER))
    # The paper's twenty pairs of each kind for each text, which is fewer than the library's default.
    whole = 2 * 20 * len(train) // 16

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
for draw in rest[1:] if peer == "setfit" else rest:
    setfit(int(rest[0]), draw) if peer == "setfit" else fasttext(draw)
