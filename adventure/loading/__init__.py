"""From files to worlds."""
