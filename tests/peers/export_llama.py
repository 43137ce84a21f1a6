"""Exports a Llama to ONNX with fused attention, laid out as transformers.js expects, and to GGUF in
q8_0. Reads {folder, out}."""
import json
import shutil
import subprocess
import sys
from pathlib import Path

import gguf
import onnx
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file

request = json.load(sys.stdin)
folder, out = Path(request["folder"]), Path(request["out"])
config = json.loads((folder / "config.json").read_text())


def to_onnx():
    (out / "onnx").mkdir(parents=True, exist_ok=True)
    built = out / "built"
    builder = [sys.executable, "-m", "onnxruntime_genai.models.builder", "-e", "cpu", "-p", "fp32"]
    subprocess.run([*builder, "-i", folder, "-o", built, "-c", built / "cache", "--extra_options", "prune_lm_head=true"], check=True)
    model = onnx.load(built / "model.onnx")
    for each in model.graph.input:
        if each.name.startswith("past"):  # transformers.js takes a symbolic size to be 0.
            each.type.tensor_type.shape.dim[3].dim_value = config["hidden_size"] // config["num_attention_heads"]
    onnx.save(model, out / "onnx/model.onnx")
    shutil.rmtree(built)
    for suffix, kind in [("int8", QuantType.QInt8), ("uint8", QuantType.QUInt8)]:
        options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
        quantize_dynamic(out / "onnx/model.onnx", out / f"onnx/model_{suffix}.onnx", ["MatMul"], weight_type=kind, extra_options=options)
    for name in ["config.json", "tokenizer.json", "tokenizer_config.json"]:
        shutil.copy(folder / name, out)


def to_gguf():
    """Without its tokeniser, since llama-bench makes up its own tokens."""
    writer = gguf.GGUFWriter(out / "q8_0.gguf", "llama")
    heads, key_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(key_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        # It turns neighbouring elements together, where transformers turns a head's two halves.
        if count := {"q_proj": heads, "k_proj": key_heads}.get(name.split(".")[-2]):
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).transpose(1, 2).reshape(tensor.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(tensor.float().numpy(), kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()


to_onnx()
to_gguf()
print("{}")
