"""Exports T5 to ONNX in f32 and int8, laid out as transformers.js expects. Reads {folder, out}."""
import json
import sys
from pathlib import Path

from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export

request = json.load(sys.stdin)
out = Path(request["out"])
main_export(request["folder"], out, task="text2text-generation-with-past", do_validation=False)
(out / "onnx").mkdir(exist_ok=True)
for name in ["encoder_model", "decoder_model_merged"]:
    model = (out / f"{name}.onnx").rename(out / "onnx" / f"{name}.onnx")
    for suffix, kind in [("int8", QuantType.QInt8), ("uint8", QuantType.QUInt8)]:
        quantised = model.with_name(f"{name}_{suffix}.onnx")
        quantize_dynamic(model, quantised, weight_type=kind, extra_options={"EnableSubgraph": True})
print("{}")
