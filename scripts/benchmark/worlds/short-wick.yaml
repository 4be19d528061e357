# Hard because it is one turn of light short, among more ways to scatter the tools than could ever be tried.
# Lighting the lamp burns a turn, as does each deed by its light. The pump takes 2, the ore 3 and the bell 2.
title: The Short Wick
intro: Bring the ore up the shaft. The lamp burns only while it is lit, and you can feel your way in the dark.
start: yard
links: two-way
carry: 4
dead_ends: intended
counters:
  oil: {start: 6, max: 6}
flags: [drained, rung]
verbs: {work: [], ring: []}
kinds:
  below: {dark: yes}
rooms:
  yard: {north: office, east: forge, west: stable, south: {to: headframe, door: gate}, items: [barrow, bucket]}
  office: {up: loft, items: [desk, ledger, inkwell]}
  loft: {items: [lamp, blanket]}
  forge: {east: store, items: [hammer, tongs]}
  store: {items: [locker, rope, wedge]}
  stable: {west: paddock, items: [bridle, oats]}
  paddock: {items: [horseshoe]}
  headframe: {down: landing}
  landing: {is: below, east: east drift, west: west drift, down: {to: sump, if: {flag: drained}}}
  east drift: {is: below, east: pump room}
  pump room: {is: below, items: [pump]}
  west drift: {is: below, west: stope}
  stope: {is: below, items: [prop]}
  sump: {is: below, north: crosscut, south: shaft foot}
  crosscut: {is: below, north: face}
  face: {is: below, items: [tub]}
  shaft foot: {is: below, items: [bell], up: {to: bank, if: {flag: rung}, one_way: yes}}
  bank:
items:
  lamp: {is: [light, switchable]}
  gate: {is: [door, locked], key: gate key}
  desk: {is: [container, openable, fixed], items: [locker key]}
  locker: {is: [container, locked, fixed], key: locker key, items: [gate key, handle]}
  tub: {is: [container, openable, fixed], items: [ore]}
  pump: {is: fixed}
  bell: {is: fixed}
rules:
  - {when: work pump, if: {has: handle}, instead: [set: drained, say: The sump empties.]}
  - {when: ring bell, instead: [set: rung, say: The cage comes down.]}
  - {when: turn on lamp, if: {equals: {oil: 0}}, instead: [refuse: It is dry.]}
  - when: every turn
    if: {is: {lamp: "on"}}
    do: [add: {oil: -1}, {if: {equals: {oil: 0}}, then: [make: {lamp: "off"}]}]
goal: {collect: ore, reach: bank}
