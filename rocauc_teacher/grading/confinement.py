"""Giving up a process's rights for good, and those of all that it starts, by the operating system's own means."""

import ctypes
import errno
import json
import os
import struct
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rocauc_helpers.files.course import COURSE, DOCS, PACKAGE

# What Python and its packages load from the system. Not all of /usr, where containers keep their users' work.
SYSTEM = [
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/fonts", "/etc/mime.types", "/etc/apache2/mime.types", "/dev/urandom"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
    *("/System/Library", "/Library/Fonts", "/opt/homebrew/Cellar", "/usr/local/Cellar", "/var/db/timezone"),
]

# Linux's numbers, from linux/landlock.h, linux/prctl.h, linux/capability.h and seccomp.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE, READ, LIST, TRUNCATE = 1, 2, 4, 8, 1 << 14
MAKE_DEVICE, SCOPE_SIGNALS, NO_NEW_PRIVILEGES, CAPABILITIES_3 = 1 << 6 | 1 << 11, 2, 38, 0x20080522
ALLOW, ANSWER, MASKED_EQUAL = 0x7FFF0000, 0x00050000, 7

# Landlock guards what a file holds, but not its permissions, nor every kind of connection. So only these calls exist.
HARMLESS_CALLS = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fcntl flock fsync
    fdatasync ftruncate sendfile copy_file_range stat lstat fstat newfstatat statx statfs fstatfs access faccessat
    faccessat2 readlink readlinkat getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename
    renameat renameat2 symlink symlinkat link linkat brk mmap mremap munmap mprotect madvise msync membarrier futex
    rseq set_robust_list set_tid_address arch_prctl clone clone3 fork vfork execve wait4 waitid exit exit_group kill
    tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall pause
    alarm setitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times poll ppoll select
    pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 sendto recvfrom getsockname shutdown getpid
    getppid gettid getpgrp getuid geteuid getgid getegid getgroups getrlimit getrusage getrandom uname sysinfo
    sched_yield sched_getaffinity
"""
# These report success and do nothing. Copying a file then works in the scratch folder, and no process leaves its group.
IGNORED_CALLS = "chmod fchmod fchmodat fchmodat2 utimensat listxattr llistxattr setsid setpgid"


def confine(writable: Sequence[Path], readable: Sequence[Path], hidden: Sequence[Path]) -> None:
    """Keep only the right to read Python, its packages and `readable`, and to change `writable`.

    Whatever is `hidden` stays closed even if it lies among those. Raises OSError if this system cannot do it.
    """
    hidden = [path.resolve() for path in (COURSE, DOCS, *hidden)]  # A wheel has the solutions inside the package.
    readable = sorted({path.resolve() for path in (*_software(), *readable) if path.exists()})
    if sys.platform == "linux":
        _limit_files(writable, readable, hidden)
        _limit_calls()
    elif sys.platform == "darwin":
        profile = _seatbelt_profile(writable, readable, hidden)
        _check(ctypes.CDLL(None, use_errno=True).sandbox_init(profile.encode(), 0, (ctypes.c_char_p * 1)()), "Seatbelt")
    else:
        raise OSError(sys.platform)


def landlock_version() -> int:
    """Below 1 if there is no Landlock. From 6 on, which is Linux 6.12, it also stops signals to other programs."""
    return _system_call(CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0


def _software() -> Iterator[Path]:
    """Not the whole of an environment's folder, nor of sys.path, since either can be the course's own folder."""
    yield from map(Path, [*SYSTEM, sys.executable, sysconfig.get_path("stdlib")])
    for prefix in (sys.prefix, sys.base_prefix):
        yield from (Path(prefix, part) for part in ("bin", "lib", "lib64", "share", "pyvenv.cfg"))
    yield from (folder for folder in map(Path, sys.path) if folder.name in ("site-packages", "dist-packages"))
    yield from (PACKAGE, Path(__file__).parents[1])


def _limit_files(writable: Sequence[Path], readable: Sequence[Path], hidden: Sequence[Path]) -> None:
    version = _check(landlock_version(), "Landlock")
    if len(list(Path("/proc/self/task").iterdir())) > 1:
        raise OSError("Landlock: a thread has already started, and would stay free")
    everything = (1 << {1: 13, 2: 14}.get(version, 15)) - 1  # Later versions know more rights.
    handled = struct.pack("QQQ", everything, 0, SCOPE_SIGNALS if version >= 6 else 0)
    ruleset = _check(_system_call(CREATE_RULESET, handled, len(handled), 0), "Landlock")
    rules = [*_around(readable, hidden), (Path(os.devnull), READ | WRITE | TRUNCATE)]
    for path, rights in [*rules, *((folder, ~MAKE_DEVICE) for folder in writable)]:
        rights &= everything if path.is_dir() else everything & ~LIST
        handle = os.open(path, os.O_PATH)
        _check(_system_call(ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, handle), 0), "Landlock")
        os.close(handle)
    system = ctypes.CDLL(None, use_errno=True)
    _check(system.prctl(*map(ctypes.c_ulong, (NO_NEW_PRIVILEGES, 1, 0, 0, 0))), "prctl")
    _check(system.capset(struct.pack("Ii", CAPABILITIES_3, 0), bytes(24)), "capset")  # Root's extra powers.
    _check(_system_call(RESTRICT_SELF, ruleset, 0), "Landlock")
    os.close(ruleset)


def _around(paths: Iterable[Path], hidden: Sequence[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only grant. So a folder with something hidden in it is granted piece by piece."""
    for path in paths:
        if path in hidden:
            continue
        if any(each.is_relative_to(path) for each in hidden):
            yield path, LIST
            yield from _around([child for child in path.iterdir() if not child.is_symlink()], hidden)
        else:
            yield path, READ | LIST | EXECUTE


