#!/usr/bin/env python3
"""Print the table that widths.rs includes, from the Unicode Character Database that Python carries.

python3 src/locale/make_widths.py > src/locale/width_runs.rs
"""

import textwrap
import unicodedata

UNPRINTABLE = 3
SOFT_HYPHEN = 0xAD
JOINING_JAMO = {*range(0x1160, 0x1200), *range(0xD7B0, 0xD800)}


def width(code: int) -> int:
    """Unassigned code points count as printable, so that the table ages well."""
    category = unicodedata.category(chr(code))
    if category in ("Cc", "Cs", "Zl", "Zp") or code & 0xFFFE == 0xFFFE:
        return UNPRINTABLE
    if category == "Cn":
        return 2 if 0x1F900 <= code <= 0x1FAFF or 0x20000 <= code <= 0x3FFFD else 1
    if (category in ("Mn", "Me", "Cf") and code != SOFT_HYPHEN) or code in JOINING_JAMO:
        return 0
    return 2 if unicodedata.east_asian_width(chr(code)) in ("W", "F") else 1


def main() -> None:
    widths = [width(code) for code in range(0x110000)]
    runs = [code << 2 | value for code, value in enumerate(widths) if code == 0 or value != widths[code - 1]]
    numbers = ", ".join(f"{run:#x}" for run in runs) + ","
    print(f"// Made by make_widths.py from Unicode {unicodedata.unidata_version}. Do not edit.")
    print("[", textwrap.fill(numbers, 110, initial_indent="    ", subsequent_indent="    "), "]", sep="\n")


if __name__ == "__main__":
    main()
