# The cellars: in by the coal chute, out by the kitchen, and the wheel that turns the dome.
flags: [hatch open, unbolted, baited, turned]

rooms:
  coal hole:
    name: Coal Hole
    is: underground
    state: dirty
    dark: yes
    description: >
      The chute ends here, above what Mr Crale has listed as "coal, one". A gap leads north to the cellar.
    neighbours:
      north: cellar
      up: {refuse: "The chute is as slick as a slate. There is a gap to the north, though."}
    items: [coal, chute]
    details:
      coal hole, room: Built for twenty tons, and giving the one lump every comfort.
      gap: It leads north, and is about your size if you think narrow thoughts.
      cellar: North, through the gap.
  cellar:
    name: Cellar
    is: underground
    state: half-dirty
    dark: yes
    description: >
      A wine rack runs the length of the wall, with a great deal of room in it. Steps go up to the kitchen trapdoor, the
      coal hole is south, and a passage leads west.
    neighbours: {up: kitchen, west: undercroft}
    items: [rack, cellar steps]
    details:
      cellar, room: Cool, dry and drunk.
      wall, walls: Whitewashed, and nearly all behind the rack.
      passage: It leads west, with white hairs along it at about knee height.
      coal hole: South. You have a good deal of it on you.
      kitchen: Overhead. You can hear a foot tapping.
  undercroft:
    name: Undercroft
    is: underground
    state: half-dirty
    dark: yes
    description: >
      Brick arches carry the house overhead, and are not thanked. Small cloven hoofprints have worn a groove towards the
      north, beside a line of tooth marks.
    neighbours: {north: wheel pit}
    items: [arches, hoofprints, tooth marks]
    details:
      undercroft, room: The part of the house that does the work.
      house, house overhead, ceiling: From below it looks perfectly solvent.
      line: It runs north at the height of a goat.
      floor, ground: Beaten earth, and beaten mostly by hooves.
  wheel pit:
    name: Wheel Pit
    is: underground
    state: half-dirty
    dark: yes
    description:
      - A goat-sized treadwheel is geared to a shaft that climbs the whole height of the tower.
      - if: {flag: turned}
        then: The pointer on the shaft says DOME NORTH.
        else: The pointer on the shaft says DOME SOUTH.
      - if: {flag: baited, not: {flag: turned}}
        then: The Notice of Sale dangles from a peg in front of the wheel.
        else: An empty peg juts out just in front of the wheel.
    items: [treadwheel, shaft, peg]
    details:
      wheel pit, pit, room: The engine room of British astronomy. There is straw in it.
      straw: Sampled.
      tower, height, ceiling: It goes up round the shaft for seventy feet, of which you can see nine.
      gears, gear, gearing: Four hundred turns of goat to one of dome.
      shreds, documents, summons, rates demand, demand, will, corner: All have been dealt with.
      notice:
        - if: {flag: turned}
          then: It has been served, and eaten.
        - if: {flag: baited, not: {flag: turned}}
          then: It hangs just beyond the reach of anyone in the wheel, looking delicious.
        - if: {not: {flag: baited}}
          then: There is none on the peg. One was posted at the gate, on very good paper.

