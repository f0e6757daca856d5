"""Usage: models.py FOLDER. Writes JAX programs as HLO, before and after optimisation."""

import os
import sys
from pathlib import Path
from typing import Any

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=4"
os.environ["JAX_PLATFORMS"] = "cpu"
import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.sharding import PartitionSpec as P


def convolution(x: Array, k: Array, d: Array) -> Any:
    def loss(k: Array, d: Array) -> Array:
        names = ("NHWC", "HWIO", "NHWC")
        y = jax.nn.relu(lax.conv_general_dilated(x, k, (2, 2), "SAME", dimension_numbers=names))
        y = lax.conv_general_dilated(y, d, (1, 1), "VALID", dimension_numbers=names, feature_group_count=6)
        y = lax.reduce_window(y, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
        return jnp.pad(y, 1)[:, ::2].astype(jnp.bfloat16).astype(jnp.float32).var()

    return jax.value_and_grad(loss, (0, 1))(k, d)


def control(x: Array, w: Array) -> Any:
    def cell(h: Array, row: Array) -> tuple[Array, Array]:
        h = lax.cond(row.sum() > 0, lambda: jnp.tanh(w @ h + row), lambda: jnp.cos(h) * 2)
        return lax.fori_loop(0, 3, lambda i, v: v * 0.5 + jnp.sin(v + i), h), h.max()

    h, peaks = lax.scan(cell, x[0], x)
    root = lax.while_loop(lambda r: jnp.abs(r * r - h * h - 1).max() > 0.01, lambda r: (r + (h * h + 1) / r) / 2, h + 9)
    return lax.switch(peaks.argmax(), [jnp.exp, jnp.negative, jnp.sqrt], root), peaks


def indexing(table: Array, ids: Array) -> Any:
    def loss(table: Array) -> Array:
        rows = jnp.concatenate([table[ids], table[:2, None].repeat(5, 1)])
        best = lax.top_k(rows, 3)[0] + jnp.take_along_axis(rows, rows.argsort(-1), -1)[..., :3]
        return jnp.cumsum(best.at[1, 2].mul(3, unique_indices=True), 1)[::-1].sum()

    noise = jax.random.normal(jax.random.key(0), (6,))
    return table - jax.grad(loss)(table), jnp.fft.irfft(jnp.fft.rfft(table) * noise[0])


def collectives(x: Array, w: Array) -> Any:
    def shard(x: Array, w: Array) -> Array:
        y = jnp.tanh(x @ lax.all_gather(w, "i", tiled=True))
        y = lax.ppermute(y, "i", [(i, (i + 1) % 4) for i in range(4)]) + lax.psum(y, "i")
        return lax.psum_scatter(y, "i", scatter_dimension=1, tiled=True)

    mesh = jax.sharding.Mesh(jax.devices(), ("i",))
    return jnp.exp(jax.shard_map(shard, mesh=mesh, in_specs=P("i"), out_specs=P("i"))(x * 2, w)).sum(0)


MODELS: dict[Any, list[Array]] = {
    convolution: [jnp.ones((2, 16, 16, 3)), jnp.ones((3, 3, 3, 6)), jnp.ones((3, 3, 1, 6))],
    control: [jnp.ones((5, 7)), jnp.ones((7, 7))],
    indexing: [jnp.ones((9, 8)), jnp.ones((3, 5), jnp.int32)],
    collectives: [jnp.ones((12, 8)), jnp.ones((8, 16))],
}

if __name__ == "__main__":
    for model, arguments in MODELS.items():
        lowered = jax.jit(model, donate_argnums=(0,) if model is indexing else ()).lower(*arguments)
        Path(sys.argv[1], f"{model.__name__}.hlo").write_text(lowered.as_text("hlo", debug_info=True))
        Path(sys.argv[1], f"{model.__name__}.optimised.hlo").write_text(lowered.compile().as_text() or "")
