# Upstairs: Dr Pym, the calculating engine and the jackdaw.
flags: [awake, oiled, card in, computed, aimed, winder won]

rooms:
  landing:
    name: Landing
    is: indoors
    description:
      - The carpet has been worn into a figure of eight by someone thinking. Your bedroom is east, the computing room north, and steep steps go up to the attic.
      - {if: {flag: awake}, then: The study is west., else: Snoring comes from the study to the west.}
    neighbours: {west: study, east: bedroom, north: computing room, up: attic}
    items: [carpet]
    details:
      landing, room: A place for being between things.
      figure, figure of eight, eight, path, turns: Or infinity, if you come at it from the bedroom.
      bedroom: East. It is best not to get attached.
      computing room: North. A good deal of brass is standing about in there.
      steps, steep steps: Very nearly a ladder. They go up to the attic.
      attic: Up the steps, where the cold comes from.
      study:
        - {if: {flag: awake}, then: "West, and quiet at last.", else: "West. The door frame buzzes slightly."}
      snoring, snore, snores:
        - {if: {flag: awake}, then: "It has stopped, and the house seems larger.", else: "It comes from the west, with a period of about four seconds."}
  study:
    name: Study
    is: indoors
    state: half-dirty
    description: >
      Thirty years of calculations have silted up round a sofa. On the blackboard a long equation ends in the word "WHY".
    items: [sofa, blackboard, calculations]
    creatures: [Pym]
    details:
      study, room: It is thought to have corners.
      word, why: Underlined three times. The chalk broke on the third.
      working: You follow it for two lines, and are proud to have done so.
      horsehair: It is all that remains of the stables.
      floor: Last seen in 1881.
  bedroom:
    name: Assistant's Bedroom
    is: indoors
    description: >
      Yours, until morning. There is a bed, which no assistant has ever seen by night, and a wardrobe.
    items: [bed, wardrobe]
    details:
      bedroom, room: Narrow, cold and yours. You are surprised how much you mind about the sale.
      assistant, predecessor: He has left a dent in the pillow, made at about noon.
      pillow: It has hardly been thought on.
  computing room:
    name: Computing Room
    is: indoors
    description:
      - A calculating engine fills the room like a brass cathedral, with a slot at one end and a lever at the other.
      - {if: {flag: oiled}, then: Its gears gleam., else: Its gears are brown with rust.}
    items: [engine, engine lever]
    details:
      computing room, room: What the engine does not need of it, you may stand in.
      cathedral, brass cathedral: The nave does the adding, and remainders are carried to the transept.
      label: '"1. OIL GEARS. 2. PUT CARD IN SLOT. 3. PULL LEVER. 4. STAND WELL BACK."'
  attic:
    name: Attic
    is: indoors
    state: dirty
    description: >
      Discarded theories are stored up here, among them a model of the planet Vulcan and several bottles of ether. A low
      window lets you out east on to the frosty leads.
    neighbours:
      east:
        to: leads
        aliases: [window]
        if: {wears: galoshes}
        refuse: You put one leather sole on the frost and it sets off without you. You need to be wearing something with a grip.
    items: [model, ether, window]
    details:
      attic, room, rafters, ceiling: Nothing is thrown away at Skerrow Fell, in case it turns out to be true.
      theories, theory: The canals of Mars are rolled up in the corner, behind a crate of phlogiston.
      leads, roof: East, through the window. They are flat, white and a long way above the forecourt.
      frost: Thick, even and entirely without friction. You would want rubber between it and you.
  leads:
    name: On the Leads
    is: outdoors
    description:
      - A strip of frosted roof, with three counties asleep below it. A jackdaw has built a nest against the chimney.
      - {if: {flag: winder won}, then: He is gazing into a spoon., else: He is sitting on a steel clock winder.}
    items: [jackdaw, nest, chimney, nest winder]
    details:
      leads, roof, strip, floor: A yard of lead between the slates and the drop. Mr Crale has had it weighed, by eye.
      frost: It squeaks under the galoshes, cheated.
      counties, county, ground, view: Cumberland, Westmorland and a corner of Yorkshire. Not one of them is looking up.
      twigs, twig, wool: Laid with more care than the roof was.
      lot numbers, numbers, number: He is at present Lots 14, 77 and 203.
      beak: His side of any negotiation.
      smoke, globe: Most of the Pacific is going by.
      window: It leads back west, to the attic.
      spoon:
        - {if: {flag: winder won}, then: "It is his now, and he has the beak to prove it.", else: "He has none, and feels the lack. There is a silver one in the kitchen."}

