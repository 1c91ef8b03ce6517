"""Where the installed Python keeps the solver's machine code."""

from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator


class InstalledCacheLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Numba's own names a folder for the source's whole path, which differs with each user."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return Path(py_file).parent.name
