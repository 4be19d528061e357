"""The real program in a terminal emulator."""

import os
import signal
import time

import pexpect
import pyte
from support import COMMAND

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
F2 = "\x1bOQ"


class Terminal:
    def __init__(self, *arguments, columns=80, lines=30, **environment):
        self.screen = pyte.Screen(columns, lines)
        self.stream, self.raw = pyte.Stream(self.screen), ""
        inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        environment = inherited | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
        self.process = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env=environment,
            dimensions=(lines, columns),
            encoding="utf-8",
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
        )
        self.process.delaybeforesend = None
        # The status bar is drawn only in a terminal that says where its cursor is.
        self.screen.write_process_input = self.process.send

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def read(self):
        try:
            data = self.process.read_nonblocking(1 << 16, 0.02)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert self.read() or condition(), f"it exited, showing:\n{self.text}"
            assert time.monotonic() < deadline, f"still showing:\n{self.text}"

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def at_prompt(self):
        self.until(lambda: self.screen.display[self.screen.cursor.y].rstrip().endswith((">", "Q):")))

    def press(self, keys):
        self.process.send(keys)

    def enter(self, line, *expected):
        self.at_prompt()
        self.press(f"{line}\r")
        self.see(*expected)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.process.setwinsize(lines, columns)

    def exit_code(self):
        self.until(lambda: not self.read())
        self.process.close()
        return self.process.exitstatus
