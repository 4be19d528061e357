"""The mechanics, one a file. `loading/layout.py` lists them."""
