"""Tells from a script's text whether it has ops that none of its lines calls."""

from __future__ import annotations

import ast
import sys

from frameworks.packages import FRAMEWORK_NAMES, FRONT_ENDS, PACKAGE_NAMES

from .script import Script
from .tree import last_name

FEW_STATEMENTS = 12
DIFFERENTIATE = ("grad", "value_and_grad", "vjp", "jacrev", "jacfwd", "hessian", "gradient", "fit", "train_on_batch")


def _packages(script: Script) -> set[str]:
    scopes = script.scopes
    return {scopes.package(binding.stores[0]) for binding in scopes.bindings if binding.loads} - {""}


def uses_library(script: Script) -> bool:
    """Whether it imports a package that is built on a framework, or one that may be."""
    # Before Python 3.10 the standard library has no list, so only the known front ends count.
    standard = getattr(sys, "stdlib_module_names", None)
    packages = _packages(script)
    unknown = packages - {*PACKAGE_NAMES, *standard} if standard else set()
    return bool(packages & set(FRONT_ENDS) or unknown and packages & set(FRAMEWORK_NAMES))


def is_elaborate(script: Script) -> bool:
    """Whether flattening counts as progress even if it makes the script longer."""
    return sum(isinstance(node, ast.stmt) for node in script.scopes.nodes) > FEW_STATEMENTS or uses_library(script)


def hides_ops(script: Script) -> bool:
    """Whether its trace is a better start than its recording."""
    traits = script.traits
    if not is_elaborate(script) or traits.not_finite and not traits.wrong_gradient:
        return False
    if script.kernels.are_all:
        return False
    packages = _packages(script)
    if "torch" in packages:
        return True
    if script.traits.wrong_result or not script.uses_framework:
        return False  # only the recording has the values
    calls = {last_name(node.func) for node in script.scopes.nodes if isinstance(node, ast.Call)}
    return not calls.isdisjoint(DIFFERENTIATE) or any(FRONT_ENDS.get(package) == "jax" for package in packages)
