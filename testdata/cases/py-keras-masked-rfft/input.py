"""A small Conformer keyword spotter that reads raw audio.

The script measures loss and accuracy on synthetic clips, first
eagerly and then with the XLA-compiled function that is used for serving.
"""

import dataclasses
import math

import keras
import numpy as np
import tensorflow as tf
from keras import layers


@dataclasses.dataclass(frozen=True)
class Config:
    """Sizes of the front end and of the encoder."""

    sample_rate: int = 8000
    clip_samples: int = 544
    frame_length: int = 64
    frame_step: int = 32
    mel_bins: int = 12
    width: int = 16
    heads: int = 2
    blocks: int = 2
    kernel_size: int = 5
    keywords: tuple = ("yes", "no", "stop", "go", "_unknown_")
    dropout: float = 0.1
    label_smoothing: float = 0.05
    batch_size: int = 3
    seed: int = 17

    @property
    def fft_bins(self):
        return self.frame_length // 2 + 1


def pre_emphasis(audio, coefficient=0.97):
    """Boosts high frequencies with a first-order filter."""
    rest = audio[:, 1:] - coefficient * audio[:, :-1]
    return tf.concat([audio[:, :1], rest], axis=1)


def power_spectrum(frames):
    """Squared magnitude of the one-sided spectrum of each frame."""
    spectrum = tf.signal.rfft(frames)
    return tf.square(tf.math.real(spectrum)) + tf.square(tf.math.imag(spectrum))


def sinusoids(length, width):
    """The fixed position table of the original Transformer."""
    rates = np.exp(-math.log(10000.0) * np.arange(0, width, 2) / width)
    angles = np.arange(length)[:, None] * rates[None, :]
    return np.concatenate([np.sin(angles), np.cos(angles)], axis=1).astype("float32")


class NoiseEstimator(layers.Layer):
    """Averages the spectrum of the frames that are quieter than the batch's mean."""

    def __init__(self, margin=0.0, **kwargs):
        super().__init__(**kwargs)
        self.margin = margin

    def quiet_frames(self, frames):
        flat = tf.reshape(frames, [-1, frames.shape[-1]])
        energy = tf.math.log(tf.reduce_mean(tf.square(flat), axis=-1) + 1e-8)
        is_quiet = energy < tf.reduce_mean(energy) + self.margin
        return tf.boolean_mask(flat, is_quiet), is_quiet

    def call(self, frames, window):
        quiet, is_quiet = self.quiet_frames(frames)
        quiet = quiet - tf.reduce_mean(quiet, axis=-1, keepdims=True)
        total = tf.reduce_sum(power_spectrum(quiet * window), axis=0)
        count = tf.reduce_sum(tf.cast(is_quiet, tf.float32))
        return total / tf.maximum(count, 1.0)


class LogMelFrontEnd(layers.Layer):
    """Audio to normalised log-mel features, with spectral subtraction."""

    def __init__(self, config, **kwargs):
        super().__init__(**kwargs)
        self.config = config
        self.noise = NoiseEstimator(name="noise")
        self.window = tf.signal.hann_window(config.frame_length)
        self.mel = tf.signal.linear_to_mel_weight_matrix(
            num_mel_bins=config.mel_bins,
            num_spectrogram_bins=config.fft_bins,
            sample_rate=config.sample_rate,
            lower_edge_hertz=80.0,
            upper_edge_hertz=3800.0,
        )

    def build(self, input_shape):
        self.gain = self.add_weight(name="gain", shape=(self.config.mel_bins,), initializer="ones")

    def call(self, audio):
        frames = tf.signal.frame(pre_emphasis(audio), self.config.frame_length, self.config.frame_step)
        power = power_spectrum(frames * self.window)
        floor = self.noise(frames, self.window)
        clean = tf.maximum(power - floor, 0.05 * power)
        features = tf.math.log(tf.einsum("btf,fm->btm", clean, self.mel) + 1e-6)
        mean, variance = tf.nn.moments(features, axes=[1], keepdims=True)
        return (features - mean) * tf.math.rsqrt(variance + 1e-5) * self.gain


