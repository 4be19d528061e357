"""From events and worlds to words and pictures."""
