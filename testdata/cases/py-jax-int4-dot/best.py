import jax
import jax.numpy as jnp


def model(x):
    return jax.lax.dot(x, x, preferred_element_type=jnp.int32)


jax.jit(model)(jnp.ones((2, 2), jnp.int4))
