"""What merels raises. An argument of the wrong type or range raises Python's own exception for that."""


class Error(Exception):
    """The base of the others."""


class RulesError(Error, ValueError):
    """The options make no game."""


class PositionError(Error, ValueError):
    """A position is malformed or impossible."""


class MoveError(Error, ValueError):
    """A move is malformed or illegal, or the game is over."""


class RecordError(Error, ValueError):
    """A game record cannot be read."""


class TableError(Error):
    """The tables cannot answer. The message names the table, and the command that builds it."""


class MissingTableError(TableError):
    """A table that is needed has not been built."""


class FolderError(MissingTableError, FileNotFoundError):
    """The folder that was named for the tables is not there."""


class DamagedTableError(TableError):
    """A table is damaged, unreadable, or from a later release."""


class SolveError(Error):
    """A solve cannot begin or go on. The tables that it has finished are kept."""
