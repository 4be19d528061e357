# Hard because of its length: eight treasures and three hands, with lamp fuel and a guard's round in every position.
title: The Museum
intro: >
  Leave all eight treasures on the floor of the dock. You can carry three things. The cellars are dark and the lamp
  is low. Do not let the guard see you holding a treasure.
start: dock
links: two-way
carry: 3
dead_ends: intended
counters:
  fuel: 30
kinds:
  treasure: {description: Priceless.}
  cellar: {dark: yes}
rooms:
  dock: {north: mailroom, items: [lamp]}
  mailroom: {north: lobby, down: boiler room}
  lobby: {west: cloakroom, east: shop, north: rotunda}
  cloakroom: {north: Egyptian hall}
  shop: {north: Greek hall}
  rotunda: {west: Egyptian hall, east: Greek hall, north: staircase}
  Egyptian hall: {west: tomb, north: fossil hall}
  tomb: {items: [scarab]}
  Greek hall: {east: temple, north: armoury}
  temple: {items: [wreath]}
  fossil hall: {east: staircase}
  armoury: {west: staircase}
  staircase: {up: landing}
  landing: {west: portrait gallery, east: map room, north: library}
  portrait gallery: {west: studio}
  studio:
    items: [miniature]
    down: {to: cloakroom, one_way: yes, say: You slide down the laundry chute.}
  map room: {east: clock room}
  clock room: {items: [astrolabe], up: attic}
  attic:
    items: [tiara]
    east: {to: coal hole, one_way: yes, say: You drop down a disused flue.}
  library: {north: reading room}
  reading room: {items: [codex]}
  boiler room: {is: cellar, north: tunnel, east: coal hole}
  coal hole: {is: cellar}
  tunnel: {is: cellar, west: archive, north: crypt}
  archive: {is: cellar, west: vault}
  vault: {is: cellar, items: [ingot]}
  crypt: {is: cellar, east: ossuary}
  ossuary: {is: cellar, items: [chalice]}
items:
  lamp: {is: [light, switchable], description: "It has fuel for {fuel} turns."}
  scarab: {is: treasure}
  wreath: {is: treasure}
  miniature: {is: treasure}
  astrolabe: {is: treasure}
  tiara: {is: treasure}
  codex: {is: treasure}
  ingot: {is: treasure}
  chalice: {is: treasure}
creatures:
  guard:
    type: npc
    at: lobby
    initial: A guard is on his round.
    moves: {route: [lobby, shop, Greek hall, armoury, staircase, fossil hall, Egyptian hall, rotunda]}
rules:
  - when: turn on lamp
    if: {equals: {fuel: 0}}
    instead: [refuse: The lamp is dry.]
  - when: every turn
    if: {is: {lamp: on}}
    do:
      - add: {fuel: -1}
      - if: {equals: {fuel: 0}}
        then: [make: {lamp: off}, say: The lamp goes out.]
  - when: every turn
    if: {at: {guard: here}, has: any treasure}
    do: [lose: The guard takes you by the collar.]
  - when: every turn
    if: {at: {every treasure: dock}}
    do: [win: The van pulls away.]
