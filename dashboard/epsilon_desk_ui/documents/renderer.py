"""The process that draws charts. In the server's own, each would hold up every visitor."""

import base64

from epsilon_desk.foundation.errors import OutputError
from epsilon_desk_ui.framework.worker import Worker, answer_lines

WORKER = Worker("epsilon_desk_ui.documents.renderer")


def svg_of(specification: str) -> str:
    return _drawn(b"svg", specification).decode()


def png_of(svg: str) -> bytes:
    return _drawn(b"png", svg)


def _drawn(kind: bytes, source: str) -> bytes:
    if not (reply := WORKER.ask(b"%s %s" % (kind, base64.b64encode(source.encode())))):
        raise OutputError("A chart could not be drawn, so the document was not made. Try again.")
    return base64.b64decode(reply)


def _main() -> None:
    import vl_convert

    def answer(line: bytes) -> bytes:
        kind, _, encoded = line.partition(b" ")
        source = base64.b64decode(encoded).decode()
        if kind == b"png":
            return base64.b64encode(vl_convert.svg_to_png(source, scale=2))
        return base64.b64encode(vl_convert.vegalite_to_svg(source, allowed_base_urls=[]).encode())

    vl_convert.vegalite_to_svg({"mark": "point"})  # Its engine takes half a second to start.
    answer_lines(answer)


if __name__ == "__main__":
    _main()
