# One night to catch a comet and save an observatory, with a goat's help
title: The Late Comet
intro: >
  October 1908. You have walked nine miles to take up your post as Second Assistant at Skerrow Fell Observatory, and have
  learnt on the way that it is to be sold in the morning. Only a discovery can save it, and Dr Pym's comet is eleven years
  overdue. Rouse the astronomer, get the great telescope working, photograph the comet and put the proof under the nose of
  Mr Crale, the Trustees' man. Examine things, talk to everyone, and take your time: the nights are long up here.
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

items:
  letter:
    name: letter of appointment
    description: >
      "The Second Assistant will CLEAN rooms, or DIRTY them, as science requires. He or she will TALK TO the staff, ASK them
      ABOUT things, and earn their respect. Salary: to be discovered."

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
