# Hard because health, potions and keys are all spent for good, and an early wrong choice shows only in the last fight.
title: The Dungeon
intro: >
  Kill the dragon. A monster that survives your blow strikes back. A potion heals 10, up to 20. Each key opens one
  door and snaps, and there are more doors than keys.
start: hall
links: two-way
inventory: [iron key]
dead_ends: intended
counters:
  health: {start: 20, max: 20}
  power: 2
  armour: 0
kinds:
  monster: {type: animal, is: fixed, counters: {health: 1, bite: 1}, description: "Health {it.health}, bite {it.bite}."}
  potion: {description: It heals 10.}
  pick: {description: Good for one lock.}
  cell door: {is: [door, locked]}
rooms:
  hall:
    description: "Health {health}, power {power}, armour {armour}."
    west: kennel
    east: barracks
    north: gallery
    down: {to: larder, door: oak door}
  kennel: {creatures: [rat], west: {to: forge, door: sooty door}}
  forge: {creatures: [goblin]}
  barracks: {creatures: [orc], east: {to: armoury, door: studded door}}
  armoury: {creatures: [skeleton]}
  larder: {creatures: [spider]}
  gallery:
    creatures: [troll]
    west: {to: chapel, door: carved door}
    north: {to: lair, door: great door}
  chapel: {creatures: [wraith]}
  lair: {creatures: [dragon]}
creatures:
  rat: {is: monster, counters: {health: 4, bite: 2}, items: [red potion]}
  goblin: {is: monster, counters: {health: 8, bite: 3}, items: [sword]}
  orc: {is: monster, counters: {health: 12, bite: 4}, items: [brass key]}
  skeleton: {is: monster, counters: {health: 12, bite: 2}, items: [shield]}
  spider: {is: monster, counters: {health: 8, bite: 4}, items: [green potion]}
  troll: {is: monster, counters: {health: 16, bite: 4}, items: [bone key, blue potion]}
  wraith: {is: monster, counters: {health: 12, bite: 6}, items: [white potion]}
  dragon: {is: monster, counters: {health: 24, bite: 4}}
items:
  iron key: {is: pick}
  brass key: {is: pick}
  bone key: {is: pick}
  red potion: {is: potion}
  green potion: {is: potion}
  blue potion: {is: potion}
  white potion: {is: potion}
  sword: {description: It adds 2 to your power.}
  shield: {description: It takes 2 off each bite.}
  oak door: {is: cell door}
  sooty door: {is: cell door}
  studded door: {is: cell door}
  carved door: {is: cell door}
  great door: {is: cell door}
rules:
  - when: unlock any cell door with any pick
    if: {is: {it: locked}}
    instead: [make: {it: unlocked}, say: "The lock turns, and {other} snaps.", remove: other]
  - when: drink any potion
    if: {not: {has: it}}
    instead: [refuse: You are not holding it.]
  - when: drink any potion
    instead: [remove: it, add: {health: 10}, say: "Health {health}."]
  - {when: take sword, once: yes, do: [add: {power: 2}]}
  - {when: take shield, once: yes, do: [add: {armour: 2}]}
  - when: attack any monster
    instead:
      - add: {it.health: -power}
      - if: {at_least: {it.health: 1}}
        then:
          - add: {it.bite: -armour}
          - add: {health: -it.bite}
          - add: {it.bite: armour}
          - say: "{It} strikes back. Health {health}."
          - {if: {equals: {health: 0}}, then: [lose: You fall.]}
        else:
          - say: "{It} dies."
          - {if: {at: {rat: here}}, then: [move: {red potion: here}]}
          - {if: {at: {goblin: here}}, then: [move: {sword: here}]}
          - {if: {at: {orc: here}}, then: [move: {brass key: here}]}
          - {if: {at: {skeleton: here}}, then: [move: {shield: here}]}
          - {if: {at: {spider: here}}, then: [move: {green potion: here}]}
          - {if: {at: {troll: here}}, then: [move: {bone key: here, blue potion: here}]}
          - {if: {at: {wraith: here}}, then: [move: {white potion: here}]}
          - {if: {at: {dragon: here}}, then: [win: The dungeon is quiet.]}
          - remove: it
