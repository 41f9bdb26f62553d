"""Runs a command, and turns whatever ends it into a message and an exit status."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

from shapec import arguments
from shapec.console import complain, wants_colour
from shapec.faults import FaultError, InputError

_INTERNAL_ERROR = 70  # EX_SOFTWARE, so that no script takes it for a verdict on the input

# Enough for values and expressions at their limits, and within an 8 MiB stack on Python 3.10.
_RECURSION_LIMIT = 10_000


def run() -> NoReturn:
    """The whole life of a `shapec` process."""
    gc.disable()  # nearly all that a run makes lives to its end
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    # Schemas and values are UTF-8 in any locale, and paths come out as the bytes that went in.
    for stream, errors in ((sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")):
        stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, _interrupt)
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt as interrupt:
        # Temporary files are gone by now. Dying of the signal tells Make and shells to stop too.
        number = interrupt.args[0] if interrupt.args else signal.SIGINT
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        status = 128 + number
    except OSError:  # from standard error, so there is no telling anyone
        status = 1
    os._exit(status)  # tearing down the interpreter would take a tenth of a small run


def _interrupt(number: int, _frame: object) -> NoReturn:
    raise KeyboardInterrupt(number)


def main(argv: list[str]) -> int:
    """Runs one command line, and gives its exit status."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    try:
        try:
            return _dispatch(argv)
        finally:
            sys.stdout.flush()
    except FaultError as error:
        from shapec.report import format_faults

        print(format_faults(error.faults, wants_colour()).rstrip("\n"), file=sys.stderr)
    except InputError as error:
        complain(str(error))
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        pass
    except OSError as error:
        complain(f"{error.filename or 'cannot write the output'}: {error.strerror}")
    except (MemoryError, SystemError) as error:  # the latter if unwinding ran out of memory too
        error.__traceback__ = error.__context__ = None  # whose frames hold what filled the memory
        gc.collect()
        complain(
            "out of memory. A YAML or JSON file takes about 200 bytes for each value in it: "
            "raise the limit on memory, or load a large file from C"
        )
    except Exception as error:
        if os.environ.get("SHAPEC_TRACEBACK"):
            raise
        complain(
            f"internal error: {type(error).__name__}: {error}\n"
            "This is a bug in shapec. Please report it, with the output of a run with "
            "SHAPEC_TRACEBACK=1 set."
        )
        return _INTERNAL_ERROR
    return 1


def _dispatch(argv: list[str]) -> int:
    try:
        args = arguments.parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    module = "import_schema" if args.command == "import" else args.command.replace("-", "_")
    status: int = import_module(f"shapec.commands.{module}").run(args)
    return status
