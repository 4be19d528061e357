# A dog must be fed so that it follows. It can be herded to the sausage, but carrying the sausage is shorter: 41 commands.
title: Fen
start: cottage
links: two-way
counters: {lives: 1}
flags: [grown, gateup, dug]
timers: {gate: 4}
kinds: {wet: {}, crypt: {dark: yes}}
rooms:
  cottage: {north: pantry, up: bedroom, east: track, items: [broom]}
  pantry: {items: [sausage, jam]}
  bedroom: {items: [locket, pillow]}
  track: {north: farm, south: fair, east: staithe}
  farm: {north: barn, creatures: [dog]}
  barn: {items: [lantern, rope, sickle]}
  fair: {creatures: [pedlar], south: bog, east: ruin}
  ruin: {down: {to: oubliette, one_way: yes}, items: [brick]}
  oubliette: {up: {to: ruin, if: {has: rope}, refuse: Too smooth.}, items: [ring]}
  bog: {items: [toadstool]}
  limbo: {}
  staithe: {items: [punt, net], east: {to: mere, if: {in: punt}, refuse: Too deep.}}
  mere: {is: wet, west: {to: staithe, if: {in: punt}}, north: {to: eyot, if: {in: punt}}, east: {to: pool, if: {in: punt}, one_way: yes}}
  eyot: {south: {to: mere, if: {in: punt}}, items: [seed, egg], west: {to: farm, one_way: yes, if: {not: {in: punt}}}}
  pool: {east: quay}
  quay: {east: {to: cloister, if: {not: {in: punt}}}, items: [oar]}
  cloister: {north: garth, south: kiln, east: nave, down: undercroft}
  garth: {up: {to: belfry, if: {flag: grown}, refuse: Nothing to climb.}}
  kiln: {items: [tile]}
  belfry: {items: [bell]}
  undercroft: {is: crypt, east: ossuary}
  ossuary: {is: crypt, items: [mound, skull]}
  nave: {east: {to: choir, if: {flag: gateup}, refuse: The gate is down.}}
  choir: {west: {to: nave, if: {flag: gateup}}, east: shrine, items: [psalter]}
  shrine: {items: [altar]}
creatures:
  dog: {type: animal}
  pedlar: {type: npc, is: fixed, accepts: [locket, jam]}
items:
  punt: {is: vehicle}
  lantern: {is: [light, switchable]}
  sausage: {is: edible}
  toadstool: {is: edible}
  bell: {is: fixed}
  mound: {is: fixed}
  altar: {is: [fixed, supporter]}
  relic: {}
rules:
  - {when: give sausage to dog, instead: [remove: sausage, make: {dog: follow}, say: He is yours.]}
  - {when: enter bog, do: [say: You drown., {if: {at_least: {lives: 1}}, then: [add: {lives: -1}, move: {player: cottage}], else: [move: {player: limbo}]}]}
  - {when: plant seed, if: {has: seed, in: [garth, kiln]}, instead: [remove: seed, say: Planted., {if: {in: garth}, then: [set: grown]}]}
  - {when: search mound, if: {at: {dog: here}, not: {flag: dug}}, instead: [set: dug, move: {relic: here}, say: The dog digs up a relic.]}
  - {when: pull bell, once: yes, instead: [set: gateup, start: gate, say: A gate rises.]}
  - {when: timer gate, do: [clear: gateup, say: Clang.]}
  - {when: every turn, if: {at: {relic: altar, locket: altar}}, do: [win: Peace.]}
