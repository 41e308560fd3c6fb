"""Names for the types that the package passes around. Only type checkers import this."""

from __future__ import annotations

from typing import Any, Generator, List, Optional, Tuple

from hookkit.shell.model import Command, Word
from hookkit.shell.state import State

# The syntax tree is made of tuples that start with their kind, since classes are slow to import.
# scanner.py lists the kinds of part, and parser.py the kinds of node.
Part = Tuple[Any, ...]
Node = Tuple[Any, ...]
RawWord = List[Part]
RawRedirect = List[Any]

Value = Tuple[Word, ...]
# Expanded text, and what may still happen to it: one of the modes in expansion.py.
Piece = Tuple[Word, int]

# The state if a node succeeds and the state if it fails; None for what cannot happen.
Outcome = Tuple[Optional[State], Optional[State]]
Run = Generator[Command, None, Outcome]
Pieces = Generator[Command, None, List[Piece]]
