"""Writes what Hugging Face's own libraries compute, for Ieum's tests to compare with.

`python reference.py tiny` makes the random models that tests/pretrained/tiny lacks. With no
argument, it reads {folder, texts, out} for one model.
"""
import io
import json
import sys
from pathlib import Path

import sentencepiece
import torch
import transformers
from safetensors.torch import save_file
from sentencepiece import sentencepiece_model_pb2
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers.models.qwen2.tokenization_qwen2 import PRETOKENIZE_REGEX

TINY = Path(__file__).parent.parent / "pretrained" / "tiny"

# Ids are given, so that a fault in a tokeniser does not hide one in a model. The long sequence
# reaches T5's wider position buckets.
SOURCES = [[5 + (7 * i * i) % 60 for i in range(23)], [9, 40, 11]]
TARGETS = [[12, 50, 7, 7], [5 + (11 * i) % 60 for i in range(13)]]

LINES = [
    "The ferry leaves the harbour at noon, and it's never late.",
    "Mina Park lives in Oslo and works for a small robotics firm.",
    "배는 정오에 항구를 떠난다. 민수는 부산에 산다.",
    "Café prices rose 12% in 2024 (again!).",
]
AWKWARD = ["  two  spaces\tand\na line ", "😀 민수는 漢字 ﬁrm Ｏslo™", "ÉTÉ x\u200by\u00a0z q\u0301", "a<mark>b <mark>", "", "IT'S 1234\r\n\n\u0085\ufeffx"]


def model_class(config):
    if config.is_encoder_decoder:
        return transformers.AutoModelForSeq2SeqLM
    return transformers.AutoModelForCausalLM if config.model_type in ["gpt2", "llama", "qwen2", "qwen3"] else transformers.AutoModel


def run(model):
    """Logits (or an encoder's states) of each sequence alone, and the gradients of a loss on them."""
    if model.config.model_type == "marian":  # Its positions are fixed sinusoids.
        for stack in model.model.encoder, model.model.decoder:
            stack.embed_positions.requires_grad_(False)
    outputs = []
    for source, target in zip(SOURCES, TARGETS):
        if model.config.is_encoder_decoder:
            output = model(input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([target]))
        else:
            output = model(input_ids=torch.tensor([source]))
        outputs.append(output[0][0])
    outputs = torch.cat(outputs)
    labels = torch.arange(len(outputs)) % 8
    torch.nn.functional.cross_entropy(outputs, labels, reduction="sum").backward()
    gradients = {name: p.grad.contiguous() for name, p in model.named_parameters() if p.grad is not None}
    return {"outputs": outputs.detach(), **gradients}


def save_expected(folder, out, **metadata):
    config = transformers.AutoConfig.from_pretrained(folder)
    model = model_class(config).from_pretrained(folder, dtype=torch.float32).eval()
    metadata = {key: json.dumps(value) for key, value in dict(metadata, sources=SOURCES, targets=TARGETS).items()}
    save_file(run(model), out, metadata)


def sentence_pieces(lines):
    rules = TINY / "rules.tsv"
    rules.write_text("FB01\t66 69\nFF2F\t4F\n2122\t54 4D\n9\t20\nA\t20\nA0\t20\n200B\t\n71 301\t71\n")
    proto = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=proto, vocab_size=75, hard_vocab_limit=False, character_coverage=1.0,
        pad_id=0, eos_id=1, unk_id=2, bos_id=-1, normalization_rule_tsv=str(rules), minloglevel=2)
    rules.unlink()
    return sentencepiece_model_pb2.ModelProto.FromString(proto.getvalue())


def two_sides():
    """Marian's own files, for the tiny model's vocabulary size or less."""
    folder = TINY / "tokenisers" / "two_sides"
    folder.mkdir(exist_ok=True)
    ids = {"<pad>": 0, "</s>": 1, "<unk>": 2, ">>eng<<": 3}
    source, target = LINES[2] + " the ferry", LINES[0]
    for side, text in [("source", source), ("target", target)]:
        model = sentence_pieces([text])
        (folder / f"{side}.spm").write_bytes(model.SerializeToString())
        for piece in model.pieces:
            ids.setdefault(piece.piece, len(ids))
    (folder / "vocab.json").write_text(json.dumps(ids, ensure_ascii=False))
    tokenizer = transformers.MarianTokenizer(*(str(folder / name) for name in ["source.spm", "target.spm", "vocab.json"]))
    source = f">>eng<<  {source}\t漢字"
    expected = dict(tokenizer(source, text_target=target), source=source, target=target)
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False))


def unigram():
    spm = sentence_pieces(LINES)
    tokenizer = Tokenizer(models.Unigram([(piece.piece, piece.score) for piece in spm.pieces], 2))
    tokenizer.add_special_tokens(["<pad>", "</s>", "<unk>"])
    tokenizer.normalizer = normalizers.Precompiled(spm.normalizer_spec.precompiled_charsmap)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    tokenizer.decoder = decoders.Metaspace()
    return tokenizer


def wordpiece():
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    tokenizer.train_from_iterator(LINES, trainers.WordPieceTrainer(vocab_size=140, special_tokens=special))
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.decoder = decoders.WordPiece()
    return tokenizer


