#!/usr/bin/env python3
"""Make the pictures of the docs: what commands print on a terminal, drawn as SVG.

The commands run exactly as they are shown, with no settings, in the home that ../example-home.sh makes.
lsr, eza and lsd must be on PATH, and the icons need a Nerd Font and the fonttools package:

    screenshot.py --icon-font SymbolsNerdFont-Regular.ttf
"""

import argparse
import errno
import importlib
import os
import pty
import re
import subprocess
import sys
import tempfile
import termios
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Picture:
    commands: list[str]
    directory: str = "src/orbit"
    columns: int = 100
    rows: int = 50
    is_light: bool = False


RIVALS = ["lsr -l --pretty --git", "eza -l --icons --git --group-directories-first", "lsd -l --git"]
PICTURES = {
    "overview": Picture(["lsr -l --pretty --git", "lsr --usage --fit=10 --exclude=.git"]),
    "pretty-dark": Picture(RIVALS),
    "pretty-light": Picture(RIVALS, is_light=True),
    "narrow": Picture(["lsr -l --pretty", "lsr --usage --fit=8 --exclude=.git"], columns=50),
    "fit": Picture(["lsr --fit"], directory=".", rows=27),
    "usage": Picture(["lsr --usage --fit --exclude=.git"], directory=".", rows=24),
    "by": Picture(["lsr --by=extension"], directory="Pictures"),
    "sequences": Picture(["lsr --sequences", "lsr -goh --sequences"], directory="renders"),
    "git-log": Picture(["lsr --git-log --pretty"]),
    "branch": Picture(["lsr --tree --git-changed=main --fields=git,diff,name --pretty"]),
}


@dataclass(frozen=True)
class Scheme:
    background: str
    foreground: str
    palette: list[str]


DARK = Scheme(
    "#161b22",
    "#e6edf3",
    [
        *("#484f58", "#ff7b72", "#3fb950", "#d29922", "#58a6ff", "#bc8cff", "#39c5cf", "#b1bac4"),
        *("#6e7681", "#ffa198", "#56d364", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", "#ffffff"),
    ],
)
LIGHT = Scheme(
    "#fafafa",
    "#24292f",
    [
        *("#24292f", "#cf222e", "#1a7f37", "#9a6700", "#0969da", "#8250df", "#1b7c83", "#bbbbbb"),
        *("#57606a", "#fa4549", "#2da44e", "#bf8700", "#218bff", "#a475f9", "#3192aa", "#ffffff"),
    ],
)
WINDOW_BUTTONS = ["#ff5f57", "#febc2e", "#28c840"]
FONTS = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
FONT_SIZE = 15
CELL_WIDTH = 9
# No taller than the font's box-drawing characters, so that the tree's lines join.
CELL_HEIGHT = 18
BASELINE = 14
ICON_SIZE = 13
MARGIN = 20
TITLE_BAR = 44

SGR = re.compile(r"\x1b\[([0-9;]*)m")


def run_on_terminal(command: str, directory: Path, environment: dict[str, str], size: tuple[int, int]) -> str:
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, size)
    child = subprocess.Popen(
        command, shell=True, cwd=directory, env=environment, stdin=terminal, stdout=terminal, stderr=terminal
    )
    os.close(terminal)
    output = b""
    try:
        while chunk := os.read(reader, 4096):
            output += chunk
    except OSError as error:
        # Linux reports the end of a terminal's output as EIO.
        if error.errno != errno.EIO:
            raise
    finally:
        os.close(reader)
    text = output.decode().replace("\r\n", "\n")
    if child.wait() != 0:
        sys.exit(f"{command} failed:\n{text}")
    return text


def record_session(picture: Picture, environment: dict[str, str]) -> str:
    """What a terminal receives while someone types the commands."""
    directory = Path(environment["HOME"], picture.directory)
    return "\n".join(
        f"\x1b[1;32m$\x1b[39m {command}\x1b[0m\n"
        + run_on_terminal(command, directory, environment, (picture.rows, picture.columns))
        for command in picture.commands
    )


@dataclass(frozen=True)
class Style:
    colour: str
    background: str | None = None
    bold: bool = False
    dim: bool = False
    italic: bool = False
    underline: bool = False


@dataclass(frozen=True)
class Span:
    row: int
    column: int
    text: str
    style: Style


def indexed_colour(index: int, scheme: Scheme) -> str:
    """A colour of xterm's 256: the palette, then a 6x6x6 cube, then a ramp of greys."""
    if index < 16:
        return scheme.palette[index]
    if index < 232:
        steps = [(index - 16) // place % 6 for place in (36, 6, 1)]
        return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)
    return "#" + f"{8 + 10 * (index - 232):02x}" * 3


def extended_colour(codes: Iterator[int], scheme: Scheme) -> str:
    if next(codes) == 5:
        return indexed_colour(next(codes), scheme)
    return "#" + "".join(f"{next(codes):02x}" for _ in "rgb")


