# /// script
# dependencies = ["gguf", "huggingface_hub", "numpy", "safetensors"]
# ///
"""Downloads a SmolLM2 model and converts it for llama.cpp, without torch.

uv run tests/support/small_model_to_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct small.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import deserialize


def write_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def write_vocabulary(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def write_weights(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in deserialize((folder / "model.safetensors").read_bytes()):
        # A bfloat16 is the upper half of a float32.
        halves = np.frombuffer(tensor["data"], np.uint16).reshape(tensor["shape"])
        weights = (halves.astype(np.uint32) << 16).view(np.float32)
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the original rotates two halves.
            paired = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2)
            weights = paired.reshape(weights.shape)
        stored = weights.astype(np.float16) if weights.ndim == 2 else weights
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored)


def convert(model, target):
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.txt", "*.safetensors"]))
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    write_shape(writer, config)
    write_vocabulary(writer, folder)
    write_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
