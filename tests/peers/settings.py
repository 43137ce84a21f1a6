"""Writes tests/pretrained/tiny/settings.json: what transformers and sentence-transformers give for
the tiny models under the settings that a model's own files can hold."""
import json
import shutil
import tempfile
from pathlib import Path

import torch
import transformers
from safetensors import safe_open
from sentence_transformers import SentenceTransformer

from reference import TINY

TEXTS = ["The ferry leaves the harbour", "Mina lives in Oslo, in Oslo, in"]
TEMPLATE = (
    "{% if messages[0].role != 'system' %}<|im_start|>system\nBe brief.{{ eos_token }}\n{% endif %}"
    "{% for message in messages %}\n"
    "  {% if message.content == 'refuse' %}{{ raise_exception('It will not.') }}{% endif %}\n"
    "<|im_start|>{{ message.role }}\n{{ message.content | trim }}{{ eos_token }}\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% if enable_thinking is false %}<mark>{% endif %}{% endif %}"
)


def folder_of(family, files):
    """As `tinyFolder` in tests/pretrained/tiny.ts."""
    folder = Path(shutil.copytree(TINY / family, tempfile.mkdtemp(), dirs_exist_ok=True))
    tokeniser = json.loads(safe_open(folder / "expected.safetensors", "pt").metadata()["tokeniser"])
    shutil.copy(TINY / "tokenisers" / f"{tokeniser}.json", folder / "tokenizer.json")
    for name, changes in files.items():
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(json.loads(path.read_text()) | changes if path.exists() else changes))
    return folder


def generate(folder, ids, **options):
    config = transformers.AutoConfig.from_pretrained(folder)
    kind = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    output = kind.from_pretrained(folder, dtype=torch.float32).generate(torch.tensor([ids]), **options)[0].tolist()
    return output[1 if config.is_encoder_decoder else len(ids):]


def generations():
    bart = dict(decoder_start_token_id=2, eos_token_id=2, forced_bos_token_id=0, forced_eos_token_id=2)
    marian = dict(decoder_start_token_id=0, eos_token_id=1)

    def case(family, settings, file="generation_config.json"):
        folder = folder_of(family, {file: settings})
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
        # GPT-2 shares its tiny tokeniser with BART, but reads no closing token.
        inputs = [tokenizer.encode(text)[:-1 if family == "gpt2" else None] for text in TEXTS]
        return dict(family=family, files={file: settings}, outputs=[generate(folder, ids) for ids in inputs])

    usual = case("marian", dict(marian, max_length=9))["outputs"][0]
    varied = dict(eos_token_id=2, repetition_penalty=1.7, max_new_tokens=12)
    said = case("qwen2", varied)["outputs"][0]
    yield case("bart", dict(bart, num_beams=4, no_repeat_ngram_size=2, length_penalty=2.0, early_stopping=True, min_length=6, max_length=14))
    yield case("bart", dict(bart, no_repeat_ngram_size=1, max_length=8), "config.json")
    yield case("marian", dict(marian, num_beams=3, max_length=9, bad_words_ids=[[usual[0]], [1]], renormalize_logits=True))
    yield case("marian", dict(marian, max_length=9, bad_words_ids=[usual[1:3]], begin_suppress_tokens=[usual[0]]))
    yield case("t5", dict(marian, num_beams=2, repetition_penalty=2.5, max_new_tokens=10))
    yield case("gpt2", dict(eos_token_id=2, no_repeat_ngram_size=2, max_length=40))
    yield case("llama", dict(varied, num_beams=2))
    yield case("qwen2", varied)
    yield case("qwen2", dict(varied, suppress_tokens=said[:2]))
    yield case("qwen2", dict(varied, eos_token_id=[2, said[1], said[6]], min_new_tokens=3))
    for early in [False, True]:
        yield case("qwen2", dict(varied, eos_token_id=said[:5], num_beams=3, length_penalty=2.0, early_stopping=early))


def chats():
    files = {"tokenizer_config.json": dict(chat_template=TEMPLATE, eos_token="<|im_end|>")}
    folder = folder_of("qwen3", files)
    tokenizer = transformers.PreTrainedTokenizerFast.from_pretrained(folder)
    history = [dict(role="user", content="민수는 <b>"), dict(role="assistant", content=" Noon. ")]
    cases = []
    for request in [dict(text=TEXTS[0]), dict(text=TEXTS[1], system="Rhyme.", history=history)]:
        system = [dict(role="system", content=request["system"])] if "system" in request else []
        messages = [*system, *request.get("history", []), dict(role="user", content=request["text"])]
        ids = tokenizer.apply_chat_template(messages, add_generation_prompt=True, enable_thinking=False, return_dict=False)
        cases.append(dict(request=request, messages=messages, ids=ids, output=generate(folder, ids, max_new_tokens=8)))
    return dict(files=files, cases=cases)


def embeddings():
    kinds = [("", "Transformer"), ("1_Pooling", "Pooling"), ("2_Normalize", "Normalize")]
    sentence = {
        "modules.json": [dict(idx=i, name=str(i), path=path, type=f"sentence_transformers.models.{kind}") for i, (path, kind) in enumerate(kinds)],
        "1_Pooling/config.json": dict(word_embedding_dimension=8, pooling_mode_mean_tokens=True),
    }
    for files in [
        {"config_sentence_transformers.json": dict(prompts=dict(query="Noon: ", other="x"), default_prompt_name="query")},
        {"config_sentence_transformers.json": dict(truncate_dim=5)},
        {"tokenizer_config.json": dict(do_lower_case=False)},
        {"tokenizer_config.json": dict(model_max_length=8)},
    ]:
        model = SentenceTransformer(str(folder_of("bert", sentence | files)))
        # The reference cuts a long text off, and Ieum averages windows: here, two that are alike.
        text = "a b c d e f " * 2 if model.max_seq_length == 8 else TEXTS[1]
        yield dict(files=sentence | files, text=text, embedding=model.encode(text).tolist())


def classifiers():
    """Each tiny encoder under a random head, which is small enough to be written out."""
    for family in ["bert", "roberta", "electra", "distilbert", "mpnet"]:
        config = dict(id2label=dict(enumerate(["low", "mid", "high"])), problem_type="multi_label_classification" if family == "electra" else None)
        folder = folder_of(family, {"config.json": config})
        model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        torch.manual_seed(0)
        head = {name: each for name, each in model.state_dict().items() if "classifier" in name or "pooler" in name}
        for tensor in head.values():
            tensor.copy_(torch.randint(-8, 9, tensor.shape) / 8)
        tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), model_input_names=["input_ids"])
        labels = transformers.pipeline("text-classification", model, tokenizer=tokenizer, top_k=None)(TEXTS)
        weights = {name: [list(each.shape), " ".join(f"{x:g}" for x in each.flatten())] for name, each in head.items()}
        yield dict(family=family, config=dict(config, architectures=[type(model).__name__]), weights=weights, labels=labels)


transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
expected = dict(texts=TEXTS, generations=list(generations()), chats=chats(), embeddings=list(embeddings()), classifiers=list(classifiers()))
(TINY / "settings.json").write_text(json.dumps(expected, ensure_ascii=False))