def restyle(style: Style, parameters: str, scheme: Scheme) -> Style:
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        match code:
            case 0:
                style = Style(scheme.foreground)
            case 1:
                style = replace(style, bold=True)
            case 2:
                style = replace(style, dim=True)
            case 22:
                style = replace(style, bold=False, dim=False)
            case 3 | 23:
                style = replace(style, italic=code == 3)
            case 4 | 24:
                style = replace(style, underline=code == 4)
            case 38:
                style = replace(style, colour=extended_colour(codes, scheme))
            case 39:
                style = replace(style, colour=scheme.foreground)
            case 48:
                style = replace(style, background=extended_colour(codes, scheme))
            case 49:
                style = replace(style, background=None)
            case _ if 30 <= code <= 37 or 90 <= code <= 97:
                style = replace(style, colour=scheme.palette[code % 10 + 8 * (code >= 90)])
            case _ if 40 <= code <= 47 or 100 <= code <= 107:
                style = replace(style, background=scheme.palette[code % 10 + 8 * (code >= 100)])
            case _:
                sys.exit(f"cannot draw the SGR code {code}")
    return style


def width_of(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def is_icon(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Co"


def parse(session: str, scheme: Scheme) -> Iterator[Span]:
    style = Style(scheme.foreground)
    # Erasing to the end of the line changes nothing on a fresh screen.
    for row, line in enumerate(session.replace("\x1b[K", "").splitlines()):
        column = 0
        for index, piece in enumerate(SGR.split(line)):
            if index % 2:
                style = restyle(style, piece, scheme)
            elif any(unicodedata.category(character) == "Cc" for character in piece):
                sys.exit(f"cannot draw the control characters in {piece!r}")
            else:
                # Each word is placed by itself, so the columns line up whatever the reader's font.
                for word in re.finditer(r"\S+", piece):
                    yield Span(row, column + width_of(piece[: word.start()]), word.group(), style)
                column += width_of(piece)


def draw_icon(span: Span, font_file: Path) -> str:
    """Most readers' browsers have no Nerd Font, so the picture carries the glyph's outline."""
    # Imported by name, since the package has no types to check.
    font = importlib.import_module("fontTools.ttLib").TTFont(font_file)
    glyphs = font.getGlyphSet()
    glyph = glyphs[font.getBestCmap()[ord(span.text)]]
    outline = importlib.import_module("fontTools.pens.svgPathPen").SVGPathPen(glyphs, "{:.0f}".format)
    bounds = importlib.import_module("fontTools.pens.boundsPen").BoundsPen(glyphs)
    glyph.draw(outline)
    glyph.draw(bounds)
    left, bottom, right, top = bounds.bounds
    scale = ICON_SIZE / max(right - left, top - bottom)
    x = MARGIN + span.column * CELL_WIDTH + (ICON_SIZE - (left + right) * scale) / 2
    y = TITLE_BAR + span.row * CELL_HEIGHT + (CELL_HEIGHT + (bottom + top) * scale) / 2
    place = f"translate({x:.1f} {y:.1f}) scale({scale:.5f} {-scale:.5f})"
    fill = f'fill="{span.style.colour}"' + (' opacity="0.5"' if span.style.dim else "")
    return f'<path transform="{place}" {fill} d="{outline.getCommands()}"/>'


def draw_span(span: Span) -> str:
    style, width = span.style, width_of(span.text) * CELL_WIDTH
    x, y = MARGIN + span.column * CELL_WIDTH, TITLE_BAR + span.row * CELL_HEIGHT
    effects = {
        ' font-weight="bold"': style.bold,
        ' opacity="0.5"': style.dim,
        ' font-style="italic"': style.italic,
        ' text-decoration="underline"': style.underline,
    }
    attributes = f'fill="{style.colour}"' + "".join(effect for effect, is_on in effects.items() if is_on)
    text = f'<text x="{x}" y="{y + BASELINE}" textLength="{width}" {attributes}>{escape(span.text)}</text>'
    if style.background is None:
        return text
    return f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{style.background}"/>{text}'


def draw_terminal(spans: list[Span], scheme: Scheme, icon_font: Path) -> str:
    width = 2 * MARGIN + CELL_WIDTH * max(span.column + width_of(span.text) for span in spans)
    height = TITLE_BAR + MARGIN + CELL_HEIGHT * (spans[-1].row + 1)
    size = f'width="{width}" height="{height}"'
    font = f'font-family="{FONTS}" font-size="{FONT_SIZE}"'
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {font}>',
        "<title>lsr in a terminal</title>",
        f'<rect {size} rx="8" fill="{scheme.background}"/>',
        *(
            f'<circle cx="{MARGIN + 6 + 20 * index}" cy="{MARGIN}" r="6" fill="{colour}"/>'
            for index, colour in enumerate(WINDOW_BUTTONS)
        ),
        *(draw_icon(span, icon_font) if is_icon(span.text) else draw_span(span) for span in spans),
        "</svg>",
    ]
    return "\n".join(elements) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--icon-font", type=Path, required=True, help="a Nerd Font")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
        }
        subprocess.run([HERE.parent / "example-home.sh"], env=environment, check=True)
        for name, picture in PICTURES.items():
            scheme = LIGHT if picture.is_light else DARK
            spans = list(parse(record_session(picture, environment), scheme))
            drawing = draw_terminal(spans, scheme, arguments.icon_font)
            (HERE / f"{name}.svg").write_text(drawing, encoding="utf-8")


if __name__ == "__main__":
    main()
