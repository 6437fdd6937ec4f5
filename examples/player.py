#!/usr/bin/env python3
"""A minimal Kōnane player that speaks UGI: it leaves its opponent as few jumps as it can.

Enter it with: konane tournament "ugi:python3 examples/player.py" R A
"""

import sys

Cell = tuple[int, int]  # file and rank, from 0 at the bottom left
Board = dict[Cell, str]  # x, o or .

OTHER = {"x": "o", "o": "x"}
STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def name(cell: Cell) -> str:
    """The name of a square, such as e4."""
    prefix, letter = divmod(cell[0], 26)
    return f"{chr(96 + prefix) if prefix else ''}{chr(97 + letter)}{cell[1] + 1}"


def jumps(board: Board, side: str) -> dict[str, Board]:
    """Each jump of `side`, with the board after it."""
    found = {}
    for origin in (cell for cell, stone in board.items() if stone == side):
        for right, up in STEPS:
            at, after = origin, board
            while True:
                over = (at[0] + right, at[1] + up)
                landing = (over[0] + right, over[1] + up)
                if board.get(over) != OTHER[side] or board.get(landing) != ".":
                    break
                at, after = landing, after | {at: ".", over: ".", landing: side}
                found[f"{name(origin)}-{name(landing)}"] = after
    return found


def removal(board: Board, side: str, holes: list[Cell]) -> Cell:
    """The stone nearest the middle, beside the hole if there is one. Failing the middle, a corner."""
    right, top = max(board)

    def off_centre(cell: Cell) -> int:
        return max(abs(2 * cell[0] - right), abs(2 * cell[1] - top))

    own = [cell for cell, stone in board.items() if stone == side]
    if holes:
        beside = [(holes[0][0] + across, holes[0][1] + up) for across, up in STEPS]
        return min((cell for cell in own if cell in beside), key=off_centre)
    best = min(own, key=off_centre)
    return best if off_centre(best) <= 1 else own[0]


def choose(board: Board, side: str) -> str:
    """The move to play. Put your own search here."""
    holes = [cell for cell, stone in board.items() if stone == "."]
    if len(holes) == "xo".index(side):
        return name(removal(board, side, holes))
    options = jumps(board, side)
    return min(
        options, key=lambda move: len(jumps(options[move], OTHER[side])), default="none"
    )


def main() -> None:
    """Answers commands until the end of input."""
    board: Board = {}
    side = "x"
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name minimal\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "fen", text, side]:
                rows = text.split("/")
                board = {
                    (file, len(rows) - 1 - row): stone
                    for row, cells in enumerate(rows)
                    for file, stone in enumerate(cells)
                }
            case ["go", *_]:
                print("bestmove", choose(board, side), flush=True)
            case ["quit"]:
                break


if __name__ == "__main__":
    main()
