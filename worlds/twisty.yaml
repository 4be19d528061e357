# A labyrinth of twelve rooms where the way back is seldom the opposite way
title: The Twisty Labyrinth
intro: Find the Spellbook, the Potion and the Wand. The way back is seldom the way you would think.
start: Round Cleft
pickup: automatic
goal: {collect: [Spellbook, Potion, Wand]}
rooms:
  Crooked Passage:
    description: The walls lean one way, think better of it, and lean the other.
    neighbors: {east: Long Passage, south: Long Chamber, west: Old Crawl}
  Long Passage:
    description: Your footsteps go on ahead of you, and are some time coming back.
    neighbors: {north: Long Chamber, east: Crooked Passage, south: Narrow Chamber, west: Quiet Gallery}
  Quiet Gallery:
    description: Pale curtains of stone hang in folds, as if a performance were about to begin.
    neighbors: {west: Long Passage}
    items: [Potion]
  Old Crawl:
    description: The rock is polished smooth by centuries of knees.
    neighbors: {north: Crooked Passage, east: Narrow Vault, south: Quiet Chamber}
  Narrow Chamber:
    description: Cold stone brushes both your shoulders. Even the dark has to stand sideways.
    neighbors: {south: Long Passage}
  Long Chamber:
    description: Stumps of pillars stand in rows, like guests at a table that has been taken away.
    neighbors: {north: Quiet Crawl, south: Long Passage, west: Crooked Passage}
  Quiet Crawl:
    description: Soft grey dust swallows every sound but your own pulse.
    neighbors: {north: Long Chamber, west: Old Vault}
    items: [Spellbook]
  Narrow Vault:
    description: Ribs of black stone meet high overhead, as close as praying hands.
    neighbors: {east: Old Crawl, west: Quiet Chamber}
    items: [Wand]
  Quiet Chamber:
    description: A drop of water gathers on the roof, trembles, and does not fall.
    neighbors: {north: Round Alcove, south: Narrow Vault, west: Old Crawl}
  Old Vault:
    description: Names were carved here once. The damp has read them down to nothing.
    neighbors: {north: Round Cleft, east: Quiet Crawl}
  Round Alcove:
    description: The hollow is as smooth as the inside of a shell, and murmurs like one.
    neighbors: {north: Round Cleft, east: Quiet Chamber}
  Round Cleft:
    description: Vanished water has scoured the rock into rings, which glitter faintly with salt.
    neighbors: {north: Round Alcove, west: Old Vault}
