# Mechanics compose: a maze with hunger, things to collect, a locked hatch and a cat
title: The Larder Raid
intro: >
  Fetch the cheese (c) and the crust (r), and get out by the mousehole (X) before you starve.
  The pin (p) will unlock the hatch (h). Digits are food. The cat (C) is all talk.
maze: |
  ###############
  #>    #     c #
  # ### # ##### #
  # #p       C  #
  # ##### # #####
  #     r # h   #
  ############# #
  #############X#
legend: {c: cheese, r: crust, p: pin, h: hatch, C: Marmalade}
pickup: automatic
goal: {collect: [cheese, crust], text: "Home, with supper. You have won!"}
dead_ends: intended   # dawdle, and you starve
hunger: {life: 50, max_life: 60, globs: 4, poison: 0, food: 4, death: The mouse died.}
items:
  hatch: {is: [door, locked], key: pin}
creatures:
  Marmalade:
    type: animal
    description: a cat too well fed to bother
    moves: wander
    topics:
      hatch, pin: The pin is in the west corner. I would fetch it, but I am lying down.
