# Hard because each lever toggles several gates: one setting in 256 opens all eight, and near misses are no nearer.
title: The Sluices
intro: Eight gates bar the way north. Each of eight levers moves the gates that bear its colour. Reach the outfall.
start: hub
links: two-way
kinds:
  lever: {is: fixed}
  gate: {is: [door, locked]}
  red: {}
  orange: {}
  yellow: {}
  green: {}
  blue: {}
  violet: {}
  black: {}
  white: {}
rooms:
  hub: {west: pump room, east: gear room, south: sump, north: {to: lock 1, door: first gate}}
  pump room: {items: [red lever, orange lever], south: cistern}
  gear room: {items: [yellow lever, green lever]}
  sump: {items: [blue lever], west: cistern}
  cistern: {items: [violet lever, black lever]}
  lock 1: {north: {to: lock 2, door: second gate}}
  lock 2: {items: [white lever], north: {to: lock 3, door: third gate}}
  lock 3: {north: {to: lock 4, door: fourth gate}}
  lock 4: {north: {to: lock 5, door: fifth gate}}
  lock 5: {north: {to: lock 6, door: sixth gate}}
  lock 6: {north: {to: lock 7, door: seventh gate}}
  lock 7: {north: {to: outfall, door: eighth gate}}
  outfall: {description: Daylight.}
items:
  red lever: {is: lever}
  orange lever: {is: lever}
  yellow lever: {is: lever}
  green lever: {is: lever}
  blue lever: {is: lever}
  violet lever: {is: lever}
  black lever: {is: lever}
  white lever: {is: lever}
  first gate: {is: [gate, red, orange, green], description: "Red, orange and green."}
  second gate: {is: [gate, orange, yellow, blue, violet], description: "Orange, yellow, blue and violet."}
  third gate: {is: [gate, red, black, white], description: "Red, black and white."}
  fourth gate: {is: [gate, orange, green, blue], description: "Orange, green and blue."}
  fifth gate: {is: [gate, yellow, violet, black, white], description: "Yellow, violet, black and white."}
  sixth gate: {is: [gate, red, yellow, blue], description: "Red, yellow and blue."}
  seventh gate: {is: [gate, red, orange, yellow], description: "Red, orange and yellow."}
  eighth gate: {is: [gate, red, orange, violet, black], description: "Red, orange, violet and black."}
shared:
  - &toggle
    - if: {is: {it: open}}
      then: [make: {it: closed}, make: {it: locked}, say: "{It} falls."]
      else: [make: {it: unlocked}, make: {it: open}, say: "{It} rises."]
rules:
  - {when: close any gate, instead: [refuse: Only the levers move it.]}
  - {when: pull red lever, instead: [{each: red, do: *toggle}]}
  - {when: pull orange lever, instead: [{each: orange, do: *toggle}]}
  - {when: pull yellow lever, instead: [{each: yellow, do: *toggle}]}
  - {when: pull green lever, instead: [{each: green, do: *toggle}]}
  - {when: pull blue lever, instead: [{each: blue, do: *toggle}]}
  - {when: pull violet lever, instead: [{each: violet, do: *toggle}]}
  - {when: pull black lever, instead: [{each: black, do: *toggle}]}
  - {when: pull white lever, instead: [{each: white, do: *toggle}]}
goal: {reach: outfall, text: You wade out into the sun.}
