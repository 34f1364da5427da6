"""One page of a PDF as a picture.

A small PDF can ask for hours of drawing or all the memory, and PDFium must not be shared between
threads. So each page is drawn by a process of its own, which is this module run as a program.
"""

import subprocess
import sys
from contextlib import suppress

from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.base.processes import start_module

MAX_SECONDS = 30
_MAX_MEMORY_BYTES = 2**30
_LOCKED = b"locked"


def is_pdf(data: bytes) -> bool:
    """Some scanners write a few bytes of their own before the signature."""
    return data.lstrip(b"\xef\xbb\xbf\0 \t\r\n").startswith(b"%PDF-")


def draw_page(data: bytes, page: int, side: int) -> tuple[bytes, int]:
    """A BMP of the page, with `side` pixels on its longer side; and how many pages there are."""
    with start_module(__name__, str(page), str(side), quiet=True) as process:
        try:
            output, _errors = process.communicate(data, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            raise _undrawn() from None
    answer, _newline, picture = output.partition(b"\n")
    if answer == _LOCKED:
        raise InputError(_("The PDF is locked with a password. Open it, and take a screenshot."))
    if process.returncode or not answer.isdigit():
        raise _undrawn()
    if not picture:
        cause = ngettext("The PDF has only {n} page.", "The PDF has only {n} pages.", int(answer))
        raise InputError(cause)
    return picture, int(answer)


def _undrawn() -> InputError:
    return InputError(_("The PDF is damaged or too heavy to draw. Open it, and take a screenshot."))


def _main(page: int, side: int) -> None:
    """A PDF in. Out, a line with the number of pages, then the picture if there is such a page."""
    import pypdfium2

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    out = sys.stdout.buffer
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            out.write(_LOCKED)
        return
    out.write(b"%d\n" % len(document))
    if 1 <= page <= len(document):
        sheet = document[page - 1]
        sheet.render(scale=side / max(sheet.get_size())).to_pil().save(out, "BMP")


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
