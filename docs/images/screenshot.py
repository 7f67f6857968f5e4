#!/usr/bin/env python3
"""Draw lsr's real output, in a small demo repository, as an SVG picture of a terminal."""

import argparse
import errno
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

COMMANDS = [["-l", "--pretty", "--git"], ["--tree"]]
# Most readers' browsers have no Nerd Font.
UNSHOWN_OPTIONS = ["--icons=never"]
TERMINAL_SIZE = (50, 100)

HOUR = 3600
# Each file's size in bytes and age in hours.
COMMITTED = {
    "Cargo.toml": (612, 50),
    "LICENSE": (1_071, 2_900),
    "README.md": (4_380, 27),
    "assets/logo.png": (48_200, 700),
    "assets/theme.opus": (1_830_000, 820),
    "deploy.sh": (940, 310),
    "src/main.rs": (2_750, 75),
    "src/orbit.rs": (11_900, 2),
    "v1.4.tar.gz": (3_460_000, 170),
}
STAGED = ["README.md"]
MODIFIED = ["src/orbit.rs"]
UNTRACKED = {"notes.txt": (238, 1)}
LINKS = {"latest": "v1.4.tar.gz"}

BACKGROUND = "#161b22"
FOREGROUND = "#e6edf3"
WINDOW_BUTTONS = ["#ff5f57", "#febc2e", "#28c840"]
PALETTE = [
    *("#484f58", "#ff7b72", "#3fb950", "#d29922", "#58a6ff", "#bc8cff", "#39c5cf", "#b1bac4"),
    *("#6e7681", "#ffa198", "#56d364", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", "#ffffff"),
]
FONTS = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
FONT_SIZE = 15
CELL_WIDTH = 9
# No taller than the font's box-drawing characters, so that the tree's lines join.
CELL_HEIGHT = 18
BASELINE = 14
MARGIN = 20
TITLE_BAR = 44

SGR = re.compile(r"\x1b\[([0-9;]*)m")


def write_file(path: Path, size: int, age: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"." * size)
    path.chmod(0o755 if path.suffix == ".sh" else 0o644)
    moment = time.time() - age * HOUR - size % HOUR
    os.utime(path, (moment, moment))


def make_repository(root: Path, environment: dict[str, str]) -> None:
    def git(*arguments: str) -> None:
        identity = ["-c", "user.name=demo", "-c", "user.email=demo@example.com"]
        subprocess.run(
            ["git", *identity, *arguments], cwd=root, env=environment, check=True, capture_output=True
        )

    for name, (size, age) in COMMITTED.items():
        write_file(root / name, size, age)
    for name, target in LINKS.items():
        (root / name).symlink_to(target)
    git("init")
    git("add", ".")
    git("commit", "-m", "Demo")
    for name in STAGED + MODIFIED:
        size, age = COMMITTED[name]
        write_file(root / name, size + 1, age)
    git("add", *STAGED)
    for name, (size, age) in UNTRACKED.items():
        write_file(root / name, size, age)


def default_ls_colors() -> str:
    script = subprocess.check_output(["dircolors", "-b"], env={**os.environ, "TERM": "xterm"}, text=True)
    return script.split("'")[1]


def run_on_terminal(command: list[str], directory: Path, environment: dict[str, str]) -> str:
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, TERMINAL_SIZE)
    child = subprocess.Popen(
        command, cwd=directory, env=environment, stdin=terminal, stdout=terminal, stderr=terminal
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
        sys.exit(f"{' '.join(command)} failed:\n{text}")
    return text


def record_session(lsr: str) -> str:
    """What a terminal receives while someone types the commands."""
    environment = {
        "PATH": os.environ["PATH"],
        "TERM": "xterm-256color",
        "LC_ALL": "C.UTF-8",
        "LS_COLORS": default_ls_colors(),
    }
    with tempfile.TemporaryDirectory() as directory:
        make_repository(Path(directory), environment)
        return "\n".join(
            f"\x1b[1;32m$\x1b[39m lsr {' '.join(options)}\x1b[0m\n"
            + run_on_terminal([lsr, *options, *UNSHOWN_OPTIONS], Path(directory), environment)
            for options in COMMANDS
        )


@dataclass(frozen=True)
class Style:
    colour: str = FOREGROUND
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


def indexed_colour(index: int) -> str:
    """A colour of xterm's 256: the palette, then a 6x6x6 cube, then a ramp of greys."""
    if index < 16:
        return PALETTE[index]
    if index < 232:
        steps = [(index - 16) // place % 6 for place in (36, 6, 1)]
        return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)
    return "#" + f"{8 + 10 * (index - 232):02x}" * 3


def extended_colour(codes: Iterator[int]) -> str:
    if next(codes) == 5:
        return indexed_colour(next(codes))
    return "#" + "".join(f"{next(codes):02x}" for _ in "rgb")


def restyle(style: Style, parameters: str) -> Style:
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        match code:
            case 0:
                style = Style()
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
                style = replace(style, colour=extended_colour(codes))
            case 39:
                style = replace(style, colour=FOREGROUND)
            case 48:
                style = replace(style, background=extended_colour(codes))
            case 49:
                style = replace(style, background=None)
            case _ if 30 <= code <= 37 or 90 <= code <= 97:
                style = replace(style, colour=PALETTE[code % 10 + 8 * (code >= 90)])
            case _ if 40 <= code <= 47 or 100 <= code <= 107:
                style = replace(style, background=PALETTE[code % 10 + 8 * (code >= 100)])
            case _:
                sys.exit(f"cannot draw the SGR code {code}")
    return style


def parse(session: str) -> Iterator[Span]:
    style = Style()
    # Erasing to the end of the line changes nothing on a fresh screen.
    for row, line in enumerate(session.replace("\x1b[K", "").splitlines()):
        column = 0
        for index, piece in enumerate(SGR.split(line)):
            if index % 2:
                style = restyle(style, piece)
            elif not piece.replace("\N{NO-BREAK SPACE}", " ").isprintable():
                sys.exit(f"cannot draw the control characters in {piece!r}")
            else:
                # Each word is placed by itself, so the columns line up whatever the reader's font.
                for word in re.finditer(r"\S+", piece):
                    yield Span(row, column + word.start(), word.group(), style)
                column += len(piece)


def draw_span(span: Span) -> str:
    style, width = span.style, len(span.text) * CELL_WIDTH
    x, y = MARGIN + span.column * CELL_WIDTH, TITLE_BAR + span.row * CELL_HEIGHT
    effects = {
        ' font-weight="bold"': style.bold,
        ' opacity="0.6"': style.dim,
        ' font-style="italic"': style.italic,
        ' text-decoration="underline"': style.underline,
    }
    attributes = f'fill="{style.colour}"' + "".join(effect for effect, is_on in effects.items() if is_on)
    text = f'<text x="{x}" y="{y + BASELINE}" textLength="{width}" {attributes}>{escape(span.text)}</text>'
    if style.background is None:
        return text
    return f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{style.background}"/>{text}'


def draw_terminal(spans: list[Span]) -> str:
    width = 2 * MARGIN + CELL_WIDTH * max(span.column + len(span.text) for span in spans)
    height = TITLE_BAR + MARGIN + CELL_HEIGHT * (spans[-1].row + 1)
    size = f'width="{width}" height="{height}"'
    font = f'font-family="{FONTS}" font-size="{FONT_SIZE}"'
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {font}>',
        "<title>lsr in a terminal</title>",
        f'<rect {size} rx="8" fill="{BACKGROUND}"/>',
        *(
            f'<circle cx="{MARGIN + 6 + 20 * index}" cy="{MARGIN}" r="6" fill="{colour}"/>'
            for index, colour in enumerate(WINDOW_BUTTONS)
        ),
        *map(draw_span, spans),
        "</svg>",
    ]
    return "\n".join(elements) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lsr", help="the program to run")
    parser.add_argument("picture", nargs="?", type=Path, default=Path(__file__).with_name("listing.svg"))
    arguments = parser.parse_args()
    lsr = shutil.which(arguments.lsr) or sys.exit(f"cannot run {arguments.lsr}")
    os.umask(0o022)
    spans = list(parse(record_session(os.path.abspath(lsr))))
    arguments.picture.write_text(draw_terminal(spans), encoding="utf-8")


if __name__ == "__main__":
    main()
