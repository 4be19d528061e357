"""The terminal front ends. The only importer of prompt_toolkit."""
