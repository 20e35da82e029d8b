"""Getting a role's real error back. `Role.run` raises a bare Exception in its place, whose text is a traceback."""


def real_error(raised: Exception) -> BaseException:
    is_a_wrapper = type(raised) is Exception and "Traceback (most recent call last)" in str(raised)
    return (is_a_wrapper and raised.__context__) or raised