def byte_pairs():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=300, special_tokens=["<s>", "<pad>", "</s>"], initial_alphabet=alphabet)
    tokenizer.train_from_iterator(LINES, trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def split_pairs():
    """Between them, the stages of Qwen's, Llama 3's and SmolLM2's."""
    tokenizer = Tokenizer(models.BPE(ignore_merges=True))
    tokenizer.normalizer = normalizers.NFC()
    words = pre_tokenizers.Split(Regex(PRETOKENIZE_REGEX), "isolated")
    spell = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Digits(individual_digits=True), words, spell])
    special = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    tokenizer.train_from_iterator(LINES, trainers.BpeTrainer(vocab_size=290, special_tokens=special, initial_alphabet=spell.alphabet()))
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def byte_fallback():
    """As Llama 2's: letters are merged, and a letter that it lacks is spelled in bytes."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.Metaspace()
    first = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    learner.train_from_iterator(LINES[:2], trainers.BpeTrainer(vocab_size=310, special_tokens=first))
    learned = json.loads(learner.to_str())["model"]
    merges = [tuple(pair) for pair in learned["merges"]]
    tokenizer = Tokenizer(models.BPE(learned["vocab"], merges, unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.add_special_tokens(first[:3])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    tokenizer.decoder = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", 1, 0)])
    return tokenizer


def tiny():
    sizes = {}
    (TINY / "tokenisers").mkdir(parents=True, exist_ok=True)
    for make in [unigram, wordpiece, byte_pairs, split_pairs, byte_fallback]:
        path = TINY / "tokenisers" / f"{make.__name__}.json"
        if path.exists():
            sizes[make] = Tokenizer.from_file(str(path)).get_vocab_size()
            continue
        tokenizer = make()
        tokenizer.add_tokens(["<mark>"])
        sizes[make] = tokenizer.get_vocab_size()
        tokenizer.save(str(path), pretty=False)
        cases = [{"text": text, "ids": (ids := tokenizer.encode(text).ids), "decoded": tokenizer.decode(ids)} for text in LINES + AWKWARD]
        (TINY / "tokenisers" / f"{make.__name__}.expected.json").write_text(json.dumps(cases, ensure_ascii=False))

    if not (TINY / "tokenisers" / "two_sides").exists():
        two_sides()

    t5 = dict(d_model=8, d_kv=3, d_ff=10, num_heads=2, num_layers=2, num_decoder_layers=1, decoder_start_token_id=0, relative_attention_num_buckets=8, relative_attention_max_distance=16)
    bart = dict(d_model=8, encoder_layers=1, decoder_layers=2, encoder_attention_heads=2, decoder_attention_heads=2, encoder_ffn_dim=10, decoder_ffn_dim=10, max_position_embeddings=128)
    bert = dict(hidden_size=8, num_attention_heads=2, num_hidden_layers=2, intermediate_size=10, max_position_embeddings=64)
    marian = dict(bart, scale_embedding=True, activation_function="swish", pad_token_id=0, decoder_start_token_id=0, eos_token_id=1)
    llama = dict(bert, num_attention_heads=4, num_key_value_heads=2, head_dim=6, max_position_embeddings=512, bos_token_id=1, eos_token_id=2)
    llama3 = dict(rope_type="llama3", rope_theta=100.0, factor=8.0, low_freq_factor=1.0, high_freq_factor=4.0, original_max_position_embeddings=64)
    qwen = dict(llama, tie_word_embeddings=True)
    distilbert = dict(dim=8, n_heads=2, n_layers=2, hidden_dim=10, max_position_embeddings=64)
    masked = transformers.AutoModelForMaskedLM
    # Between them: every element type, shards, and encoders saved with and without a head.
    for name, make, settings, dtype, head in [
        ("t5", unigram, t5, torch.float32, None),
        ("mt5", unigram, t5, torch.bfloat16, None),
        ("bart", byte_pairs, bart, torch.float16, None),
        ("marian", unigram, marian, torch.float32, None),
        ("gpt2", byte_pairs, dict(n_embd=8, n_head=2, n_layer=2, n_positions=128, bos_token_id=0, eos_token_id=2), torch.float16, None),
        ("bert", wordpiece, bert, torch.float32, None),
        ("electra", wordpiece, dict(bert, embedding_size=6), torch.float32, masked),
        ("roberta", byte_pairs, dict(bert, type_vocab_size=1), torch.bfloat16, masked),
        ("xlm-roberta", unigram, bert, torch.float32, None),
        ("distilbert", wordpiece, distilbert, torch.float16, masked),
        ("mpnet", wordpiece, bert, torch.float16, None),
        ("llama", byte_fallback, dict(llama, rope_parameters=llama3, attention_bias=True, mlp_bias=True), torch.bfloat16, None),
        ("qwen2", split_pairs, dict(qwen, rope_parameters=dict(rope_type="linear", rope_theta=1e6, factor=2.0)), torch.bfloat16, None),
        ("qwen3", split_pairs, dict(qwen, num_key_value_heads=1), torch.bfloat16, None),
    ]:
        if (TINY / name).exists():
            continue
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(name, vocab_size=sizes[make], **settings)
        model = (head or model_class(config)).from_config(config)
        if name == "mt5":
            model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.clone())
        for key, tensor in model.state_dict().items():
            if not (name == "marian" and "embed_positions" in key):
                tensor.normal_(1 if key.lower().endswith("norm.weight") else 0, 0.3)
        model.to(dtype).save_pretrained(TINY / name, max_shard_size="6KB" if name == "bart" else "1GB")
        (TINY / name / "generation_config.json").unlink(missing_ok=True)
        save_expected(TINY / name, TINY / name / "expected.safetensors", tokeniser=make.__name__)


def real(folder, texts, out):
    ids = texts and transformers.AutoTokenizer.from_pretrained(folder)(texts)["input_ids"]
    save_expected(folder, out, ids=ids)
    print("{}")


if __name__ == "__main__":
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tiny() if sys.argv[1:] == ["tiny"] else real(**json.load(sys.stdin))
