# Little Mercy: the wreck, the caves, the capstan bar and the clapper. Nobody gets underground without the lantern.
kinds:
  little mercy:
    is: outdoors
    details:
      sea, water, tide: It delivers twice a day.
  cave:
    dark: yes
    state: none
    details:
      rock, walls, wall, roof, floor, cave: Black, wet and closer than you would like.

rooms:
  cove:
    name: Mercy Cove
    is: little mercy
    description: >
      The beach is made of other people's crockery. A wreck lies on her side to the south, and a trodden track leads west to
      the cliff. The channel is east.
    brief: The wreck is south, the cliff west and the channel east.
    details:
      beach, crockery, cove: Willow pattern, chiefly, down to a depth of four feet.
      wreck, side: The Patience, of Bristol. There is a hole in her that you could walk through.
      track: Heavy things have been dragged this way.
      cliff: Black, with a hole at the foot of it.
      channel: East, by boat.
    neighbours:
      east: {to: reef, if: {in: skiff}, refuse: You would need to be in the skiff.}
      south: {to: wreck, aliases: [wreck, hole], if: &ashore {not: {in: skiff}}, refuse: The skiff has come as far as she can. Get out first.}
      west: {to: cave mouth, if: *ashore, refuse: The skiff has come as far as she can. Get out first.}
  wreck:
    name: Wreck of the Patience
    is: little mercy
    description: >
      The wreckers have had the cargo, the copper and the captain's teeth. What remains is ribs, and a mast too heavy to
      steal. The cove is north.
    details:
      cargo, copper, teeth, captain, wreckers: Gone. The captain himself got ashore, and keeps a school.
      ribs, wreck, patience: Good oak. They are coming back for those.
      mast: It points at the cliff, like a witness.
      cove: North, through the hole.
    items: [cutlass]
  cave mouth:
    name: Cave Mouth
    is: little mercy
    description: >
      A false lamp hangs from a pole here, at just the height of a lighthouse a long way off. Under it a cave goes down into
      the cliff, behind a doormat. The cove is east.
    details:
      false lamp, lamp, pole, lighthouse: It has been put out to save oil, until the fleet is a little nearer.
      cave, cliff, mouth: Perfectly black, and smelling of fried onions.
      doormat, mat: It says SS ALBION. Wreckers keep no key under it.
      cove: Back to the east.
    neighbours:
      down: {to: throat, aliases: [cave], if: {has: lantern}, refuse: Not without a lantern. The chandler in town has one.}
  throat:
    name: The Throat
    is: cave
    description: >
      The cave narrows, and swallows every few seconds. A ship's banister has been fixed along the wall, leading west; the
      way out is up.
    brief: The passage leads west, and the way out is up.
    details:
      banister, rail: Mahogany. First class.
      throat, passage, way: The noise is only the sea, somewhere underneath.
    neighbours: {west: crossing}
  crossing:
    name: The Crossing
    is: cave
    description: >
      Four passages meet under a chandelier. Something clicks in the south one, and the north one smells of cheese. The
      onions are west, and the Throat is east.
    brief: Passages go north, south, west and east.
    details:
      chandelier: It was on its way to the Governor of Jamaica.
      passages, passage, throat: All four have been carpeted, from the same shipwreck.
      cheese, onions, smell: Somebody down here lives well.
    neighbours:
      north: larder
      south: crab pool
      west: {to: parlour, if: {at: {Enoch: nowhere}}, refuse: "Enoch fills the west passage, as he was bred to. You will have to fight him."}
    creatures: [Enoch]
  larder:
    name: Wreckers' Larder
    is: cave
    description: >
      Four hundred Dutch cheeses are stacked here like round shot. A wrecker eats what comes, and this came in 1846. A
      hammock is slung among them.
    details:
      cheeses, cheese, shot: Three have been started.
    items: [hammock]
  crab pool:
    name: Crab Pool
    is: cave
    description: >
      A green pool takes up most of the floor, and is tiled with the shells of smaller crabs. A ledge leads round it to a
      hole in the south wall. The Crossing is north.
    details:
      pool, water, shells, crabs: There has been a process of selection.
      ledge, hole: The wreckers throw things through there when they do not want them found.
      crossing: Back to the north.
    neighbours:
      south: {to: midden, aliases: [hole], if: {at: {crab: nowhere}}, refuse: "The crab has the ledge, and will not give it up without a fight."}
    creatures: [crab]
  midden:
    name: The Midden
    is: cave
    description: >
      Here is everything that could be recognised in court: nameboards, mostly, and a row of figureheads facing the wall.
      The pool is north.
    details:
      nameboards, nameboard, boards: HOPE, PROVIDENCE, SAFE RETURN, SAFE RETURN II.
      figureheads, figurehead, row: Enoch does not like them looking at him.
      pool: Back through the hole.
    items: [capstan bar]
  parlour:
    name: Wreckers' Parlour
    is: cave
    description: >
      The cave has been furnished from nine captains' cabins, and has nine barometers. Onions are frying on a stove. A
      curtain hangs over the way north, and the Crossing is east.
    details:
      barometers, barometer, cabins: All were set fair at the time.
      onions: They are just beginning to catch.
      stove: A galley stove, still slung on its gimbals.
      curtain, way: A topsail, with a pelmet. You can walk through it, north, if nobody objects.
      crossing: Back to the east.
    neighbours:
      north: {to: strongroom, aliases: [curtain], if: {at: {Grieve: nowhere}}, refuse: '"Family only," says Grieve, and shows you the axe.'}
    creatures: [Grieve]
  strongroom:
    name: Strongroom
    is: cave
    description: >
      Forty new shelves have been put up, and each is labelled with the name of a lugger. The parlour is south.
    details:
      shelves, shelf, labels, label, name, lugger: They are quite empty, and you mean them to stay so.
      parlour: South, through the curtain.
    items: [clapper]

items:
  cutlass:
    is: weapon
    aliases: [sword, blade]
    counters: {damage: 3}
    initial: A cutlass is stuck in the mast, too high for a short wrecker.
    description: Navy pattern, and meant for opening things that would rather stay shut. It does {it.damage} damage.
  hammock: {is: [scenery, container, enterable], description: "Enoch's, by the sag. You could sleep here and be the better for it."}
  capstan bar:
    aliases: [spar]
    initial: The harbour's capstan bar has been flung on top of the heap.
    details: {heap: "Evidence, to a depth of six feet."}
    description: Seven feet of oak, square at one end and chewed by a donkey at the other.
  clapper:
    aliases: [tongue]
    initial: The clapper of the fog bell lies on the floor, wrapped in a sock.
    details: {sock: To keep it quiet.}
    description: Twenty pounds of iron, with an eye at the top for hanging it in the bell.

rules:
  - name: the sword in the mast
    when: pull cutlass
    if: {at: {cutlass: wreck}}
    instead:
      - move: {cutlass: player}
      - say: The cutlass comes out of the mast. Nobody offers you England.
  - name: following your nose
    when: [smell, listen]
    if: {in: crossing}
    instead:
      - refuse: Cheese to the north, onions frying to the west, and the south is best not thought about.
