"""Apart from the tests, so that the second process can import it without torch."""

import contextlib
import io


def run_snippet(code):
    """What it prints."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue()
