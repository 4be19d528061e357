# The waterfront: Mrs Hannaford's three floors, Mr Tapp's oil and the Commodore's capstan.
flags: [bar shipped]

kinds:
  waterfront:
    is: outdoors
    details:
      water, harbour, sea, tide: Flat, grey and short of forty boats.
  fishery: {is: chore}

rooms:
  quay:
    name: Town Quay
    is: waterfront
    description: >
      Forty bollards stand in the fog with nothing tied to them. Fore Street climbs north and steps go south to the water;
      the fish market is west, and the quay runs on east.
    brief: Fore Street is north, the steps south, the market west and more quay east.
    details:
      bollards, bollard: Old cannon, planted muzzle down. It is the only direction in which they ever hit anything.
      quay, town: Granite, with a finish of herring.
      fore street, street: It goes north, and up, to the square.
      steps: They go south, getting greener.
      fish market, market: A roof on pillars, to the west. You could find it blindfold.
    neighbours: {north: fore street, west: market, east: east quay, south: {to: water steps, aliases: [steps]}}
  water steps:
    name: Water Steps
    is: waterfront
    description: >
      Twelve steps go down through the weed, and the last three belong to the tide. There is an iron ring for tying up.
      The harbour lies south, and the quay north.
    brief: The harbour is south, and the quay north.
    details:
      steps: Each is greener and more treacherous than the one above.
      weed: It lies flat, and waits for a heel.
      iron ring, ring: Worn thin by three centuries of bad knots.
      quay: Up the steps, to the north.
    neighbours:
      north: {to: quay, if: {not: {in: skiff}}, refuse: The skiff does not do steps. Get out first.}
      south: {to: pool, if: {in: skiff}, refuse: You would need to be in a boat.}
    items: [skiff]
  market:
    name: Fish Market
    is: [waterfront, fishery]
    description:
      - Empty slabs stand under a roof on pillars, and a ladder goes up to the net loft.
      - if: {is: {market: clean}}
        then: With the scales scrubbed off, one pillar turns out to bear a tide mark.
        else: Old scales cover the floor and the pillars, like a second fish.
      - The slipway is west, and the quay east.
    brief: The net loft is up, the slipway west and the quay east.
    details:
      slabs, slab, roof: Slate, and always wet.
      ladder, net loft, loft: Somebody up there is knotting twine, and listening.
      slipway, quay: One is west and the other east. Both smell better.
    neighbours: {up: net loft, west: slipway}
    items: [scales, pillars]
    creatures: [Tithe]
  net loft:
    name: Net Loft
    is: indoors
    description: >
      Nets hang from the rafters in brown acres. The one window looks down on the whole waterfront, and has been kept
      clear for the purpose.
    details:
      nets, net, acres, twine: Mostly holes, but each hole is where she wants it.
      rafters, rafter: Taken from a ship that had stopped needing them.
      window, waterfront: From here you can see who has cleaned what.
    creatures: [Hannaford]
  slipway:
    name: Slipway
    is: [waterfront, fishery]
    description:
      - if: {is: {slipway: clean}}
        then: A ramp of bare stone runs down to the water, and can now be left at a speed of your own choosing.
        else: A ramp runs down to the water under a coat of slime, and launches anyone who stands on it.
      - The smokehouse is north, the strand west and the market east.
    details:
      smokehouse: A tarred shed to the north, leaking blue at the seams.
      strand, market: Shingle to the west, slate to the east.
    neighbours: {north: smokehouse, west: strand}
    items: [slime, ramp]
    creatures: [Bosun]
  smokehouse:
    name: Smokehouse
    is: fishery
    description:
      - Oak chips smoulder under racks made for ten thousand kippers. One kipper is in residence.
      - {if: {is: {smokehouse: clean}}, then: "The walls, it appears, are white.", else: Ash lies over everything.}
    details:
      oak chips, chips, fire, smoke: They have been nearly alight since 1790.
      racks, rack, walls, wall: Cured right through, and likely to outlast the church.
      kipper, kippers: It is kept as a pattern.
    items: [ash]
    creatures: [Bloater]
  strand:
    name: The Strand
    is: waterfront
    description: >
      Shingle stretches away under the cliff, edged with whatever the sea has finished with. A nest has been built in an
      old lobster pot. The slipway is back east.
    details:
      shingle, strand: It used to be the cliff.
      cliff: It is slowly being made into shingle.
      nest, lobster pot, pot:
        if: {at: {gull: here}}
        then: It is lined with other people's shillings. You would have to fight the owner for them.
        else: Nothing is left but fish bones and the ribbon from a bonnet.
      bones, ribbon, bonnet: They have been through enough.
      slipway: East, and downhill.
    creatures: [gull]
  east quay:
    name: East Quay
    is: waterfront
    description: >
      Empty barrels are stacked three high, beside a hill of salt. The Custom House is east, the pier runs south, and the
      Town Quay is west.
    brief: The Custom House is east, the pier south and the Town Quay west.
    details:
      barrels, barrel: Each is already branded FINEST.
      salt, hill: It is taking in the fog, and will shortly be brine.
      custom house: The only building in town with bars on the windows and nobody wanting to get in.
      pier, town quay, quay: Granite, going off into the grey.
    neighbours: {east: custom house, south: pier}
  custom house:
    name: Custom House
    is: indoors
    description: >
      A high desk faces the way you came in, with a memorandum pasted to it. The iron door of the bonded store is north,
      and has a dial where other doors have a keyhole.
    details:
      high desk, desk: Built so that the Revenue can look down on a man on horseback.
      memorandum, memo, note: >
        "To open the bond, TURN DIAL TO the year of the Great Tide. This being cut on a pillar in the fish market, there is
        no need to write it down."
      keyhole: There is none. Mr Tapp regards them as a leak.
      bonded store, store, bond: Where things wait, behind the iron door, until somebody pays the duty.
    neighbours:
      north: {to: bond, door: iron door}
  bond:
    name: Bonded Store
    is: indoors
    description: >
      Thirty years of seizures are shelved here, all of them things that the smugglers did not mind losing. A cask of lamp
      oil stands on a trestle, with a label round its tap.
    details:
      seizures, shelves, things, smugglers: Left boots, French grammars and a harmonium.
      boots, grammars, harmonium, tape: Tied up in red tape, and staying that way.
      trestle, tap: Both in working order. You need only something to FILL.
      label: '"For the Gannet Light. DETAINED, the form having been filled in by the wrong light."'
    items: [cask]
  pier:
    name: The Pier
    is: waterfront
    description: >
      The pier goes south into the fog, and you take the rest of it on trust. The round capstan house is built against its
      east side, and the quay is north.
    brief: The pier head is south, the capstan house east and the quay north.
    details:
      pier, side, quay: Ten thousand tons of granite, laid by men who did not like the sea.
      capstan house, house: It has the shape of the donkey's working day.
    neighbours: {east: capstan house, south: pier head}
  capstan house:
    name: Capstan House
    is: indoors
    description: >
      A track is worn in the floor around the great capstan, from which the harbour chain runs out through the wall. A board
      of instructions hangs by the door.
    details:
      track, floor: Twelve thousand miles, without a change of scene.
      wall, door: Rubbed smooth at the height of a donkey.
      board, instructions: >
        "TO LOWER THE CHAIN. 1. Put bar in capstan. 2. Tell the Commodore to HEAVE. 3. Do not push; he resents it."
    items: [capstan]
    creatures: [Commodore]
  pier head:
    name: Pier Head
    is: waterfront
    description:
      - The pier ends at a flagstaff. Somewhere beyond it two hundred men are coughing.
      - {if: {flag: lamp lit}, then: A beam swings through the fog., else: There is no light for them to steer by.}
      - {if: {flag: bell rung}, then: The bell is tolling behind you., else: No bell sounds.}
      - {if: {flag: chain down}, then: The harbour mouth is clear., else: The chain sags across the harbour mouth.}
    details:
      flagstaff, flag, pier: The signal for FOG is thought to be flying.
      men, fleet: You can hear them better than they would like.
      light, beam: {if: {flag: lamp lit}, then: Your own work., else: "It should be out there to the south-east, on Gannet Rock."}
      bell: {if: {flag: bell rung}, then: "Slightly flat, and audible in France.", else: "It hangs in the church tower, saying nothing."}
      chain, mouth: {if: {flag: chain down}, then: Sunk out of harm's way., else: A skiff could pass under it. A lugger would lose her masts.}

items:
  scales:
    is: [muck, plural]
    aliases: [floor, scale, muck, dirt]
    description: {if: {is: {market: clean}}, then: "Gone, apart from those on you.", else: "An inch deep, and overdue for cleaning."}
  pillars:
    is: [muck, plural]
    aliases: [pillar, tide mark, inscription, market]
    description:
      if: {is: {market: clean}}
      then: A line is cut in one pillar, well above your head, with the words THE GREAT TIDE, 1824. NO MARKET.
      else: Something is cut in one pillar, but you would have to clean the place to read it.
  ramp:
    is: muck
    aliases: [stone, slipway, slip]
    description: Sixty feet long. The record is four seconds, and is held by the vicar.
  slime:
    is: muck
    aliases: [floor, coat of slime, muck, dirt]
    description: {if: {is: {slipway: clean}}, then: It has gone back to sea., else: "Bright green, and overdue for cleaning."}
  ash:
    is: muck
    aliases: [floor, ashes, muck, dirt, smokehouse]
    description: {if: {is: {smokehouse: clean}}, then: Not a speck is left., else: "Soft, grey and overdue for cleaning."}
  iron door:
    is: [door, locked, scenery]
    aliases: [dial, lock, combination]
    description: Patent, and proof against everything but memoranda. You can TURN THE DIAL TO any number.
  cask: {is: scenery, aliases: [barrel], source: oil, description: Ninety gallons of best colza. A can or two would not be missed.}
  oil: {is: liquid, aliases: [colza], description: "Clear, yellow and technically still abroad."}
  capstan:
    is: scenery
    aliases: [socket, harbour chain]
    description:
      - if: {flag: bar shipped}
        then: The capstan is oak and iron, with the bar home in its socket.
        else: The capstan is oak and iron, with a square socket where the bar should be.
      - if: {flag: chain down}
        then: The chain hangs slack.
        else: The chain is as taut as a fiddle string. It was raised in case of the French.
  shipped bar: {is: scenery, aliases: [spar], description: "Home in its socket, at the height of a donkey's chest."}

creatures:
  Tithe:
    is: beast
    aliases: [cat]
    initial: Tithe, the market cat, sits on a slab with her feet tucked clear of it.
    description: a grey cat who takes one fish in ten
    greeting: (She looks at the floor, and then at you.)
  Bosun:
    is: beast
    aliases: [dog]
    initial: Bosun, an old Newfoundland dog, lies at the top of the ramp, waiting for someone to rescue.
    description: a wet black dog the size of a sofa
    greeting: (He thumps his tail, and measures you for saving.)
  Bloater:
    is: beast
    aliases: [cat, tom]
    initial: Bloater, the smokehouse cat, is curing gently by the fire.
    description: a ginger tom, originally white
    greeting: (He coughs.)
  Hannaford:
    name: Mrs Hannaford
    article: none
    is: person
    aliases: [woman, fishwife, net-mender]
    initial: Mrs Hannaford sits mending a net, without needing to look at it.
    description: the net-mender, who owns the only boat in port and most of the opinions
    greeting: '"You''ve the skiff and you''ve your wages. I''ve three sons out there, so don''t stop to chat."'
    topics:
      boat, skiff, Thrift: '"She''s at the Water Steps. Get in and go south. She goes to them I respect, and no others."'
      respect, cleaning, floors, work, wages: '"Market, slipway, smokehouse. I go by what the animals think, and they go by the floor."'
      fleet, sons, fog: '"Three sons and a husband. I''d like the sons back."'
      wreckers, Grieve: '"Silas Grieve has had the light, the bell and the chain seen to, and he''s sat on Little Mercy waiting for the pieces."'
      great tide, tide, year: '"It''s cut on the pillar downstairs. I was married that day, and took it as a warning."'
  Tapp:
    name: Mr Tapp
    article: none
    is: person
    aliases: [exciseman, officer, man, Revenue]
    at: custom house
    moves: {route: [custom house, custom house, east quay, quay, quay, east quay]}
    initial: Mr Tapp of the Revenue is here on his rounds, looking into things.
    description: the exciseman, who walks to the Town Quay and back as though it might have been moved
    greeting: '"Anything to declare? Then walk with me, or wait. I never stop anywhere above a minute."'
    topics:
      oil, cask, lighthouse, light: '"Detained in the bond. I would give a great deal for it to go to the light, but I could not possibly see it go."'
      door, dial, bond, combination, number: '"Known only to myself and to the memorandum."'
      rounds, patrol: '"Custom House to Town Quay and back. While I am out the place is wholly unguarded. I mention it as a grievance."'
      wreckers, Grieve: '"They have never been known to fill in a form, so officially there are none."'
  Commodore:
    article: the
    is: beast
    aliases: [donkey, ass]
    initial: The Commodore, a donkey in the service of the Harbour, stands awaiting orders.
    description: a grey donkey, senior to you by nineteen years
    greeting: (He does not converse with juniors. He will take one order, and it is on the board.)

rules:
  - name: the loan of the skiff
    when: [talk to Hannaford, ask Hannaford about boat, ask Hannaford about skiff, borrow boat]
    if: {in: net loft, not: {flag: boat lent}}
    hint: The woman in the net loft lends to those she respects, and has views on three of the town's floors.
    instead:
      - if: {below: {respect: 70}}
        then:
          - refuse: >
              "Lend my skiff to clean hands like those?" says Mrs Hannaford. "You clean the market, the slipway and the
              smokehouse. When the animals think well of you, so shall I, and there's six shillings in it." (Your respect is
              {respect}, and she wants 70.)
      - ask: Mrs Hannaford inspects your knees, and nods. "If I lend you the skiff, will you bring her back?"
        answers:
          yes:
            - say: >
                "That's what Hannaford said." She counts six shillings into your hand. "She's at the Water Steps. See the
                chandler before you go: it's dark where you're bound, and they're not nice people."
            - set: boat lent
            - add: {shillings: 6}
            - score: 15
          no:
            - say: '"Honest, anyway. Talk to me again when you''ve learnt to lie like a seaman."'

  - name: the dial
    when: [turn iron door to NUMBER, dial NUMBER]
    if: {in: custom house, is: {iron door: locked}}
    hint: The memorandum says where to find the number. Choose a moment when the Revenue is elsewhere.
    instead:
      - if: {at: {Tapp: here}}
        then: [refuse: '"Not while I am looking," says Mr Tapp. He consults his watch; you would not have long to wait.']
      - if: {equals: {number: 1824}}
        then:
          - say: Six bolts go back, one after another, like a committee giving way. The iron door swings open.
          - make: {iron door: open}
          - score: 10
        else:
          - say: You try {number}. The door has no comment.
  - name: the dial wants a number
    when: [turn iron door, unlock iron door, use iron door]
    if: {is: {iron door: locked}}
    instead:
      - refuse: It opens to a number. TURN DIAL TO the one you have in mind.
  - name: no drinking the oil
    when: [drink oil, taste oil]
    instead:
      - refuse: That would make it liable to a different duty.
  - name: a canful will do
    when: take cask
    instead:
      - refuse: It weighs a third of a ton. FILL a can from it instead; the chandler sells them.

  - name: shipping the bar
    when: [put capstan bar in capstan, put capstan bar on capstan, fit capstan bar to capstan, fit capstan bar in capstan, fit capstan bar, fix capstan with capstan bar]
    hint: The capstan has an empty socket.
    instead:
      - if: {not: {in: capstan house}}
        then: [refuse: There is nothing here that it would fit.]
      - say: The bar goes home with a thud. The Commodore steps in behind it, and waits to be told.
      - remove: capstan bar
      - move: {shipped bar: here}
      - set: bar shipped
  - name: lowering the chain
    when:
      - Commodore, heave
      - Commodore, heave capstan
      - Commodore, push capstan
      - Commodore, push shipped bar
      - Commodore, turn capstan
      - Commodore, pull capstan
      - Commodore, lower capstan
      - say heave
      - heave
    if: {in: capstan house}
    hint: The board in the capstan house says who does the work, and what to tell him.
    instead:
      - if: {flag: chain down}
        then: [refuse: The Commodore has heaved. He does not do encores.]
      - if: {not: {flag: bar shipped}}
        then: [refuse: "The Commodore looks at the empty socket, and then, for rather longer, at you."]
      - say: >
          The Commodore lets a moment pass, to show that it was his own idea, and walks. Link by link the chain goes out
          through the wall, and you hear it settle on the harbour floor.
      - set: chain down
      - score: 10
  - name: donkey work
    when: [push shipped bar, pull shipped bar, push capstan, turn capstan, pull capstan, heave capstan, lower capstan]
    instead:
      - refuse: It is a one-donkey capstan, and you are not up to the mark. The board explains the procedure.
