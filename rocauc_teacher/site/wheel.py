"""The package as a wheel for Colab, packed from the copy that is running, whether a checkout or an installed one."""

import base64
import hashlib
import io
import re
import zipfile
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.text import refusal

# The notebooks include the solutions.
LEFT_OUT = {"notebooks", "docs", "__pycache__"}
# Colab has its own front end. Adding JupyterLab would be slow, and could upgrade the server that it runs on.
NEEDLESS = re.compile(r"^Requires-Dist: jupyterlab.*\n", re.MULTILINE)
WHEEL = "Wheel-Version: 1.0\nGenerator: rocauc\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack_wheel() -> tuple[str, bytes]:
    """The file's name, and its content."""
    try:
        installed = distribution(PACKAGE.name)
    except PackageNotFoundError:
        raise refusal("--url needs the package to be installed. Use `python run.py site`.") from None
    stem = f"{PACKAGE.name}-{installed.version}"
    about = {name: installed.read_text(name) or "" for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    about |= {"METADATA": NEEDLESS.sub("", about["METADATA"]), "WHEEL": WHEEL}
    paths = [path for path in sorted(PACKAGE.rglob("*")) if _belongs(path)]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # With no date, so that it repeats.
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _belongs(path: Path) -> bool:
    parts = path.relative_to(PACKAGE).parts
    return path.is_file() and not any(part in LEFT_OUT or part.startswith(".") for part in parts)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
