# Keep a hungry rat alive in real time: eat the food, and mind the poison
title: The Hungry Rat
intro: You are the rat (@). Digits are food, and bigger is better; ! is poison. Last 200 hours to win.
cage: {columns: 22, rows: 13}
dead_ends: intended   # wander too far from the food and it is too late
hunger:
  life: 24
  max_life: 40
  globs: 12
  poison: 22
  sizes: 3
  food: 4
  survive: 200
  tick: 450
