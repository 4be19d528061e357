# Win over a lodging house where the animals like it clean and the people do not
title: Number Nine, Mulberry Row
intro: >
  Your aunt has left you her lodging house, lodgers and all. The animals like a
  room clean; the people like it lived in. Whatever you do to a room, everyone in
  it will let you know what they think.


  Raise your respect above 80 and the house is truly yours. Let it fall to 0 and
  you are out on the step. Try 'clean' and 'dirty', and remember that anyone can
  be asked to help ('Biscuit:clean') or to step outside ('Biscuit:north').
capacity: 5
respect:
  win_text: >
    At supper somebody has left the good chair empty, and it takes you a moment to
    see that it is for you. Number Nine is yours. You have won!
  lose_text: >
    The lodgers hold a meeting, and the animals attend. Your suitcase is on the
    step before dark. You have lost.
rooms:
  hall:
    name: Front Hall
    description: Nine coats hang on six pegs. The barometer has said Change since before you were born.
    state: half-dirty
    neighbors: {north: stairs, east: parlour, west: dining room}
    creatures:
      - {name: Robin, type: pc, description: the new owner of all this}
      - {name: Biscuit, type: animal, description: a spaniel who wipes his own feet}
      - {name: Odile, type: npc, description: a sculptor shedding plaster as she talks}
  parlour:
    name: Parlour
    description: The best room, kept for visitors who never come. Every cushion has been sat on by a cat.
    state: half-dirty
    neighbors: {west: hall, north: library}
    creatures:
      - {name: Duchess, type: animal, description: a white cat with standards}
      - {name: Barnaby, type: npc, description: a retired major eating toast over the carpet}
  dining room:
    name: Dining Room
    description: One long table, with breakfast at this end and last night's card game at the other.
    state: dirty
    neighbors: {east: hall, north: kitchen}
    creatures:
      - {name: Wim, type: npc, description: a medical student asleep beside his notes}
  stairs:
    name: Foot of the Stairs
    description: Everything on its way upstairs waits here, some of it for years.
    state: dirty
    neighbors: {south: hall, west: kitchen, east: library, up: landing, down: cellar}
  kitchen:
    name: Kitchen
    description: The range is never allowed to go out. Five people and a goose claim the seat beside it.
    state: half-dirty
    neighbors: {south: dining room, east: stairs, north: scullery}
    creatures:
      - {name: Marguerite, type: npc, description: a cook who files by smell}
      - {name: Tam, type: npc, description: her nephew and taster}
      - {name: Admiral, type: animal, description: a goose on a tour of inspection}
      - {name: Pepper, type: animal, description: a terrier watching the floor for developments}
  scullery:
    name: Scullery
    description: Two stone sinks and a mangle. A hatch in the floor gives on to the coal chute.
    state: clean
    neighbors:
      south: kitchen
      east: garden
      down: {to: cellar, one_way: true}
  library:
    name: Library
    description: Your aunt shelved her books by how much she agreed with them. The top shelf needs a ladder.
    state: dirty
    neighbors: {south: parlour, west: stairs, north: conservatory}
    creatures:
      - {name: Ingrid, type: npc, description: a translator walled in by dictionaries}
  conservatory:
    name: Conservatory
    description: Warm, green and dripping. A vine has let itself in through the roof.
    state: clean
    neighbors: {south: library, west: garden}
    creatures:
      - {name: Sultan, type: animal, description: a tortoise who remembers better management}
  garden:
    name: Garden
    description: A square of lawn, a mulberry tree, and a washing line with one sock on it.
    state: half-dirty
    neighbors: {west: scullery, east: conservatory}
    creatures:
      - {name: Clover, type: animal, description: a rabbit grooming one ear}
      - {name: Ned, type: npc, description: a gardener who brings his work indoors}
  cellar:
    name: Cellar
    description: Coal on one side, your aunt's elderberry wine on the other. The coal is the safer drink.
    state: dirty
    neighbors: {up: stairs}
  landing:
    name: Landing
    description: A strip of red carpet, worn pale along the way to the bathroom.
    state: half-dirty
    neighbors: {down: stairs, west: bathroom, east: music room, up: attic}
  bathroom:
    name: Bathroom
    description: The bath has lion's feet and a rota. There is room for two at most, and one is usually a duck.
    state: clean
    capacity: 2
    neighbors: {east: landing}
    creatures:
      - {name: Puddle, type: animal, description: a duck who is first on the rota}
  music room:
    name: Music Room
    description: Sheet music lies in drifts around an upright piano with a plate on it.
    state: dirty
    neighbors: {west: landing}
    creatures:
      - {name: Felix, type: npc, description: a composer between movements}
      - {name: Zora, type: npc, description: a cellist who keeps her rosin in the butter dish}
  attic:
    name: Attic
    description: Trunks, rafters and a skylight. There is a hole in the ceiling that nobody will explain.
    state: half-dirty
    neighbors: {down: landing}
    creatures:
      - {name: Hob, type: animal, description: an owl who sorts the mice by size}
      - {name: Perpetua, type: npc, description: a poet who pays her rent in dedications}
