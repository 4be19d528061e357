# Hard because most crossings lose, and the win means ferrying things back after they have reached the goal.
title: The Ferry
intro: >
  Land all five on the far bank. The punt takes you and two more, held in your arms. Left alone, the wolf kills
  the dog, the dog the cat, the cat the mouse, and the mouse eats the cheese.
start: near bank
carry: 2
dead_ends: intended
kinds:
  cargo: {}
  bank: {details: {river: Deep and fast.}}
rooms:
  near bank:
    is: bank
    description: The river runs to the east.
    items: [punt, wolf, dog, cat, mouse, cheese]
    east: {to: far bank, if: {in: punt}, say: You pole across., refuse: You need to be in the punt.}
  far bank:
    is: bank
    description: The market road. The river runs to the west.
    west: {to: near bank, if: {in: punt}, say: You pole back., refuse: You need to be in the punt.}
items:
  punt: {is: vehicle, aliases: [boat]}
  wolf: {is: cargo}
  dog: {is: cargo}
  cat: {is: cargo}
  mouse: {is: cargo}
  cheese: {is: cargo}
rules:
  - when: put anything in punt
    instead: [refuse: The punt leaks. Hold what you carry.]
  - when: drop anything
    if: {in: punt}
    instead: [refuse: Get out of the punt first.]
  - when: enter far bank
    do:
      - {if: {at: {wolf: near bank, dog: near bank}}, then: [lose: The wolf kills the dog.]}
      - {if: {at: {dog: near bank, cat: near bank}}, then: [lose: The dog kills the cat.]}
      - {if: {at: {cat: near bank, mouse: near bank}}, then: [lose: The cat kills the mouse.]}
      - {if: {at: {mouse: near bank, cheese: near bank}}, then: [lose: The mouse eats the cheese.]}
  - when: enter near bank
    do:
      - {if: {at: {wolf: far bank, dog: far bank}}, then: [lose: The wolf kills the dog.]}
      - {if: {at: {dog: far bank, cat: far bank}}, then: [lose: The dog kills the cat.]}
      - {if: {at: {cat: far bank, mouse: far bank}}, then: [lose: The cat kills the mouse.]}
      - {if: {at: {mouse: far bank, cheese: far bank}}, then: [lose: The mouse eats the cheese.]}
  - when: every turn
    if: {at: {every cargo: far bank}}
    do: [win: All five go on to market.]