def _limit_calls() -> None:
    import socket
    import termios

    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ANSWER | errno.ENOSYS))  # Libraries then fall back on older calls.

    def add(action: int, name: str, *conditions: tuple[int, int, int]) -> None:
        """A condition is an argument's place, a mask, and what the masked argument must equal."""
        packed = b"".join(struct.pack("IIQQ", place, MASKED_EQUAL, mask, value) for place, mask, value in conditions)
        if (call := seccomp.seccomp_syscall_resolve_name(name.encode())) >= 0:  # No processor has them all.
            _check(seccomp.seccomp_rule_add_array(rules, action, call, len(conditions), packed), "seccomp")

    for name in HARMLESS_CALLS.split():
        add(ALLOW, name)
    for name in IGNORED_CALLS.split():
        add(ANSWER, name)
    add(ANSWER | errno.EACCES, "socket")
    add(ALLOW, "socketpair", (0, 0xFF, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM))  # For asyncio. It leads nowhere.
    add(ALLOW, "prlimit64", (0, 0xFFFFFFFF, 0))  # Its own limits only.
    for request in (termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX):
        add(ALLOW, "ioctl", (1, 0xFFFFFFFF, request))
    # Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
    for name, place in (("open", 1), ("openat", 2)):
        for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
            add(ALLOW, name, (place, mask, value))
    _check(seccomp.seccomp_load(rules), "seccomp")


def _seatbelt_profile(writable: Sequence[Path], readable: Sequence[Path], hidden: Sequence[Path]) -> str:
    """The last rule that fits counts. Reading every sysctl would show other programs' environments."""

    def under(paths: Iterable[Path]) -> str:
        return " ".join(f"(subpath {json.dumps(str(path.resolve()), ensure_ascii=False)})" for path in paths)

    inside = [path for path in hidden if any(path.is_relative_to(folder) for folder in readable)]
    return f"""(version 1) (deny default)
        (allow process-fork process-exec file-read-metadata)
        (allow signal process-info* (target same-sandbox))
        (allow sysctl-read (sysctl-name-regex #"^(hw|machdep|kern[.](os|hostname|version|argmax|maxfiles|usrstack))"))
        (allow file-read* (literal "/") {under(readable)})
        {f"(deny file-read-data {under(inside)})" if inside else ""}
        (allow file-read* file-write* {under([*writable, Path(os.devnull)])})"""


def _system_call(*arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    return ctypes.CDLL(None, use_errno=True).syscall(*widened)


def _check(result: int, name: str) -> int:
    if result < 0:
        raise OSError(f"{name}: {os.strerror(ctypes.get_errno() or -result)}")
    return result
