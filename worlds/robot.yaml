# A maze for the RT-104: try `adventure robot robot wall-follower --animate`
title: The Robot's Maze
# Columns and rows, then a value a cell: 1 for a wall to the north, 2 for one to the west, 4 for an exit.
maze: |
  7 5
  3 1 1 3 1 1 3
  2 3 2 0 2 2 0
  2 2 1 1 2 1 3
  2 0 3 2 1 2 0
  2 1 2 1 1 0 5
