"""Saying what to install when a part of MetaGPT needs a package that is not installed."""

import sys
from types import FrameType

from points24.rules.phrase import Phrase, locale_language
from points24.texts.wording import Texts

PACKAGES = {  # those that are not called as their module is
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "docx": "python-docx",
    "faiss": "faiss-cpu",
    "git": "gitpython",
    "google": "google-generativeai",
    "IPython": "ipython",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
    "sparkai": "spark-ai-python",
    "volcenginesdkarkruntime": "volcengine-python-sdk[ark]",
    "websocket": "websocket-client",
}
IMPORTERS = ("metagpt.", "points24.startup.deferred_imports")


class MissingPackages:
    """The last of Python's finders, so it is asked only about a module that no other has found."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if path is None and _importer(sys._getframe(1)).startswith(IMPORTERS):
            from points24.llm.clients.providers import full_install

            key = "full_lacks" if full_install() else "light_lacks"
            words = Phrase(key, module=name, package=PACKAGES.get(name, name.replace("_", "-")))
            # With no `name`, as Python 3.15 would add a guess such as "Did you mean: 'docs'?"
            raise ModuleNotFoundError(Texts(locale_language()).of(words))


def _importer(frame: FrameType) -> str:
    """Name the module whose `import` is being carried out."""
    while frame.f_back and frame.f_globals["__name__"] in ("importlib", "importlib._bootstrap", "_frozen_importlib"):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__"))
