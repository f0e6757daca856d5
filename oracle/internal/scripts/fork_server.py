"""Imports the modules named as arguments, then forks a child for each request. Those after "--" are optional.

Descriptor 3 is a socket. A request is one byte with three descriptors: a channel, stdout and stderr. The channel gets
the child's pid, gives it a line of JSON (argv, env, cwd), and gets its wait status and peak memory.
"""

from __future__ import annotations

import atexit
import contextlib
import gc
import importlib
import json
import os
import random
import runpy
import select
import signal
import socket
import sys
import tempfile
import threading
import traceback
import warnings
from pathlib import Path
from typing import NoReturn

from frameworks.registry import imported_frameworks

# In the place of a module, this has the frameworks do their other work ahead.
WARM_UP = "warm-up"


def reason_not_to_fork() -> str:
    """A child of a process that has started a device runtime hangs, or cannot use the device."""
    for descriptor in Path("/proc/self/fd").glob("*"):
        if os.path.realpath(descriptor).startswith(("/dev/nvidia", "/dev/kfd")):
            return "an import opened the GPU"
    for name, framework in imported_frameworks().items():
        if framework.has_started():
            return f"an import started the runtime of {name}"
    return ""


def become_fresh_process(channel: int, set_by_imports: dict[str, str]) -> None:
    with os.fdopen(channel, "rb") as lines:
        request = json.loads(lines.readline())
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(set_by_imports)
    os.environ.update(setting.split("=", 1) for setting in request["env"] if "=" in setting[1:])
    os.environ["OPREDUCE_WARM"] = "1"
    sys.argv = request["argv"]
    sys.path[1:1] = [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    importlib.invalidate_caches()
    tempfile.tempdir = None
    for framework in imported_frameworks().values():
        framework.after_fork()
    random.seed()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def run_script() -> NoReturn:
    """Runs a script and exits. It skips the interpreter's teardown, which can take longer than the run."""
    status = 1
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
        status = 0
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            status = stop.code or 0
        else:
            print(stop.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        with contextlib.suppress(BaseException):
            threading._shutdown()  # type: ignore[attr-defined]
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status & 0xFF)


def tell(channel: int, *numbers: int) -> None:
    with contextlib.suppress(OSError):  # the run was cancelled
        os.write(channel, f"{' '.join(map(str, numbers))}\n".encode())


def serve(requests: socket.socket, set_by_imports: dict[str, str]) -> None:
    channels: dict[int, int] = {}
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        ready = select.select([requests.fileno(), woken], [], [])[0]
        if woken in ready:
            os.read(woken, 4096)
            for child in list(channels):
                ended, status, usage = os.wait4(child, os.WNOHANG)
                if ended:
                    tell(channels[child], status, usage.ru_maxrss)
                    os.close(channels.pop(child))
        if requests.fileno() not in ready:
            continue
        message, descriptors, _, _ = socket.recv_fds(requests, 1, 3)
        if not message:
            return
        channel, stdout, stderr = descriptors
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about threads that imports leave idle
            child = os.fork()
        if child == 0:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            for descriptor in (requests.detach(), woken, wake, stdout, stderr, *channels.values()):
                os.close(descriptor)
            become_fresh_process(channel, set_by_imports)
            run_script()
        os.setpgid(child, child)
        os.close(stdout)
        os.close(stderr)
        channels[child] = channel
        tell(channel, child)


def load(module: str) -> None:
    if module == WARM_UP:
        for framework in imported_frameworks().values():
            framework.warm_up()
        with contextlib.suppress(Exception):  # Triton hashes its own library once a process, which takes seconds
            sys.modules["triton.runtime.cache"].triton_key()
        return
    with contextlib.suppress(Exception, SystemExit):  # the child meets the same error, and shows it
        importlib.import_module(module)


def first_unforkable(optional: list[str]) -> str | None:
    """Loads modules, and stops at one that starts a device, or a thread that a child would lack."""
    threads = threading.active_count()
    for module in optional:
        if module not in sys.modules:
            load(module)
            if reason_not_to_fork() or threading.active_count() > threads:
                return module
    return None


def main() -> None:
    requests = socket.socket(fileno=3)
    before = dict(os.environ)
    divider = sys.argv.index("--")
    needed, optional = sys.argv[1:divider], sys.argv[divider + 1 :]
    for module in needed:
        load(module)
    if not reason_not_to_fork() and (unforkable := first_unforkable(optional)):
        # An import cannot be undone. The later ones go too, as they may repeat it.
        arguments = [sys.argv[0], *needed, "--", *optional[: optional.index(unforkable)]]
        os.execve(sys.executable, [sys.executable, *arguments], before)
    refusal = reason_not_to_fork()
    requests.sendall(f"{refusal or 'ready'}\n".encode())
    if not refusal:
        gc.freeze()  # a collection in a child would copy every page
        serve(requests, {name: value for name, value in os.environ.items() if before.get(name) != value})


if __name__ == "__main__":
    main()
