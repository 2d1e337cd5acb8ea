"""The one error that users are meant to see."""


class CommfindError(Exception):
    """A problem that the user can fix. The message names the file or setting, the value and the fix."""