items:
  carpet: {is: scenery, description: "The path is deepest at the turns, where the doubts came."}
  sofa: {is: scenery, description: "Horsehair, and shaped exactly like Dr Pym."}
  blackboard: {is: scenery, aliases: [equation, board], description: "The working is flawless. If the answer is wrong, then so were the Founder's figures."}
  calculations: {is: [scenery, plural], aliases: [papers], description: "All correct, which is the tragedy."}
  bed: {is: [scenery, supporter], description: "It looks wonderful. You avoid its eye."}
  wardrobe: {is: [scenery, container, openable], description: "Your predecessor left in a hurry, and may not have emptied it.", items: [galoshes]}
  galoshes:
    is: [wearable, plural]
    aliases: [boots, overshoes, shoes]
    description: "Ribbed rubber. You could walk up a glacier in them, though not with dignity."
    details:
      ribs, soles: Deep enough to plant.
  engine:
    name: calculating engine
    aliases: [machine, gears, slot, rust]
    is: scenery
    description:
      - if: {flag: computed}
        then: It is ticking as it cools, and looks smug.
        else: 'A label reads: "1. OIL GEARS. 2. PUT CARD IN SLOT. 3. PULL LEVER. 4. STAND WELL BACK."'
      - {if: {not: {flag: oiled}}, then: Nobody has done the first for years.}
      - {if: {flag: card in, not: {flag: computed}}, then: The card is in the slot.}
  engine lever: {name: brass lever, aliases: [handle], is: scenery, description: It is asking to be pulled.}
  slip:
    name: printed slip
    aliases: [position, answer, result]
    description: "A position in the northern sky, and tonight's date. Dr Pym should see this at once."
    details:
      date: Tonight's. You check it against your letter.
  model: {is: scenery, aliases: [planet, Vulcan], description: "A very good likeness, considering."}
  ether: {is: scenery, aliases: [bottles, bottle], description: "The luminiferous kind. The bottles appear to be empty, but then they would."}
  window: {is: scenery, description: "The roof beyond is white with frost. It is no place for leather soles."}
  jackdaw:
    is: scenery
    aliases: [bird]
    description:
      - {if: {flag: winder won}, then: "He has found a jackdaw in the spoon, upside down, and they are getting on.", else: "A collector. He is tiring of steel, and would trade up to silver."}
  nest: {is: scenery, description: "Twigs, wool and most of the missing lot numbers."}
  chimney: {is: scenery, description: It smells of burning globe.}
  nest winder: {name: clock winder, aliases: [crank], is: scenery, description: "Dull steel, and mostly under jackdaw."}
  winder: {name: steel winder, aliases: [crank], description: "A cranked handle for the telescope's driving clock. It is still warm."}

creatures:
  Pym:
    name: Dr Pym
    article: none
    type: npc
    is: fixed
    aliases: [doctor, astronomer, woman]
    description: the astronomer, in three cardigans
    details:
      cardigans, cardigan:
        - {if: {flag: aimed}, then: "She is down to two, and has not been so reckless in years.", else: "Grey, over grey, over what may once have been a hopeful blue."}
    initial:
      - if: {not: {flag: awake}}
        then: Dr Pym, the astronomer, lies asleep on the sofa in three cardigans.
      - if: {flag: awake, not: {flag: aimed}}
        then: Dr Pym is pacing among her calculations, terribly awake.
      - if: {flag: aimed, not: {flag: exposed}}
        then: Dr Pym is busy at the finder, and down to two cardigans.
      - if: {flag: exposed}
        then: Dr Pym stands looking at the place where the comet is, with her hands behind her back.
    greeting:
      - if: {not: {flag: awake}}
        then: '"Cocoa," she mutters, fast asleep, and then, bitterly, "Jupiter."'
      - if: {flag: awake, not: {flag: exposed}}
        then: '"Attend.'
      - if: {flag: awake, not: {flag: aimed}}
        then: I need the comet's true position.
      - if: {flag: awake, not: {flag: lens fitted}}
        then: The lens must go back in the telescope.
      - if: {flag: awake, not: {flag: shutter open}}
        then: The shutter wants opening.
      - if: {flag: awake, not: {flag: turned}}
        then: The dome must be turned north.
      - if: {flag: awake, not: [{flag: exposed}, {at: {plate: camera}}]}
        then: A plate goes in the camera.
      - if: {flag: awake, not: {flag: exposed}}
        then: 'Last of all, wind the clock, run upstairs and squeeze the bulb. Ask, if you must."'
      - if: {flag: exposed, not: {flag: developed}}
        then: '"Develop it! Clean room, no lantern. Go!"'
      - if: {flag: developed}
        then: '"Show it to Crale," she says, not turning round. "I have something in my eye. It is a comet."'
    topics:
      comet, position, figures, founder, closet:
        - if: {flag: aimed}
          then: '"It was never late. We were early."'
        - if: {flag: awake, not: {flag: aimed}}
          then: '"My sums are right, so the Founder''s figures are wrong. He had a closet behind the library. Find his originals, run them through the engine, and bring me the answer."'
      lens, telescope, drawers:
        - if: {flag: awake, not: {flag: lens found}}
          then: '"I hid it from Crale in the meridian room, in the drawer the lamp points to. Then somebody dusted. Dirty the place until you can see the beam."'
        - if: {flag: [awake, lens found]}
          then: '"It goes in the telescope. Either way up; we are past caring."'
      shutter, ring:
        - {if: {flag: awake}, then: '"One pulls the ring. Gudgeon used something nautical."'}
      dome, wheel, goat, Kepler:
        - {if: {flag: awake}, then: '"The dome is goat-driven, from the cellars. It was that or steam. Gudgeon knows the method."'}
      plate, plates, camera:
        - {if: {flag: awake}, then: '"There is one plate left, in the ice house, off the walled garden. I have not seen the way in since June."'}
      clock, winder, bulb:
        - {if: {flag: awake}, then: '"The clock at the foot of the tower keeps the telescope following the stars. Briefly. The jackdaw on the roof has the winder."'}
      Jupiter:
        - {if: {flag: awake}, then: '"A bully. It pulls everything about."', else: (She growls in her sleep.)}

