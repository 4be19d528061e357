# A labyrinth of twelve rooms where the way back is seldom the opposite way
title: The Twisty Labyrinth
intro: Find the Spellbook, the Potion and the Wand. The way back is seldom the way you would think.
start: Round Cleft
pickup: automatic
goal: {collect: [Spellbook, Potion, Wand]}
rooms:
  Crooked Passage:
    neighbors: {east: Long Passage, south: Long Chamber, west: Old Crawl}
  Long Passage:
    neighbors: {north: Long Chamber, east: Crooked Passage, south: Narrow Chamber, west: Quiet Gallery}
  Quiet Gallery:
    neighbors: {west: Long Passage}
    items: [Potion]
  Old Crawl:
    neighbors: {north: Crooked Passage, east: Narrow Vault, south: Quiet Chamber}
  Narrow Chamber:
    neighbors: {south: Long Passage}
  Long Chamber:
    neighbors: {north: Quiet Crawl, south: Long Passage, west: Crooked Passage}
  Quiet Crawl:
    neighbors: {north: Long Chamber, west: Old Vault}
    items: [Spellbook]
  Narrow Vault:
    neighbors: {east: Old Crawl, west: Quiet Chamber}
    items: [Wand]
  Quiet Chamber:
    neighbors: {north: Round Alcove, south: Narrow Vault, west: Old Crawl}
  Old Vault:
    neighbors: {north: Round Cleft, east: Quiet Crawl}
  Round Alcove:
    neighbors: {north: Round Cleft, east: Quiet Chamber}
  Round Cleft:
    neighbors: {north: Round Alcove, west: Old Vault}
