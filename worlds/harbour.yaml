# A fogbound port, a borrowed boat, a cave full of wreckers and forty luggers to bring home
title: Fog at Thole Haven
intro: >
  November 1851. You have been Deputy Harbour Master of Thole Haven since lunch, and the herring fleet is lying off the bar
  in the worst fog for years. It cannot come in, because the lighthouse is out, the fog bell is dumb and the chain is up
  across the harbour mouth. Get a boat, put all three right, and be on the pier head to see the fleet home. Captain Orde,
  at the top of Fore Street, has your orders; the fog will wait as long as you do.
about: >
  A harbour, two islands and four jobs, worth 100 points. EXAMINE things, TALK TO people and ASK them ABOUT things; READ
  WARRANT lists the other commands that you will need. THINK says what is left to do, and STATUS gives your health and
  money. You cannot die or spoil the game: whoever is beaten in a fight wakes at the inn with everything they had.
start: quay
links: two-way
respect: {start: 40, reaction: 10, endings: no}
score:
  max: 100
  ranks: {0: Landlubber, 15: Deck Swab, 35: Boatman, 60: Coxswain, 80: Pilot, 100: Harbour Master}
walkthrough: harbour/walkthrough.txt
inventory: [warrant]
include:
  - harbour/waterfront.yaml
  - harbour/town.yaml
  - harbour/sea.yaml
  - harbour/lighthouse.yaml
  - harbour/caves.yaml
  - harbour/fighting.yaml

flags: [boat lent, lamp lit, bell rung, chain down]
counters:
  shillings: {start: 4, max: 16}

kinds:
  indoors: {state: none}
  outdoors:
    state: none
    details:
      fog, mist, sky, air: It came in on Tuesday, and has been through everything twice.
  # The only rooms that can be cleaned. Each has its muck, which can be scrubbed by name.
  chore: {state: half-dirty}
  muck: {is: scenery}
  person: {type: npc, is: fixed}
  beast: {type: animal, is: fixed}

items:
  warrant:
    name: deputy's warrant
    aliases: [paper, orders]
    description: >
      "The Deputy may BUY stores, WEAR protective clothing, ATTACK the Queen's enemies and GET IN boats. The Deputy will CLEAN
      where cleaning is wanted, and may TELL any servant of the Harbour TO do its duty. The Deputy may SLEEP, at the inn."

verbs:
  buy: [purchase, pay for]
  sell: []
  status: [health, money, stats, diagnose]
  ring: [toll, sound]
  fit: [hang, attach, install, insert, hook, ship]
  heave: [haul, heave away, heave ho]
  go: [row, sail, paddle]
  dial: [type]
  stroke: [pat, pet]
  kindle: [ignite, relight]
  sleep: [rest, sleep in bed, sleep in hammock]
  lower: []
  untie: [unmoor, cast off]
  pray: []
  strike match: [light match, strike a match, light a match]
  borrow boat: [borrow skiff, borrow the boat, borrow the skiff]

rules:
  - name: the list of jobs
    when: think
    instead:
      - say:
          - if: {not: {flag: boat lent}}
            then: You need a boat, and Mrs Hannaford, over the fish market, has the only one in port.
          - if: {not: {flag: lamp lit}}
            then: The light on Gannet Rock wants oil, clean glass and a match.
          - if: {flag: clapper hung, not: {flag: bell rung}}
            then: The fog bell is whole again, and wants ringing.
          - if: {not: {flag: clapper hung}}
            then: The fog bell in the church tower wants its clapper, which the wreckers took to Little Mercy.
          - if: {flag: bar shipped, not: {flag: chain down}}
            then: The capstan has its bar, and the donkey is waiting to be told.
          - if: {not: {flag: bar shipped}}
            then: The capstan that lowers the chain wants its bar, which the wreckers took to Little Mercy.
          - if: {flag: [lamp lit, bell rung, chain down]}
            then: Light, bell and chain are seen to. Your place is on the pier head.
  - name: taking stock
    when: status
    instead:
      - say: "Health: {health} of 12. Shillings: {shillings}. Respect: {respect}."

  # Nothing is ever made dirtier, so respect only rises.
  - name: no making a mess
    when: dirty
    instead:
      - refuse: Thole Haven has that in hand.
  - name: other people's dirt
    when: clean
    if: {not: {in: chore}}
    instead:
      - refuse: Nobody here has asked to be cleaned, and you are too new to insist.
  - name: no delegating
    when: ["any creature, clean", "any creature, dirty"]
    instead:
      - refuse: "{It} gives you a look. That is what deputies are for."
  - name: scrubbing by name
    when: rub any muck
    instead:
      - if: {is: {here: clean}}
        then: [refuse: You have done all that can be done.]
      - make: {here: clean}
      - say: One thing leads to another, and you end by scrubbing the whole place.
      - each: beast
        if: {at: {it: here}}
        do: [say: "{It} inspects the work, and passes it.", add: {respect: 10}]
  - name: showing the warrant
    when: [show warrant to any person, show warrant to any monster]
    instead:
      - refuse: "{Other} has seen several like it, each with a different name crossed out."
  - name: kindness to animals
    when: stroke any beast
    instead:
      - refuse: "{It} accepts this as no more than is due."

  - name: the fleet comes home
    when: enter pier head
    if: {flag: [lamp lit, bell rung, chain down]}
    hint: Everything is ready, and somebody should be at the end of the pier to see it.
    do:
      - score: 10
      - win: >
          The light swings, the bell tolls, and for a long time that is all. Then a brown sail comes out of the fog, close
          enough to touch, and another behind it, and you count forty. By midnight Captain Orde has resigned in your favour,
          and nine hundred thousand herring have been landed on your clean floor.
