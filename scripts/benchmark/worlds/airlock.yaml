# Six things must be taken through a one-way lock with four hands, so a bag must be packed first.
title: Airlock
start: berth
links: two-way
carry: 4
counters: {charge: 3}
flags: [power, melted, thawed, cut]
rooms:
  berth: {east: c1, items: [bag, sock]}
  c1: {name: aft passage, north: galley, south: wash, east: c2}
  galley: {north: larder, items: [flask, spoon]}
  larder: {items: [biscuit]}
  wash: {items: [soap, hamper]}
  c2: {name: mid passage, north: lab, south: lounge, east: c3}
  lab: {north: store, items: [vat]}
  store: {items: [torch, cell]}
  lounge: {south: gym, items: [jukebox, dice]}
  gym: {items: [dummy, towel]}
  c3: {name: fore passage, north: office, south: {to: brig, one_way: yes}, up: bridge, east: {to: lock, one_way: yes}}
  office: {items: [card, shredder]}
  brig: {north: {to: c3, if: {has: card}, refuse: Locked.}, items: [mug]}
  bridge: {items: [chart, zapper]}
  lock: {east: hub}
  hub: {north: {to: engine, door: hatch}, south: cargo, down: duct, east: {to: bay, if: {flag: power}, refuse: No power.}}
  engine: {items: [socket, spanner]}
  cargo: {south: freezer, items: [robot]}
  freezer: {items: [ice]}
  duct: {dark: yes, east: bend}
  bend: {dark: yes, items: [grille], east: {to: vault, if: {flag: melted}, refuse: A grille.}}
  vault: {dark: yes, items: [chain]}
  bay: {east: pod}
  pod: {items: [lever]}
  orbit: {down: beach}
  beach: {}
items:
  bag: {is: container, holds: 3}
  flask: {is: container, holds: 1}
  acid: {is: liquid}
  vat: {is: fixed, source: acid}
  torch: {is: [light, switchable]}
  hatch: {is: [door, locked], key: card}
  biscuit: {is: edible}
  hamper: {is: [fixed, container]}
  jukebox: {is: [fixed, container]}
  shredder: {is: [fixed, container]}
  socket: {is: [fixed, container]}
  dummy: {is: fixed}
  robot: {is: fixed}
  ice: {is: fixed}
  grille: {is: fixed}
  chain: {is: fixed}
  lever: {is: fixed}
  core: {}
  gem: {}
rules:
  - {when: put cell in jukebox, instead: [remove: cell, say: Music.]}
  - {when: put anything in shredder, instead: [remove: it, say: Shredded.]}
  - {when: put anything in hamper, instead: [move: {it: berth}, say: Whoosh.]}
  - {when: put cell in socket, instead: [remove: cell, set: power, say: Hum.]}
  - {when: pour acid on grille, instead: [remove: acid, set: melted, say: Fizz.]}
  - {when: zap dummy, once: yes, if: {has: zapper, at_least: {charge: 1}}, instead: [add: {charge: -1}, say: Pop.]}
  - {when: zap robot, once: yes, if: {has: zapper, at_least: {charge: 1}}, instead: [add: {charge: -1}, say: Pop.]}
  - {when: zap ice, once: yes, if: {has: zapper, at_least: {charge: 1}}, instead: [add: {charge: -1}, move: {gem: here}, say: A gem.]}
  - {when: zap chain, once: yes, if: {has: zapper, at_least: {charge: 1}}, instead: [add: {charge: -1}, move: {core: here}, say: A core.]}
  - {when: pull lever, if: {has: chart}, instead: [move: {player: orbit}]}
goal: {collect: [core, gem], reach: beach}
