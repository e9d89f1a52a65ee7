"""Run the course with nothing installed but Python 3.11 or newer.

    python run.py start [FOLDER]      open the course in JupyterLab
    python run.py test [ARGUMENTS]    run the tests but for the slow ones and the browser's; arguments go to pytest
    python run.py grade SUBMISSIONS   mark a folder of homework
    python run.py term MARKS...       join the weeks' marks into one sheet
    python run.py project ROSTER      give each student a vendor's model to audit
    python run.py report NOTEBOOK     save a notebook's results as a web page
    python run.py site                build the course as a static web site

The first run installs what is needed into .venv, beside this file. Add --help to a command for its options.
For Japanese (日本語), add --lang ja to any command but test, as in: python run.py start --lang ja
"""

import ast
import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This course needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See docs/install.md.")

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = ["-P", "-m", "pip", "--disable-pip-version-check"]
INSTALL = ["install", "--no-user", "--target=", f"--prefix={VENV}"]  # Wherever pip's own settings would put things.
UNFINISHED = VENV / "unfinished"  # Exists until the first install has succeeded.
INSTALLED = VENV / "installed.txt"  # What the last successful install was made from.
EXTRAS = ["", "[site]", "[test]"]  # Each includes those before it.
UTF8 = {"PYTHONIOENCODING": "utf-8"}  # For commands whose output we read.

# pip's network settings, and the variables that give them to uv.
UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "trusted-host": "UV_INSECURE_HOST",
    "proxy": "ALL_PROXY",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
}
# What a failed step prints, and what that means. The first match wins, as one fault leads to those below it.
CAUSES = {
    "No module named (venv|ensurepip)": "Python lacks venv. On Debian or Ubuntu: sudo apt install python3-venv",
    r"Errno 28\]|WinError 112|quota exceeded": "The disk is full. The course needs about 1 GB.",
    "Long Path|WinError 206": r"The folder's path is too long for Windows. Move it to a short one, such as C:\course.",
    r"\[Errno (13|30)\]|WinError (5|32)\]": "A file is read-only or in use. Stop JupyterLab, or move this folder.",
    "Failed building wheel|metadata-generation-failed": "A package has no wheel for this Python, and did not compile.",
    "CERTIFICATE_VERIFY_FAILED": "The network's certificate is not trusted. Ask for its file, and name it in PIP_CERT.",
    "connection broken|timed out": "The package index cannot be reached. Check the network, and pip's proxy setting.",
    "No matching distribution|ResolutionImpossible": "The index offers no locked version of a package for this Python.",
}
REDIRECT = """# Written by run.py: import the package from the folder that holds .venv.
import importlib.util, pathlib, sys
spec = importlib.util.spec_from_file_location(__name__, pathlib.Path(sys.prefix).parent / __name__ / "__init__.py")
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


def step(*command: str | Path) -> None:
    """Run a command with its output in view. If it fails, stop and say why."""
    said = []
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | UTF8, stdout=PIPE, stderr=STDOUT) as run:
        for line in run.stdout or []:
            said.append(line.decode(errors="replace").rstrip())
            print(said[-1], flush=True)
    if run.returncode:
        causes = (cause for sign, cause in CAUSES.items() if re.search(sign, "\n".join(said)))
        sys.exit(f"\nThe install failed. {next(causes, 'The reason is just above.')}\nSee docs/install.md.")


def create_environment() -> None:
    """Make .venv, over the remains of an interrupted attempt if there are any."""
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    # Not `venv --clear`, which would remove the mark along with the half-written packages.
    for packages in VENV.glob("[Ll]ib"):
        shutil.rmtree(packages)
    step(sys.executable, "-P", "-m", "venv", "--without-pip", VENV)


def site_packages() -> list[Path]:
    return [*VENV.glob("Lib/site-packages"), *VENV.glob("lib/*/site-packages")]


def link_package() -> None:
    """Put a module in place of the editable install's .pth file, which Windows misreads and iCloud can hide."""
    for folder in site_packages():
        for package in ("rocauc_helpers", "rocauc_teacher"):
            (folder / f"{package}.py").write_text(REDIRECT)
        for file in folder.glob("*rocauc_helpers.pth"):
            file.unlink()


