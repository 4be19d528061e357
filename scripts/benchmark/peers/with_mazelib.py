"""Generates a 1001x1001 maze with the same algorithm as ours, depth first."""

from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

maze = Maze(1)
maze.generator = BacktrackingGenerator(500, 500)
maze.generate()
maze.generate_entrances()
print(maze.tostring(entrances=True))