items:
  hatch:
    name: coal hatch
    aliases: [chute]
    is: scenery
    description:
      - if: {flag: hatch open}
        then: The chute goes down steeply, and looks like a one-way arrangement.
        else: Rusted shut, but there is a gap at the edge where an iron bar might prise it up.
  coal: {is: scenery, aliases: [lump], description: It is being saved for Christmas.}
  chute: {is: scenery, description: You have left it a good deal cleaner than you found it.}
  rack: {name: wine rack, is: [scenery, supporter], description: "Laid down for the night the comet came, and drunk on the nights it did not.", items: [stout]}
  stout:
    name: bottle of stout
    aliases: [beer]
    description: 'The label says "Nourishing". Under that, an oily thumb has staked a claim.'
    details:
      label: '"Nourishing", it says, and does not say what.'
      thumb, thumbprint: Machine oil, and very clear. It could only be Gudgeon's.
  cellar steps: {is: [scenery, plural], aliases: [trapdoor, bolt, stairs], description: "The bolt is drawn. You need only go up."}
  arches: {is: [scenery, plural], aliases: [bricks], description: Lots 500 to 508. Buyer collects.}
  hoofprints: {is: [scenery, plural], aliases: [prints, groove], description: A goat used to come this way to work.}
  tooth marks: {is: [scenery, plural], aliases: [wall], description: "Someone has tried the wall every few feet, in case it had improved."}
  treadwheel:
    is: scenery
    aliases: [wheel, treadmill]
    description: It turns the dome. It needs a goat inside it, and something hanging on the peg for him to walk towards.
  shaft:
    is: scenery
    aliases: [pointer]
    description: [{if: {flag: turned}, then: "DOME NORTH, as ordered.", else: "DOME SOUTH. Far too heavy to turn by hand."}]
  peg: {is: scenery, aliases: [nail], description: "Shreds of old documents cling to it: a summons, a rates demand, the corner of a will."}

rules:
  - when: [prise hatch, prise hatch with poker, open hatch, open hatch with poker, lift hatch, pull hatch, attack hatch, put poker in hatch]
    if: {has: poker, not: {flag: hatch open}}
    instead:
      - say: You set the poker in the gap and lean. The hatch shrieks open on a steep chute, and the poker, now a question mark, goes over the wall.
      - remove: poker
      - set: hatch open
      - score: 5
  - when: [prise hatch, open hatch, lift hatch, pull hatch, attack hatch, enter hatch]
    if: {not: {flag: hatch open}}
    instead:
      - refuse: It is rusted fast. You need a lever; something like a poker would do.
  - when: open hatch
    instead:
      - refuse: It is open already, and the chute leads down.
  - when: go down
    if: {in: yard}
    do:
      - say: That was quicker than the stairs, and has made you much the same colour as the night.
  - when: enter cellar
    if: {not: {flag: unbolted}}
    do:
      - say: You find the bolt of the kitchen trapdoor, with your head, and draw it. "Wipe your feet," calls Mrs Oddie from above.
      - set: unbolted
  - when: [drink stout, open stout, taste stout]
    instead:
      - refuse: It is the last bottle, and Gudgeon in the workshop would know by your breath.

  - when: [give notice to Kepler, show notice to Kepler]
    instead:
      - refuse: Kepler starts towards it like a sleepwalker, and you snatch it back. Hung just out of reach, it could get real work out of him.
  - when: [give letter to Kepler, put letter on peg, hang letter on peg]
    instead:
      - refuse: Cheap paper, and no force in law. Kepler prefers something with a seal on it.
  - when: [put windfall on peg, hang windfall on peg]
    instead:
      - refuse: The peg is made for paper. The apple would be better spent on making friends.
  - when: [put notice on peg, hang notice on peg, tie notice to peg, hang notice, put notice on treadwheel, hang notice on treadwheel]
    if: {in: wheel pit}
    instead:
      - say:
          - You hang the Notice of Sale on the peg.
          - {if: {not: {at: {Kepler: here}}}, then: Now all it lacks is a goat.}
      - remove: notice
      - set: baited
  - when: every turn
    if: {in: wheel pit, flag: baited, at: {Kepler: here}, not: {flag: turned}}
    do:
      - say: >
          Kepler steps into the wheel and marches on the Notice. Far overhead, nine tons of copper grind round to the north;
          then the wheel hits its stop, and he is shot forward on to his supper.
      - set: turned
      - score: 5
  - when: [turn treadwheel, push treadwheel, enter treadwheel, climb treadwheel, turn shaft, use treadwheel]
    instead:
      - refuse: You have neither the build nor the legs. It is made for a goat, with something on the peg to tempt him.
