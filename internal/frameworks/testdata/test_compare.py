"""Checks frameworks.compare, whose text the Go test puts in front of this file's, as a replay script does."""

# ruff: noqa: F821
import unittest

import numpy as np


def rounded(x):
    return ((x.view(np.uint32) + np.uint32(0x1000)) & np.uint32(0xFFFFE000)).view(np.float32)


def truncated(x):
    return (x.view(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32)


def in_tf32(cut):
    return lambda a, b: cut(np.ascontiguousarray(a)) @ cut(np.ascontiguousarray(b))


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def layers(dot, x, *weights):
    for w in weights:
        x = np.maximum(dot(x, w), 0)
    return x


def distances(dot, x):
    return (x * x).sum(1) + (x * x).sum(1, keepdims=True) - 2 * dot(x, x.T)


MATMUL = [(64, 256), (256, 64)]
WEIGHTS = np.random.default_rng(99).uniform(-1, 1, (4, 64, 64)).astype("f")
# Each program has the shapes of its arguments, and a function of a matmul and those arguments.
PROGRAMS = {
    "matmul": (MATMUL, lambda dot, a, b: dot(a, b)),
    "long contraction": ([(8, 4096), (4096, 8)], lambda dot, a, b: dot(a, b)),
    "positive terms": (MATMUL, lambda dot, a, b: dot(abs(a), abs(b)) - 64),
    "cancellation": (MATMUL + MATMUL[1:], lambda dot, a, b, c: dot(a, 99 * b + c) - dot(a, 99 * b)),
    "centred": (MATMUL, lambda dot, a, b: dot(a + 50, b - b.mean(0))),
    "distances": (MATMUL[:1], distances),
    "softmax": (MATMUL, lambda dot, a, b: softmax(4 * dot(a, b))),
    "tanh": (MATMUL, lambda dot, a, b: np.tanh(10 * dot(a, b))),
    "argmax": ([(2048, 64), (64, 64)], lambda dot, a, b: dot(a, b).argmax(1)),
    "compare": ([(128, 64), (64, 128)], lambda dot, a, b: dot(a, b) > 0),
    "select": (MATMUL, lambda dot, a, b: np.where(dot(a, b) > 3, dot(a, b), -7)),
    "cast to int32": (MATMUL, lambda dot, a, b: (100 * dot(a, b)).astype("int32")),
    "cast to float16": (MATMUL, lambda dot, a, b: dot(a, b).astype("float16")),
    "cast to float64": (MATMUL, lambda dot, a, b: dot(a, b).astype("float64")),
    "layers": ([(64, 64)] * 9, layers),
    "constant weights": ([(64, 64)], lambda dot, x: layers(dot, x, *WEIGHTS)),
    "attention": ([(64, 64)] * 3, lambda dot, q, k, v: dot(softmax(dot(q, k.T)), v)),
}


def wrong_element(a, b):
    product = a @ b
    product[1, 2] = 2 * abs(product).max()
    return product


MISCOMPILES = {
    "dropped term": lambda a, b: a[:, :-1] @ b[:-1],
    "transposed operand": lambda a, b: a @ b.T.reshape(b.shape),
    "wrong element": wrong_element,
}


def judge(name, dot, seed, **options):
    shapes, program = PROGRAMS[name]
    generator = np.random.default_rng(seed)
    arguments = [generator.uniform(-1, 1, shape).astype("f") for shape in shapes]

    def reference(data):
        return [program(np.matmul, *data)]

    return first_mismatch([program(dot, *arguments)], reference(arguments), reference, arguments, **options)


class TF32Test(unittest.TestCase):
    def test_sound_programs_pass(self):
        for name in PROGRAMS:
            for seed in range(SEEDS):
                for cut in (rounded, truncated):
                    with self.subTest(name, seed=seed, cut=cut.__name__):
                        self.assertIsNone(judge(name, in_tf32(cut), seed, tf32=True))

    def test_miscompiles_are_caught(self):
        for name in PROGRAMS:
            for bug, dot in MISCOMPILES.items():
                # One wrong sum can keep its sign, or be cancelled by the same error in another matmul.
                if bug == "wrong element" and name in ("compare", "tanh", "cancellation"):
                    continue
                if (name, bug) == ("cancellation", "dropped term"):  # this is smaller than TF32's own error
                    continue
                with self.subTest(name, bug=bug):
                    self.assertIsNotNone(judge(name, lambda a, b, dot=dot: dot(rounded(a), rounded(b)), 0, tf32=True))

    def test_tf32_is_a_mismatch_where_it_is_not_expected(self):
        self.assertIsNotNone(judge("tanh", in_tf32(rounded), 0))

    def test_given_tolerances_decide(self):
        self.assertIsNotNone(judge("matmul", in_tf32(rounded), 0, tf32=True, rtol=1e-4, atol=1e-4))
        self.assertIsNone(judge("matmul", MISCOMPILES["dropped term"], 0, tf32=True, atol=2))


class MismatchTest(unittest.TestCase):
    def judge(self, got, want):
        return first_mismatch([None, got], [None, want], lambda _: [None, want], [None])

    def test_description_and_excess(self):
        found = self.judge(np.float32([[1, 1.5]]), np.float32([[1, 1]]))
        self.assertEqual(found.description, "output 1: 1 of 2 elements differ; at [0, 1], 1.5 should be 1.0")
        self.assertAlmostEqual(found.excess, 250)

    def test_special_values(self):
        special = np.float32([np.nan, np.inf, -np.inf])
        self.assertIsNone(self.judge(special, special.copy()))
        self.assertIn("3 of 3", self.judge(special, np.roll(special, 1)).description)
        self.assertIsNotNone(self.judge(np.int64([2**62]), np.int64([2**62 + 1])))

    def test_a_mismatch_gives_plain_tolerances(self):
        def tolerances(got, want, *given):
            found = first_mismatch([got], [want], lambda _: [want], [], *given, op_by_op=True)
            return found.rtol, round(found.atol, 9)

        self.assertEqual(tolerances(np.float32([10, 31]), np.float32([10, 30])), (1e-3, 0.02))
        self.assertEqual(tolerances(np.float16(np.nan), np.float16(0.5)), (1e-2, 1e-2))
        self.assertEqual(tolerances(np.float32([1, 3]), np.float32([1, 2]), 0.25, 0.125), (0.25, 0.125))
        self.assertEqual(tolerances(np.int8([1]), np.int8([2])), (0, 0))

    def test_an_ill_conditioned_element_does_not_count(self):
        def reference(data):
            return [np.sin(data[0])]

        arguments = [np.float32([1234567.5, 0.5])]
        want = reference(arguments)
        self.assertIsNone(first_mismatch([want[0] + np.float32([1, 0])], want, reference, arguments))
        self.assertIsNotNone(first_mismatch([want[0] + np.float32([0, 1])], want, reference, arguments))


unittest.main()
