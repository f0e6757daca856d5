import tensorflow as tf


def model(x, keep):
    return tf.signal.rfft(tf.boolean_mask(x, keep))


tf.function(model, jit_compile=True)(tf.ones([2, 2]), tf.ones([2], tf.bool))
