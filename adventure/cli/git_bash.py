"""Git Bash's window, which Windows shows to a program as a pair of pipes and not as a terminal."""

import re
import sys


def is_git_bash_window() -> bool:
    return all(re.search(r"(msys|cygwin)-\w+-pty\d+-", pipe_name(descriptor)) for descriptor in (0, 1))


def pipe_name(descriptor: int) -> str:
    if sys.platform != "win32":
        return ""
    import ctypes
    import msvcrt

    file_name_info = 2
    buffer = ctypes.create_string_buffer(1024)
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    ctypes.windll.kernel32.GetFileInformationByHandleEx(handle, file_name_info, buffer, len(buffer))
    return buffer.raw[4:].decode("utf-16-le", "replace")
