"""Compares a script's compiled calls with eager ones on the same arguments."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Callable, Sequence
from typing import Any

from findings import report_mismatch, shape_mismatch
from frameworks.base import CompiledCall
from frameworks.compare import Mismatch, first_mismatch
from report import report

LONGEST_REASON = 300
MOST_REASONS = 5
TRACED = "a compiled function ran only inside a trace that cannot be repeated eagerly, as under jax.vjp"


class Incomparable(Exception):
    """Its text says why a call has nothing to be compared with."""


def summary(error: BaseException) -> str:
    return ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])[:LONGEST_REASON]


class Reference:
    """Repeats a call eagerly, from the arguments and the state that it had before it was made."""

    def __init__(self, call: CompiledCall) -> None:
        self.call, self.framework = call, call.framework
        self.restore = call.snapshot()
        self.arrays: list[Any] = []
        # The call may donate or overwrite its arguments.
        self.arguments = self.framework.map_tensors(self._kept, call.arguments)

    def _kept(self, values: Any) -> Any:
        self.arrays.append(values.copy())
        return values

    def outputs_of(self, result: Any) -> list[Any]:
        return [self.framework.to_numpy(leaf) for leaf in self.framework.leaves(result)]

    def numbers(self) -> list[Any]:
        """Returns the tensors and the floats among the arguments, as arrays."""
        floats = [leaf for leaf in self.framework.leaves(self.arguments) if isinstance(leaf, float)]
        arrays = [data for data in self.outputs_of(self.arguments) if data is not None]
        return [*arrays, *map(sys.modules["numpy"].asarray, floats)]

    def run(self, arrays: Sequence[Any]) -> list[Any]:
        """Returns the outputs for other values of the tensors among the arguments."""
        self.restore()
        remaining = iter(arrays)
        arguments = self.framework.map_tensors(lambda _: next(remaining).copy(), self.arguments)
        return self.outputs_of(self.call.eager(arguments))


class Comparison:
    """Makes compiled calls. It reports the first wrong result, and why any call could not be compared."""

    def __init__(self, rtol: float | None, atol: float | None) -> None:
        self.rtol, self.atol = rtol, atol
        self.mismatched = False
        self.compared_any = False
        self.calls = 0  # of compiled functions, by the script itself
        self.reasons: list[str] = []
        # How the calls inside the one that is being checked are made, or None outside any.
        self.nested: Callable[[CompiledCall], Any] | None = None

    def skip(self, reason: str) -> None:
        if reason not in self.reasons and len(self.reasons) < MOST_REASONS:
            self.reasons.append(reason)
            report({"uncompared": self.reasons})

    def found(self) -> None:
        """Ends the comparing, as the bug has been reported."""
        self.mismatched = True
        report({"call": self.calls})

    def finish(self, error: BaseException | None) -> None:
        """Is told the exception that ended the script, if any."""
        if self.mismatched:
            return
        if error is not None and not isinstance(error, SystemExit):
            self.skip(f"the script stopped with {summary(error)}")
        elif not self.compared_any and not self.reasons:
            self.skip("the script called no function that jax.jit, jax.pmap, tf.function or torch.compile made")

    def check(self, call: CompiledCall) -> Any:
        if call.is_extra:
            return self._check_extra(call)
        if self.nested:
            return self.nested(call)
        if call.is_outer_loop():
            return call.plain(*call.arguments[0], **call.arguments[1])
        if self.mismatched:
            return call.compiled()
        if call.is_traced():
            if call.always_compiles:
                self.skip(TRACED)
            return call.compiled()
        try:
            return self._run_and_compare(call)
        finally:
            self.nested = None

    def _check_extra(self, call: CompiledCall) -> None:
        if self.nested or self.mismatched:
            return
        restore = call.snapshot()
        try:
            self._run_and_compare(call)
        except Exception as error:
            self.skip(f"a call could not be repeated to get each {call.output_name}: {summary(error)}")
        finally:
            self.nested = None
            restore()

    def _run_and_compare(self, call: CompiledCall) -> Any:
        ran_compiled_code = call.always_compiles

        def compiled(inner: CompiledCall) -> Any:
            nonlocal ran_compiled_code
            ran_compiled_code |= inner.always_compiles
            return inner.compiled()

        self.nested = compiled
        self.calls += call.always_compiles and not call.is_extra
        try:
            reference: Reference | str = Reference(call)
        except Exception as error:
            reference = f"the arguments of a call could not be copied: {summary(error)}"
        result = call.compiled()
        if not ran_compiled_code:
            return result
        if isinstance(reference, str):
            self.skip(reference)
            return result
        self.nested = lambda inner: inner.eager(inner.arguments)
        try:
            with contextlib.ExitStack() as stack:
                stack.callback(call.snapshot())
                stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
                stack.enter_context(sys.modules["numpy"].errstate(all="ignore"))
                self._compare(reference, result)
        except Incomparable as reason:
            self.skip(str(reason))
        except Exception as error:
            self.skip(f"comparing the results of a call raised {summary(error)}")
        return result

    def _compare(self, reference: Reference, result: Any) -> None:
        got = reference.outputs_of(result)
        if all(output is None for output in got):
            raise Incomparable("a compiled function returned no tensor that has values")
        if self.hold_against_reference(reference, got) and not self.compared_any:
            self.compared_any = True
            report({"compared": True})

    def eager_outputs(self, reference: Reference, got: list[Any]) -> list[Any]:
        """Returns the reference's outputs, and takes those that it lacks out of got."""
        try:
            want = reference.run(reference.arrays)
        except Exception as error:
            raise Incomparable(f"a compiled function cannot run eagerly: {summary(error)}") from error
        if len(got) != len(want):
            raise Incomparable(f"a function returned {len(got)} values compiled, and {len(want)} eagerly")
        got[:] = [None if theirs is None else ours for ours, theirs in zip(got, want)]
        if all(output is None for output in got):
            raise Incomparable("a compiled function returned no tensor when it ran eagerly")
        return want

    def hold_against_reference(self, reference: Reference, got: list[Any]) -> bool:
        """Reports the bug if a call's outputs show it. Returns whether any of them could be compared."""
        want = self.eager_outputs(reference, got)
        if any(self._differs(ours, theirs, reference) for ours, theirs in zip(got, want)):
            self._drop_random_outputs(got, want, reference)
            if mismatch := shape_mismatch(got, want, "eagerly") or self._first_mismatch(got, want, reference):
                report_mismatch(mismatch, reference.call.output_name)
                self.found()
        return any(output is not None for output in got)

    def _differs(self, ours: Any, theirs: Any, reference: Reference) -> bool:
        """Applies the tolerances alone, which takes no further run."""
        if ours is None or theirs is None:
            return False
        return ours.shape != theirs.shape or bool(
            first_mismatch([ours], [theirs], lambda _: [theirs], reference.arrays, self.rtol, self.atol, op_by_op=True)
        )

    def _drop_random_outputs(self, got: list[Any], want: list[Any], reference: Reference) -> None:
        drawn, again = reference.call.random_outputs(), reference.run(reference.arrays)
        for i, (first, second) in enumerate(zip(want, again)):
            if got[i] is not None and (i in drawn or self._differs(second, first, reference)):
                got[i] = None
                name = f"{reference.call.output_name} {i}"
                self.skip(f"{name} of a compiled function is random, or depends on state that it changes")

    def _first_mismatch(self, got: list[Any], want: list[Any], reference: Reference) -> Mismatch | None:
        def rerun(arrays: Sequence[Any]) -> Sequence[Any]:
            try:
                return reference.run(arrays)
            except Exception:  # nudged arguments may be out of the function's range
                return want

        tf32 = reference.framework.device() in ("cuda", "rocm")
        return first_mismatch(got, want, rerun, reference.arrays, self.rtol, self.atol, tf32, op_by_op=True)
