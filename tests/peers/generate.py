"""Times greedy T5 in native runtimes. Reads {folder, onnx, texts, maxTokens, threads}."""
import json
import sys
import time
from pathlib import Path

import ctranslate2
import numpy as np
import onnxruntime
import torch
import transformers

request = json.load(sys.stdin)
folder, texts, max_tokens = request["folder"], request["texts"], request["maxTokens"]
threads = request["threads"]
torch.set_num_threads(threads)
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
END = tokenizer.eos_token_id


def pytorch():
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).eval()
    return lambda batch: model.generate(**tokenizer(batch, padding=True, return_tensors="pt"), max_new_tokens=max_tokens)[:, 1:].tolist()


def native_onnx():
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    encoder, decoder = (
        onnxruntime.InferenceSession(f"{request['onnx']}/onnx/{name}_int8.onnx", options)
        for name in ["encoder_model", "decoder_model_merged"]
    )
    pasts = [each.name for each in decoder.get_inputs() if each.name.startswith("past")]

    def generate(batch):
        source = tokenizer(batch, padding=True, return_tensors="np")
        mask = source["attention_mask"]
        states = encoder.run(None, {"input_ids": source["input_ids"], "attention_mask": mask})[0]
        feed = {name: np.zeros((len(batch), 8, 0, 64), np.float32) for name in pasts}
        feed.update(encoder_hidden_states=states, encoder_attention_mask=mask)
        ids = np.zeros((len(batch), 1), np.int64)
        while ids.shape[1] <= max_tokens and not (ids == END).any(1).all():
            cached = ids.shape[1] > 1
            logits, *presents = decoder.run(None, dict(feed, input_ids=ids[:, -1:], use_cache_branch=np.array([cached])))
            feed.update((name, value) for name, value in zip(pasts, presents) if not (cached and "encoder" in name))
            ids = np.concatenate([ids, logits.argmax(-1)], 1)
        return ids[:, 1:].tolist()

    return generate


def ctranslate():
    converted = Path(request["onnx"]).with_name("t5-small-ct2")
    if not converted.exists():
        ctranslate2.converters.TransformersConverter(folder).convert(str(converted), quantization="int8")
    translator = ctranslate2.Translator(str(converted), compute_type="int8", intra_threads=threads)

    def generate(batch):
        sources = [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(batch)["input_ids"]]
        results = translator.translate_batch(sources, beam_size=1, max_decoding_length=max_tokens, return_end_token=True)
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]

    return generate


def timed(generate, batch):
    start = time.perf_counter()
    tokens = sum(ids.index(END) + 1 if END in ids else len(ids) for ids in generate(batch))
    return 1000 * (time.perf_counter() - start), tokens


def ms_per_token(generate, batches):
    ms, tokens = zip(*(min(timed(generate, batch) for _ in range(2)) for batch in batches))
    return sum(ms) / sum(tokens)


timings = {}
for name, load in [("PyTorch, f32", pytorch), ("native onnxruntime, int8", native_onnx), ("CTranslate2, int8", ctranslate)]:
    generate = load()
    timings[name] = [ms_per_token(generate, batches) for batches in ([[text] for text in texts], [texts])]
print(json.dumps(timings))
