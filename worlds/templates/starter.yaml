# A starter world. Change anything; `adventure check THIS-FILE` finds the mistakes and proves that it can be won.
title: The Locked Garden
intro: There is a pear in the walled garden with your name on it.
start: kitchen
links: two-way   # adds the way back for each exit

rooms:
  kitchen:       # the id, which exits and rules use
    name: Kitchen
    description: A kettle ticks as it cools. A green door leads north, and the pantry is east.
    neighbors:
      east: pantry
      north: {to: garden, door: green door}
    creatures:
      - name: Gran
        type: npc   # or animal
        description: shelling peas
        topics:     # ask Gran about key
          key, door, garden: Have you looked in the jar, dear?
  pantry:
    name: Pantry
    description: Shelves climb out of sight.
    items: [jar, biscuit]
  garden:
    name: Walled Garden
    description: One old tree leans on the wall, with a pear just out of reach.
    items: [tree]

items:   # an item that is placed but not listed here is a plain portable one
  jar: {is: [container, openable], items: [small key]}
  biscuit: {is: edible}
  green door: {is: [door, locked], key: small key}
  tree: {is: scenery, description: It looks as though a good shake would do it.}
  pear: {is: edible}   # placed nowhere, until the first rule moves it

rules:   # `when` a command is given, `if` something holds, `do` something after it or `instead` of it
  - when: [shake tree, push tree]
    once: yes
    do:
      - say: The pear thumps into the grass.
      - move: {pear: here}
      - score: 1
  - when: eat pear
    do:
      - win: It was worth it.
