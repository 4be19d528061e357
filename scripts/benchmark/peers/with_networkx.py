"""Builds a maze's graph and prints a shortest path."""

import sys

import networkx

with open(sys.argv[1]) as file:
    cells = {
        (row, column): tile for row, line in enumerate(file) for column, tile in enumerate(line) if tile not in "#\n"
    }
graph = networkx.Graph()
for row, column in cells:
    graph.add_edges_from(((row, column), cell) for cell in ((row + 1, column), (row, column + 1)) if cell in cells)
start, end = (next(cell for cell, tile in cells.items() if tile in marks) for marks in ("^>v<", "X"))
print("\n".join(map(str, networkx.shortest_path(graph, start, end))))
