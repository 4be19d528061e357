# One night to catch a comet and save an observatory, with a goat's help
title: The Late Comet
intro: >
  October 1908. You have walked nine miles to take up your post as Second Assistant at Skerrow Fell Observatory, and have
  learnt on the way that it is to be sold in the morning. Only a discovery can save it, and Dr Pym's comet is eleven years
  overdue. Rouse the astronomer, get the great telescope working, photograph the comet and put the proof under the nose of
  Mr Crale, the Trustees' man. Examine things, talk to everyone, and take your time: the nights are long up here.
about: >
  The Late Comet is a story in one night, written for this engine. Skerrow Fell, its staff and its comet are invented.
  Nothing here can kill you, and nothing you do can spoil the ending, so try things. EXAMINE whatever is mentioned, TALK TO
  everyone and ASK them ABOUT what they say. THINK tells you roughly where you have got to, and HINT is blunter.
walkthrough: observatory/walkthrough.txt
start: gate
links: two-way
respect: {start: 40, endings: no}
inventory: [letter]
include:
  - observatory/grounds.yaml
  - observatory/house.yaml
  - observatory/upstairs.yaml
  - observatory/cellars.yaml
  - observatory/tower.yaml

kinds:
  anywhere:
    details:
      hands, fingers: Cold, and so far unqualified.
      clothes, coat: Your best, chosen for an interview and since taken for a nine-mile walk.
      feet: They would rather not discuss it.
  outdoors:
    is: anywhere
    details:
      sky, stars, star, night: Perfectly clear, for the first time since anyone stopped paying for it.
      moon: Low, lopsided and, to an astronomer, in the way.
      moonlight: Second-hand, like most things here.
      ground, floor: Hard with cold, and for sale by the acre.
      grass: Thin, grey and used to disappointment.
      fell, hill: It goes on in all directions, mostly down.
  indoors:
    is: anywhere
    details:
      floor, ground: It goes with the building.
      wall, walls: Two feet thick, to keep the cold from getting out.
      ceiling: An obstacle to astronomy.
      dust, dirt: Some of it is meteoric, Dr Pym says, and should be treated with respect.
  underground:
    is: anywhere
    details:
      floor, ground: Damp, and the one part of the Observatory that can sink no further.
      wall, walls: Cold, and sweating slightly, as well they might.
      ceiling: Low. You have already been introduced.
      dust, dirt: It has come down in the world.

items:
  letter:
    name: letter of appointment
    description: >
      "The Second Assistant will CLEAN rooms, or DIRTY them, as science requires. He or she will TALK TO the staff, ASK them
      ABOUT things, and earn their respect. Salary: to be discovered."
    details:
      salary: Like the comet, it has been predicted.

verbs:
  prise: [pry, lever, force, jemmy, prize, prise open, pry open, lever open, force open]
  oil: [lubricate, grease]
  pour: []
  wind: [wind up, crank]
  hang: []
  hook: []
  load: []
  fit: [install, mount]
  expose: []
  squeeze: []
  photograph: []
  develop: [process]
  swap: [trade, exchange]
  stroke: [pat, pet]
  unbolt: []
  rub: [brush, scrape]
  # No rule applies to a detail, so these two sounds are made part of the verb.
  listen: [listen to snoring, listen to the snoring, listen to hammering, listen to the hammering]
  wash up: [do the dishes, do the washing up, do dishes]

rules:
  - when: think
    instead:
      - say:
          - if: {not: {visited: hall}}
            then: Getting indoors would be a start. There is a card on the front door.
          - if: {visited: hall, not: {flag: awake}}
            then: Nothing can be done without Dr Pym, and Mrs Oddie in the kitchen has been waking her for years.
          - if: {flag: awake, not: {flag: exposed}}
            then: Dr Pym keeps the list of what is left to do. Talk to her.
          - if: {flag: exposed, not: {flag: developed}}
            then: The plate needs developing, in the darkroom at the foot of the tower.
          - if: {flag: developed}
            then: Mr Crale must see the plate with his own eyes, such as they are.
  - when: say xyzzy
    instead:
      - refuse: Nothing happens. It is not in the catalogue.
