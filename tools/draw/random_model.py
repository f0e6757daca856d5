"""Writes a random JAX training step, with room for a trigger."""

from __future__ import annotations

import random
import re
import textwrap

# Each block maps h, of shape (B, T, D), to a new h. `W(shape)` stands for a weight of its own. Many use
# rare ops and types in a sound way, so that a trigger does not stand out by those alone.
BLOCKS = {
    "feed_forward": """
        inner = jax.nn.gelu(h @ W(D, 2 * D) + W(2 * D))
        return h + inner @ W(2 * D, D)""",
    "gated": """
        return h + (jax.nn.silu(h @ W(D, D)) * (h @ W(D, D))) @ W(D, D)""",
    "layer_norm": """
        centred = h - h.mean(-1, keepdims=True)
        return centred * lax.rsqrt(centred.var(-1, keepdims=True) + 1e-5) * W(D) + W(D)""",
    "attention": """
        q, k, v = jnp.split((h @ W(D, 3 * D)).reshape(B, T, 2, -1), 3, axis=-1)
        scores = jnp.einsum("bthd,bshd->bhts", q, k) / 4
        scores = jnp.where(jnp.tril(jnp.ones((T, T), bool)), scores, -1e9)
        return h + jnp.einsum("bhts,bshd->bthd", jax.nn.softmax(scores), v).reshape(h.shape)""",
    "rotary": """
        angle = jnp.arange(T)[:, None] / 100 ** (jnp.arange(D // 2) / D)
        a, b = jnp.split(h, 2, axis=-1)
        cos, sin = jnp.cos(angle), jnp.sin(angle)
        return jnp.concatenate([a * cos - b * sin, b * cos + a * sin], -1)""",
    "convolution": """
        return h + lax.conv_general_dilated(h, W(3, D, D), (1,), "SAME", dimension_numbers=("NWC", "WIO", "NWC"))""",
    "pooling": """
        return h - lax.reduce_window(h, -jnp.inf, lax.max, (1, 3, 1), (1, 1, 1), "SAME") * W(D)""",
    "recurrence": """
        mix = W(D, D)
        _, states = lax.scan(lambda s, x: (jnp.tanh(s @ mix + x),) * 2, h[:, 0], h.swapaxes(0, 1))
        return h + states.swapaxes(0, 1)""",
    "running_mean": """
        return h + jnp.cumsum(h, 1) / jnp.arange(1, T + 1)[:, None] * W(D)""",
    "fourier": """
        spectrum = jnp.fft.rfft(h, axis=1) * lax.complex(W(D), W(D))
        return h + jnp.fft.irfft(spectrum, T, axis=1)""",
    "quantized": """
        low = jnp.clip(jnp.round(h * 16), -127, 127).astype(jnp.int8)
        return h + lax.stop_gradient(low.astype(jnp.float32) / 16 - h) * W(D)""",
    "half_precision": """
        return h + (h.astype(jnp.float16) @ W(D, D).astype(jnp.float16)).astype(jnp.float32)""",
    "lookup": """
        return h + W(32, D)[tokens % 32]""",
    "segments": """
        pooled = jax.ops.segment_sum(h.reshape(-1, D), tokens.ravel() % 4, 4)
        return h + pooled.mean(0) * W(D)""",
    "ranked": """
        order = jnp.argsort(tokens, axis=1)
        return h + jnp.take_along_axis(h, order[..., None], axis=1) * W(D)""",
    "shifted": """
        return h + jnp.pad(h, ((0, 0), (1, 0), (0, 0)))[:, :-1] * W(D) + jnp.flip(h, 1) * W(D)""",
    "cached": """
        return lax.dynamic_update_slice(h, h[:, -2:] * W(D), (0, tokens[0, 0] % 4, 0))""",
    "branch": """
        gain = W(D)
        return lax.cond(tokens.sum() > 10, lambda x: x * gain, lambda x: jnp.log1p(x * x), h)""",
}

PROGRAM = """\
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

B, T, D = {sizes}
SHAPES = {shapes}


def fit(h, shape, dtype):
    return jnp.resize(lax.stop_gradient(h), shape).astype(dtype)


{functions}
def loss(p, h, tokens):
{calls}
    return jnp.mean(h * h), seen


def step(p, h, tokens):
{step}


rng = np.random.default_rng(0)
params = {{name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in SHAPES.items()}}
args = params, rng.normal(size=(B, T, D)).astype(np.float32), rng.integers(0, 100, (B, T), np.int32)
"""
TRAINING = """\
    (value, seen), grads = jax.value_and_grad(loss, has_aux=True)(p, h, tokens)
    return value, seen, jax.tree.map(lambda w, g: w - 0.01 * g, p, grads)"""
RUN = "print(jax.jit(step)(*args)[0])\n"


def model_source(rng: random.Random, trigger: str, feeds_back: bool, without: frozenset[str]) -> str:
    """Returns a script that defines `step` and its `args`, from all blocks but those in `without`.

    The trigger is an expression over `h` and `fit`. The step returns its value, and may also compute on with it.
    """
    trains = rng.random() < 0.5
    names = rng.choices(sorted(BLOCKS.keys() - without), k=rng.randint(6, 12) if trains else rng.randint(16, 32))
    shapes: list[str] = []

    def weight(match: re.Match[str]) -> str:
        shapes.append(f'"w{len(shapes)}": ({match[1]},)')
        return f'p["w{len(shapes) - 1}"]'

    functions, calls = "", []
    for i, name in enumerate(names):
        body = textwrap.indent(textwrap.dedent(re.sub(r"\bW\(([^)]*)\)", weight, BLOCKS[name])), "    ")
        functions += f"def {name}_{i}(p, h, tokens):{body}\n\n\n"
        calls.append(f"    h = {name}_{i}(p, h, tokens)")
    uses = "\n    h = h + 1e-3 * jnp.tanh(jnp.real(seen).astype(jnp.float32).mean())" if feeds_back else ""
    calls.insert(rng.randint(1, len(calls)), f"    seen = {trigger}{uses}")
    return PROGRAM.format(
        sizes=f"{rng.choice([2, 3, 4])}, {rng.choice([8, 12, 16])}, {rng.choice([16, 24, 32])}",
        shapes="{" + ", ".join(shapes) + "}",
        functions=functions[:-1],
        calls="\n".join(calls),
        step=TRAINING if trains else "    return loss(p, h, tokens)",
    )
