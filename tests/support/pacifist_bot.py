"""A Hatt over Hatt bot that takes no hat if it can help it."""

import re
import sys

for line in sys.stdin:
    reply = "brett-choose" if line.startswith("list_commands") else ""
    if line.startswith("brett-choose"):
        position, moves = line.split(" ; ")
        taken = re.findall(r"(\w+):", position)
        reply = min(moves.split(), key=lambda move: move.split("-")[1] in taken)
    print(f"= {reply}\n", flush=True)