rules:
  - when: [give cocoa to Pym, show cocoa to Pym, wake Pym with cocoa]
    instead: &wake
      - say: >
          One nostril wakes, and then the rest of Dr Pym. She drains the mug. "Sold? Tomorrow? Then we shall find it tonight.
          Here is the tower key. Now talk to me, and I shall tell you how much there is to do."
      - remove: cocoa
      - move: {tower key: player}
      - set: awake
      - score: 5
  - when: wake Pym
    if: {has: cocoa}
    instead: *wake
  - when: [wake Pym, shake Pym, push Pym, kiss Pym]
    if: {not: {flag: awake}}
    instead:
      - refuse: '"Cocoa," says Dr Pym distinctly, and sleeps on.'
  - when: [give slip to Pym, show slip to Pym]
    if: {flag: awake}
    instead:
      - say: >
          Dr Pym reads it twice. "An eight," she whispers. "The old fraud. It's tonight!" She leaves for the dome, by some
          private arrangement of ladders, shedding a cardigan.
      - remove: slip
      - move: {Pym: dome}
      - set: aimed
      - score: 5
  - when: [give slip to Pym, show slip to Pym]
    instead:
      - refuse: She is fast asleep. You will have to wake her first.
  - when: [give punched card to Pym, show punched card to Pym]
    if: {flag: awake}
    instead:
      - refuse: '"I do not read holes. Put it through the engine."'
  - when: sleep
    instead:
      - refuse: Astronomers sleep by day.

  - when: [oil engine, oil engine with oil can, pour oil can on engine, put oil can in engine, put oil can on engine, fix engine, oil engine lever]
    if: {has: oil can}
    instead:
      - say: You empty the can into the gears. The engine drinks it all, and relaxes with a click.
      - remove: oil can
      - set: oiled
  - when: [oil engine, fix engine, rub engine]
    if: {not: {flag: oiled}}
    instead:
      - refuse: It needs oil, and you have none. There is a mechanic in the workshop, off the stable yard.
  - when: [put punched card in engine, fit punched card in engine, give punched card to engine]
    instead:
      - say: The slot takes the card out of your fingers.
      - remove: punched card
      - set: card in
  - when: &run [pull engine lever, push engine lever, turn engine lever, turn on engine, use engine, use engine lever]
    if: {flag: computed}
    instead:
      - refuse: The engine has said all it has to say.
  - when: *run
    if: {not: {flag: oiled}}
    instead:
      - refuse: The lever will not budge. The gears need oil.
  - when: *run
    if: {not: {flag: card in}}
    instead:
      - refuse: The engine thinks hard about nothing, and gets it right. It needs a punched card in the slot.
  - when: *run
    instead:
      - say: Four thousand gears clear their throats. The floor shakes, a bell rings, and a small printed slip is pushed into your hand.
      - move: {slip: player}
      - set: computed
      - score: 5

  - when: drop lantern
    if: {in: leads}
    instead:
      - refuse: The jackdaw is looking at it. You keep hold of the handle.
  - when: [take off galoshes, drop galoshes]
    if: {in: leads}
    instead:
      - refuse: Not up here. They are all that stands between you and the forecourt.
  - when:
      - give spoon to jackdaw
      - show spoon to jackdaw
      - throw spoon at jackdaw
      - put spoon in nest
      - swap spoon with jackdaw
      - swap spoon for nest winder
    instead:
      - say: The jackdaw inspects the hallmark, steps off the winder, and takes the spoon. You pocket the winder before he can reconsider.
      - remove: [spoon, nest winder]
      - move: {winder: player}
      - set: winder won
      - score: 5
  - when: [take nest winder, pull nest winder, search nest, take jackdaw, push jackdaw, attack jackdaw, talk to jackdaw]
    if: {not: {flag: winder won}}
    instead:
      - refuse: The jackdaw explains, with his beak, that he is open to offers. Something shinier, perhaps.
  - when: jump
    if: {in: leads}
    instead:
      - refuse: The result is already well established.

  - when: listen
    except: listen to anything
    if: {in: landing, not: {flag: awake}}
    instead:
      - say: The snoring from the study rises, hangs for a moment at the top of its orbit, and returns as predicted.
  - when: smell
    except: smell anything
    if: {in: leads}
    instead: &globe
      - say: Frost, jackdaw and, from the chimney, the burnt varnish of the southern hemisphere.
  - when: smell chimney
    instead: *globe
