"""What a file may say, and how mistakes in it are reported."""
