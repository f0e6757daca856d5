"""Post-training quantisation of a small decoder-only language model.

Layers follow the init/apply convention: a layer holds only its settings, and
its parameters live in a pytree that is passed to every call.
"""

import dataclasses
import functools
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


@dataclasses.dataclass(frozen=True)
class Config:
    """Model sizes, and the number of bits (weights, activations) for each projection."""

    vocab: int = 48
    width: int = 16
    hidden: int = 32
    heads: int = 4
    kv_heads: int = 2
    depth: int = 3
    window: int = 6
    rope_base: float = 10000.0
    logit_cap: float = 30.0
    attention_bits: tuple = (8, 8)
    up_bits: tuple = (4, 8)
    down_bits: tuple = (4, 4)
    seed: int = 3

    @property
    def head_dim(self):
        return self.width // self.heads


class Quantized(NamedTuple):
    """Integers and the scale that turns them back into real numbers."""

    values: jax.Array
    scale: jax.Array


INTEGER_TYPES = {4: jnp.int4, 8: jnp.int8}


def quantize(x, bits, axis):
    """Symmetric quantisation with one scale for each slice along `axis`."""
    limit = 2 ** (bits - 1) - 1
    scale = jnp.maximum(jnp.max(jnp.abs(x), axis=axis, keepdims=True), 1e-6) / limit
    rounded = jnp.clip(jnp.round(x / scale), -limit, limit)
    return Quantized(rounded.astype(INTEGER_TYPES[bits]), scale)


def integer_matmul(lhs, rhs):
    """Multiplies in the wider of the two types and accumulates in 32 bits."""
    wide = max(lhs.values.dtype, rhs.values.dtype, key=lambda dtype: jnp.iinfo(dtype).bits)
    total = lax.dot_general(
        lhs.values.astype(wide),
        rhs.values.astype(wide),
        dimension_numbers=(((1,), (0,)), ((), ())),
        preferred_element_type=jnp.int32,
    )
    return total.astype(jnp.float32) * lhs.scale * rhs.scale


def rotate(x, base):
    """Rotary position embedding for [batch, time, heads, head_dim]."""
    half = x.shape[-1] // 2
    rates = base ** (-jnp.arange(half) / half)
    angles = jnp.arange(x.shape[1])[:, None, None] * rates
    sin, cos = jnp.sin(angles), jnp.cos(angles)
    first, second = jnp.split(x, 2, axis=-1)
    return jnp.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)


class Module:
    """A layer whose parameters are those of the layers among its attributes."""

    def init(self, rng):
        return {name: child.init(rng) for name, child in vars(self).items() if isinstance(child, Module)}


class RMSNorm(Module):
    def __init__(self, width, epsilon=1e-6):
        self.width = width
        self.epsilon = epsilon

    def init(self, rng):
        return {"scale": np.zeros(self.width, np.float32)}

    def __call__(self, params, x):
        variance = jnp.mean(jnp.square(x), axis=-1, keepdims=True)
        return x * lax.rsqrt(variance + self.epsilon) * (1.0 + params["scale"])


class Dense(Module):
    """A projection that can run in floating point or in integers."""

    def __init__(self, inputs, outputs, bits):
        self.shape = (inputs, outputs)
        self.weight_bits, self.activation_bits = bits

    def init(self, rng):
        kernel = rng.normal(size=self.shape) / np.sqrt(self.shape[0])
        return {"kernel": kernel.astype(np.float32), "bias": np.zeros(self.shape[1], np.float32)}

    def __call__(self, params, x, quantized):
        if quantized:
            kernel = quantize(params["kernel"], self.weight_bits, axis=0)
            rows = quantize(x.reshape(-1, x.shape[-1]), self.activation_bits, axis=1)
            y = integer_matmul(rows, kernel).reshape(*x.shape[:-1], -1)
        else:
            y = x @ params["kernel"]
        return y + params["bias"]


