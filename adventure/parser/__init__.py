"""From what a player types to actions."""
