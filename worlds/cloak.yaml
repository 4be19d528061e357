# Cloak of Darkness, Roger Firth's standard test of an authoring system, in our own words
title: Cloak of Darkness
intro: >
  You have run through the rain to reach the opera, and now there is nobody here.
  Somebody, surely, has left you a message.
start: foyer
links: two-way
dead_ends: intended   # trample the sawdust and the message is gone for good
inventory: [cloak]
counters:
  disturbance: {max: 2}
rooms:
  foyer:
    name: Foyer
    description: Chandeliers blaze over an acre of empty carpet. The bar is south, a cloakroom west, the street north.
    neighbors:
      north: {refuse: "You have only just got out of that rain, and it has grown worse."}
      south: bar
      west: cloakroom
  cloakroom:
    name: Cloakroom
    description: Rows of screw holes show where the hooks used to be. One small brass hook is left.
    items: [hook]
  bar:
    name: Bar
    description: Stools on tables, and not a bottle in sight. Someone has traced a message in the sawdust.
    dark: {has: cloak}
    items: [message]
items:
  cloak:
    name: velvet cloak
    aliases: [black cloak]
    description: Black velvet, wet at the hem. It is so very black that the room seems dimmer for it.
    is: worn
  hook:
    name: brass hook
    aliases: [peg]
    description: Just the thing to hang a cloak on.
    is: [scenery, supporter]
  message: {aliases: [sawdust, floor], is: scenery}
rules:
  - when: go anywhere
    except: go north
    if: {dark: yes}
    instead:
      - add: {disturbance: 2}
      - refuse: You blunder about, and something scuffs underfoot. Better go back north.
  - when: any action
    except: go north
    if: {dark: yes}
    instead:
      - add: {disturbance: 1}
      - refuse: Careful. In this dark you might disturb something.
  - when: drop cloak
    if: {not: {in: cloakroom}}
    instead:
      - refuse: This is no place to leave a good cloak.
  - when: put cloak on hook
    once: yes
    do:
      - score: 1
  - when: read message
    if: {below: {disturbance: 2}}
    instead:
      - score: 1
      - win: "The letters are crisp and clear: YOU HAVE WON."
  - when: read message
    instead:
      - lose: "Your own footprints have all but wiped it out. What is left says: YOU HAVE LOST."