class Attention(Module):
    """Grouped-query attention over a causal, optionally sliding, window."""

    def __init__(self, config, local):
        self.config = config
        self.local = local
        self.query = Dense(config.width, config.width, config.attention_bits)
        self.key_value = Dense(config.width, 2 * config.kv_heads * config.head_dim, config.attention_bits)
        self.output = Dense(config.width, config.width, config.attention_bits)

    def mask(self, length):
        distance = jnp.arange(length)[:, None] - jnp.arange(length)[None, :]
        visible = distance >= 0
        if self.local:
            visible &= distance < self.config.window
        return visible

    def __call__(self, params, x, quantized):
        config = self.config
        batch, length, _ = x.shape
        q = self.query(params["query"], x, quantized).reshape(batch, length, config.heads, -1)
        kv = self.key_value(params["key_value"], x, quantized).reshape(batch, length, config.kv_heads, -1)
        k, v = jnp.split(jnp.repeat(kv, config.heads // config.kv_heads, axis=2), 2, axis=-1)
        scores = jnp.einsum("bqhd,bkhd->bhqk", rotate(q, config.rope_base), rotate(k, config.rope_base))
        scores = jnp.where(self.mask(length), scores * config.head_dim**-0.5, -1e9)
        mixed = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores, axis=-1), v)
        return self.output(params["output"], mixed.reshape(x.shape), quantized)


class GatedMLP(Module):
    def __init__(self, config, down_bits):
        self.up = Dense(config.width, 2 * config.hidden, config.up_bits)
        self.down = Dense(config.hidden, config.width, down_bits)

    def __call__(self, params, x, quantized):
        gate, value = jnp.split(self.up(params["up"], x, quantized), 2, axis=-1)
        return self.down(params["down"], jax.nn.silu(gate) * value, quantized)


class Block(Module):
    def __init__(self, config, index):
        # The outermost blocks are the most sensitive to rounding, so they keep 8 bits.
        outer = index in (0, config.depth - 1)
        self.attention_norm = RMSNorm(config.width)
        self.attention = Attention(config, local=index % 2 == 0)
        self.mlp_norm = RMSNorm(config.width)
        self.mlp = GatedMLP(config, (8, 8) if outer else config.down_bits)

    def __call__(self, params, x, quantized):
        x = x + self.attention(params["attention"], self.attention_norm(params["attention_norm"], x), quantized)
        return x + self.mlp(params["mlp"], self.mlp_norm(params["mlp_norm"], x), quantized)


class Decoder(Module):
    """Embedding, a stack of blocks, and an output head tied to the embedding."""

    def __init__(self, config):
        self.config = config
        self.blocks = [Block(config, index) for index in range(config.depth)]
        self.norm = RMSNorm(config.width)

    def init(self, rng):
        params = super().init(rng)
        params["blocks"] = [block.init(rng) for block in self.blocks]
        params["embedding"] = 0.3 * rng.normal(size=(self.config.vocab, self.config.width)).astype(np.float32)
        return params

    def __call__(self, params, tokens, quantized=False):
        x = jnp.take(params["embedding"], tokens, axis=0) * self.config.width**0.5
        for block, block_params in zip(self.blocks, params["blocks"]):
            x = block(block_params, x, quantized)
        logits = self.norm(params["norm"], x) @ params["embedding"].T
        return self.config.logit_cap * jnp.tanh(logits / self.config.logit_cap)


@functools.partial(jax.jit, static_argnums=0)
def compare(model, params, tokens):
    """How far the quantised model's predictions are from the original's."""
    inputs, targets = tokens[:, :-1], tokens[:, 1:]
    exact = jax.nn.log_softmax(model(params, inputs))
    rough = jax.nn.log_softmax(model(params, inputs, quantized=True))
    likelihood = jnp.take_along_axis(rough, targets[..., None], axis=-1)
    return {
        "perplexity": jnp.exp(-likelihood.mean()),
        "divergence": jnp.sum(jnp.exp(exact) * (exact - rough), axis=-1).mean(),
        "agreement": jnp.mean(exact.argmax(-1) == rough.argmax(-1)),
    }


def main():
    config = Config()
    rng = np.random.default_rng(config.seed)
    model = Decoder(config)
    params = jax.tree.map(jnp.asarray, model.init(rng))
    print("parameters:", sum(leaf.size for leaf in jax.tree.leaves(params)))

    history = []
    for _ in range(3):
        tokens = jnp.asarray(rng.integers(config.vocab, size=(2, 9)), jnp.int32)
        history.append(compare(model, params, tokens))
    summary = jax.tree.map(lambda *values: np.mean(values), *history)
    for name, value in summary.items():
        print(f"{name}: {value:.4f}")


if __name__ == "__main__":
    main()