def find_pip() -> list[str]:
    """The command for a pip that installs into .venv. Borrowing this Python's saves seconds."""
    borrowed = [sys.executable, *PIP, "--python", str(PYTHON)]
    if subprocess.call([*borrowed, "--version"], stdout=DEVNULL, stderr=DEVNULL) == 0:
        return borrowed
    step(PYTHON, "-P", "-m", "ensurepip")
    return [str(PYTHON), *PIP]


def pip_settings(pip: list[str]) -> dict[str, str]:
    """What `pip install` would take from pip's files and variables."""
    listed = subprocess.run([*pip, "config", "list"], env=os.environ | UTF8, capture_output=True).stdout.decode()
    return {
        name: ast.literal_eval(value).strip().replace("\n", " ")
        for section in ("global", "install", ":env:")  # Later ones win.
        for name, value in re.findall(rf"^{section}\.([\w-]+)=(.*)", listed, re.MULTILINE)
    }


def install_with_uv(pip: list[str], wanted: list[str]) -> bool:
    """Try uv, which is several times quicker than pip. False if it cannot be had, or fails."""
    settings = pip_settings(pip)
    if "no-index" in settings:  # uv has no variable for it.
        return False
    if subprocess.call([*pip, *INSTALL, "-q", "--only-binary=uv", "-c", LOCK.name, "uv"], cwd=ROOT):
        return False
    environment = os.environ | {UV_VARIABLES[name]: settings[name] for name in UV_VARIABLES if settings.get(name)}
    # Like pip, trust the system's certificates and search every index. OneDrive refuses the links to uv's cache.
    options = ["--system-certs", "--index-strategy=unsafe-best-match", "--no-cache", "--python", PYTHON]
    command = [PYTHON, "-P", "-m", "uv", "pip", "install", *options, *wanted]
    return not subprocess.call(command, cwd=ROOT, env=environment)


def compile_in_background() -> "subprocess.Popen[bytes]":
    """Write the packages' bytecode, which makes lessons start sooner, while the user gets going."""
    command = [PYTHON, "-P", "-m", "compileall", "-x", r"site-packages.*\Wtests\W", *site_packages()]
    return subprocess.Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)


def install(extras: str) -> None:
    """Bring .venv up to date with the lock file. This needs the network only when something has changed."""
    # The folder's path counts too, because the `rocauc` command holds it.
    recipe = hashlib.sha256(bytes(ROOT) + LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if not VENV.exists() or UNFINISHED.exists():
        print(f"Setting up {VENV}. This happens once.", flush=True)
        create_environment()
    elif not PYTHON.exists():
        sys.exit(f"{VENV} has lost its Python. Delete that folder and run this again.")
    elif INSTALLED.exists() and INSTALLED.read_text() in [recipe + name for name in EXTRAS[EXTRAS.index(extras) :]]:
        return
    wanted = ["--constraint", LOCK.name, "pip", "--editable", f".{extras}"]
    link_package()  # An earlier install's .pth file can keep Python from starting at all.
    pip = find_pip()
    try:
        if not install_with_uv(pip, wanted):
            print("Installing with pip, which takes a few minutes.", flush=True)
            step(*pip, *INSTALL, "--no-compile", *wanted)
    finally:
        link_package()
    INSTALLED.write_text(recipe + extras)
    UNFINISHED.unlink(missing_ok=True)
    compile_in_background()


def hand_over(module: str, arguments: list[str]) -> None:
    """Let a module in .venv take this process's place, so that Ctrl+C and the exit code are its own."""
    # -P keeps a learner's own random.py or numpy.py, in the current folder, from being imported.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name == "nt":  # Windows cannot replace a process.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    command = arguments[0] if arguments else None
    if command == "test":
        install("[test]")
        os.chdir(ROOT)
        hand_over("pytest", ["-n", "auto", "--maxprocesses", "4", "-m", "not browser and not slow", *arguments[1:]])
    elif command in ("start", "grade", "term", "project", "report", "site", "--version"):
        install("[site]" if command == "site" else "")
        hand_over("rocauc_helpers.cli", arguments)
    elif command in ("-h", "--help"):
        print(__doc__)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # A redirected Windows console lacks most letters.
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to try again.")
    except OSError as error:
        sys.exit(str(error))
