"""Othello cases that many tests use, and readers of the public test data."""

import re
from collections import namedtuple


def moves_of(transcript):
    return re.findall("[a-h][1-8]", transcript)


PASS = moves_of("f5f6d3g5h5h4f7h6")  # Black must pass; White has c5 and e7.
WIPE = moves_of("f5d6c5f4e7f6g5e6e3")  # Over: discs 13-0, score 64-0.
LONG = moves_of("f5d6c3d3c4")  # An exact solve from here never ends.
START = "-" * 27 + "OX------XO" + "-" * 27 + " X"
END8 = "-OOOOOX--XXXOOOO-XXOXXOOOXOXOOXOXXXOOXOOOOOOXOXO-OOOOXXOO-OO--XO X"
END8_GAME = moves_of("f5f6d3e3g7c6f3g2g3g6c5g4h6e6c7c4e7c2h5f2h3h7e2d6b4f1d1c3b3h8f4b1d2a4g1b6d7e1"
                     "b7c8f7h4b5a8g8c1b2a6g5h2a5d8")
END8_SCORES = {"a1": 8, "h1": -22, "f8": -22, "b8": -32, "a3": -34, "a7": -34, "e8": -38}
# Finished boards with empty squares: the board, GTP's result, and the two scores.
EARLY_ENDS = [("XX" + "-" * 60 + "OO X", "0", [32, 32]), ("X" + "-" * 61 + "OO X", "W+62", [1, 63])]


def fforum_lines(folder, first, last):
    """The OBF lines of FForum problems `first` to `last`."""
    files = [folder / f"fforum-{span}.obf" for span in ("1-19", "20-39", "40-59", "60-79")]
    lines = [line for file in files for line in file.read_text().splitlines() if line.strip()]
    return lines[first - 1:last]


def listed_scores(obf_line):
    return {move.lower(): int(score)
            for move, score in re.findall(r"([A-Ha-h][1-8]):([-+]\d+)", obf_line)}


# The scores are Black's: the real one, and that with perfect play after `perfect_ply` moves.
WthorGame = namedtuple("WthorGame", "moves score perfect_score perfect_ply")


def wthor_games(file):
    data = file.read_bytes()
    for start in range(16, len(data), 68):
        record = data[start:start + 68]
        moves = ["_abcdefgh"[code % 10] + str(code // 10) for code in record[8:] if code]
        yield WthorGame(moves, record[6], record[7], 60 - (data[14] or 22))
