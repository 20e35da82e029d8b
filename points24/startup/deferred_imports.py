"""Import the part of MetaGPT that a game needs now, and the rest on first use.

Most of MetaGPT's import time goes on `__init__` files that load every action, role and vendor
SDK, and on large libraries that its core names but a game never calls. On the full install the game
runs the same without this module, only slower to start. The light install lacks most of those libraries.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from lazy_object_proxy import Proxy
from pydantic import BaseModel

PACKAGES = [
    *["gymnasium", "gymnasium.spaces"],
    *["metagpt.utils", "metagpt.provider", "metagpt.actions", "metagpt.roles", "metagpt.environment"],
]
MODULES = [
    *["aiohttp", "anthropic", "chardet", "pandas", "PIL", "requests", "tiktoken"],
    *["git", "git.repo", "git.repo.fun", "openai", "openai.types", "openai.types.chat"],
    *["numpy", "numpy.typing", "gymnasium.utils.seeding", "regex"],
    *["semantic_kernel", "semantic_kernel.orchestration"],  # on Windows
    *["metagpt.utils.ahttp_client", "metagpt.tools.libs"],
]
# Modules that keep their stand-in until first use, because another must be imported before them.
IMPORT_FIRST = {
    "metagpt.tools.tool_registry": "metagpt.tools.libs",  # or it would hold no tools
    "qianfan": "pandas",  # qianfan fakes a pyarrow that breaks the import of pandas
}

_importing = False


@contextmanager
def deferring_imports() -> Iterator[None]:
    """Within this block, importing MetaGPT loads only its core."""
    global _importing
    stand_ins = [name for name in [*MODULES, *IMPORT_FIRST] if name not in sys.modules]
    sys.modules.update({name: _StandIn(name) for name in stand_ins})
    if "tornado" not in sys.modules:  # tenacity loads it if it can, though only --web has a use for it
        sys.modules["tornado"] = None  # type: ignore[assignment]
        stand_ins.append("tornado")
    _importing = True
    BaseModel.model_config["defer_build"] = True  # a class of MetaGPT's gets its validator when it is first used
    try:
        import_module("metagpt")
        for package in PACKAGES:
            _defer_init(package)
        yield
    finally:
        _importing = False
        del BaseModel.model_config["defer_build"]
        for name in set(stand_ins) - set(IMPORT_FIRST):
            del sys.modules[name]
    registry = import_module("metagpt.provider.llm_provider_registry").LLM_REGISTRY
    registry.providers = _Providers(registry.providers)


class _StandIn(ModuleType):
    """Takes a module's place while MetaGPT imports. Whoever uses a name in it gets the real thing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and (_importing or name != "__path__"):
            raise AttributeError(name)
        if _importing:
            return sys.modules.get(f"{self.__name__}.{name}") or _Later(lambda: self._load(name))
        return self._load(name)

    def _load(self, name: str) -> Any:
        if _importing:
            raise ImportError(f"A library needs {self.__name__}.{name} at once. Is it the version that MetaGPT pins?")
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
            import_module(IMPORT_FIRST[self.__name__])
        return getattr(__import__(self.__name__, fromlist=[name]), name)


class _Later(Proxy):
    """A name in a deferred module. It may be subscripted in a type alias without being loaded."""

    def __getitem__(self, key: Any) -> Any:
        return _Later(lambda: self[key]) if _importing else self.__wrapped__[key]


class _Providers(dict[Any, type]):
    def __missing__(self, api_type: Any) -> type:
        """Load the provider of this api_type, which registers itself.

        If it has no module of its own, all are loaded.
        """
        providers = import_module("metagpt.provider")
        if not hasattr(providers, f"{api_type.value}_api"):
            hasattr(providers, "__all__")  # this runs the package's own __init__, which imports them all
        return dict(self)[api_type]


def _defer_init(name: str) -> None:
    """Install a package without running its `__init__`, which is mostly `from submodule import Name`."""
    spec: Any = find_spec(name)
    package = sys.modules[name] = module_from_spec(spec)
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, package)
    source = spec.loader.get_source(name)
    imports = re.findall(r"^from (\S+) import (\w.*)", source, re.MULTILINE)
    homes = {export: module for module, exports in imports if module != name for export in exports.split(", ")}

    def load(export: str) -> Any:
        if export in homes:
            return getattr(import_module(homes[export]), export)
        if export.startswith("__") and export not in ("__all__", "__version__"):
            raise AttributeError(export)
        if find_spec(f"{name}.{export}"):
            return import_module(f"{name}.{export}")
        if not re.search(rf"\b{re.escape(export)}\b", source):  # or a misspelt name would be told as a missing library
            raise AttributeError(f"module {name!r} has no attribute {export!r}")
        del package.__getattr__
        spec.loader.exec_module(package)
        return getattr(package, export)

    package.__getattr__ = load  # type: ignore[method-assign]
