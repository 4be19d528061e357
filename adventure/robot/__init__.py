"""The RT-104: its assembler and its machine."""
