"""Score files of labelled orders, and list each line that is not understood. See tests/orders/README.md."""

import sys
from collections import Counter

from tests.orders.scoring import VERDICTS, lines_in, verdict


def main(paths: list[str]) -> None:
    for path in paths:
        verdicts = [(verdict(line), line.typed) for line in lines_in(path)]
        for found, typed in verdicts:
            if found != "understood":
                print(f"  {found}: {typed!r}")
        counts = Counter(found for found, _ in verdicts)
        print(f"{path}: {', '.join(f'{counts[name]} {name}' for name in VERDICTS)}")


if __name__ == "__main__":
    main(sys.argv[1:])
