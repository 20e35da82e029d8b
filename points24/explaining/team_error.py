"""The error of an ExplainingTeam. It is in a file of its own, so that it can be imported without MetaGPT."""


class TeamError(Exception):
    """A role has failed. The text is the explanation, and `__cause__` is the error that the role raised."""

    __module__ = "points24"

    def _render_traceback_(self) -> list[str]:
        """Give the lines that a notebook shows in place of a traceback."""
        return str(self).splitlines()