class ConvModule(layers.Layer):
    """Gated pointwise projection, then a depthwise convolution over time."""

    def __init__(self, config, **kwargs):
        super().__init__(**kwargs)
        self.norm = layers.LayerNormalization()
        self.expand = layers.Dense(2 * config.width)
        self.depthwise = layers.DepthwiseConv1D(config.kernel_size, padding="same")
        self.batch_norm = layers.BatchNormalization()
        self.project = layers.Dense(config.width)

    def call(self, x, training=False):
        value, gate = tf.split(self.expand(self.norm(x)), 2, axis=-1)
        x = self.depthwise(value * tf.sigmoid(gate))
        x = self.batch_norm(x, training=training)
        return self.project(tf.nn.silu(x))


def feed_forward(config):
    return keras.Sequential(
        [
            layers.LayerNormalization(),
            layers.Dense(2 * config.width, activation="swish"),
            layers.Dropout(config.dropout),
            layers.Dense(config.width),
        ]
    )


class ConformerBlock(layers.Layer):
    """Attention and convolution between two half-step feed-forward layers."""

    def __init__(self, config, **kwargs):
        super().__init__(**kwargs)
        self.first = feed_forward(config)
        self.attention_norm = layers.LayerNormalization()
        self.attention = layers.MultiHeadAttention(config.heads, config.width // config.heads)
        self.conv = ConvModule(config)
        self.second = feed_forward(config)

    def call(self, x, training=False):
        x += 0.5 * self.first(x, training=training)
        normed = self.attention_norm(x)
        x += self.attention(normed, normed, use_causal_mask=True)
        x += self.conv(x, training=training)
        return x + 0.5 * self.second(x, training=training)


class KeywordSpotter(keras.Model):
    """Front end, subsampling, encoder and attentive pooling."""

    def __init__(self, config):
        super().__init__(name="spotter")
        self.front_end = LogMelFrontEnd(config, name="front_end")
        self.subsample = layers.Conv1D(config.width, 3, strides=2, padding="same", activation="relu")
        self.blocks = [ConformerBlock(config, name=f"block_{i}") for i in range(config.blocks)]
        self.score = layers.Dense(1, activation="tanh")
        self.classifier = layers.Dense(len(config.keywords))

    def call(self, audio, training=False):
        x = self.subsample(self.front_end(audio))
        x = x + sinusoids(x.shape[1], x.shape[2])
        for block in self.blocks:
            x = block(x, training=training)
        weights = tf.nn.softmax(self.score(x), axis=1)
        return self.classifier(tf.reduce_sum(weights * x, axis=1))


def smoothed_cross_entropy(logits, labels, smoothing):
    classes = logits.shape[-1]
    targets = tf.one_hot(labels, classes) * (1.0 - smoothing) + smoothing / classes
    return -tf.reduce_mean(tf.reduce_sum(targets * tf.nn.log_softmax(logits), axis=-1))


def make_batch(config, rng):
    """A tone burst in noise for each clip; the pitch depends on the label."""
    labels = rng.integers(len(config.keywords), size=config.batch_size)
    time = np.arange(config.clip_samples) / config.sample_rate
    clips = []
    for label in labels:
        burst = np.sin(2 * np.pi * (400 + 350 * label) * time) * np.hanning(time.size) ** 4
        clips.append(burst + 0.02 * rng.normal(size=time.size))
    return tf.constant(np.stack(clips), tf.float32), tf.constant(labels, tf.int32)


def main():
    config = Config()
    keras.utils.set_random_seed(config.seed)
    rng = np.random.default_rng(config.seed)
    model = KeywordSpotter(config)

    def evaluate(audio, labels):
        logits = model(audio, training=False)
        hits = tf.equal(tf.argmax(logits, axis=-1, output_type=tf.int32), labels)
        return {
            "loss": smoothed_cross_entropy(logits, labels, config.label_smoothing),
            "accuracy": tf.reduce_mean(tf.cast(hits, tf.float32)),
        }

    serve = tf.function(evaluate, jit_compile=True)
    for step in range(2):
        audio, labels = make_batch(config, rng)
        expected = evaluate(audio, labels)
        actual = serve(audio, labels)
        for name, value in expected.items():
            print(f"step {step} {name}: eager {float(value):.4f}, compiled {float(actual[name]):.4f}")
    print("parameters:", model.count_params())


if __name__ == "__main__":
    main()
