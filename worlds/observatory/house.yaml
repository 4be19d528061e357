# The ground floor: Mrs Oddie's cocoa, the Founder's closet, the hidden lens and Mr Crale.
flags: [cocoa made, closet open, lens found, crale sees]

rooms:
  hall:
    name: Entrance Hall
    is: indoors
    description: >
      Everything here wears a lot number, including the stairs, which go up. The boardroom is west, the kitchen east, and
      a gallery runs north from under a barometer.
    neighbours: {west: boardroom, east: kitchen, north: gallery, up: landing}
    items: [barometer, stairs]
    details:
      hall, entrance hall, room: Designed to impress, and now itemised.
      number, numbers, lot number, lot numbers: Small gummed tickets. You keep moving, in case.
      boardroom: West. There is firelight in it, and the scratch of a pen.
      kitchen: East, and the only direction that seems to be warm on purpose.
      gallery: It runs north for longer than its one picture requires.
      needle: It has been right about everything so far.
      landing: At the top of the stairs, as is usual.
  boardroom:
    name: Boardroom
    is: indoors
    state: half-dirty
    description: >
      Twelve chairs face a long table at which nobody has ever been in favour. The only fire in the house is burning
      here, on expenses.
    items: [long table, chairs, fire, ledger, poker]
    creatures: [Crale]
    details:
      boardroom, room: Many a promising idea has been brought here.
      house: The rest of it is east, and colder.
      expenses: They come under Sundries, as does Mr Crale.
      globe: Australia has just gone.
      mahogany: You can see your face in it, looking unaffordable.
      entries, entry, page, pages: '"Chairs, twelve. Chairs, twelve. Assistant or hatstand, one."'
  kitchen:
    name: Kitchen
    is: indoors
    state: half-dirty
    description:
      - Flour hangs in the warm air between the range and the dresser. The scullery is east.
      - {if: {flag: unbolted}, then: A trapdoor stands open on the cellar steps., else: The trapdoor to the cellar is shut.}
    neighbours:
      east: scullery
      down: {to: cellar, if: {flag: unbolted}, refuse: The trapdoor is bolted from below. The coal must get in some other way.}
    items: [range, dresser, trapdoor]
    creatures: [Oddie]
    details:
      kitchen, room: The one department that has always produced results.
      flour: It has been up there since the morning's baking, and is in no hurry.
      air: Warm, and about one part in ten pastry.
      pan, saucepan: Copper, and dented by strong feeling.
      milk: Just below the boil, like Mrs Oddie.
      china, bad china, good china: The bad china commemorates a jubilee. The good china has never been heard of, if anyone asks.
      scullery: East. Something in there has just shifted and settled.
      floor: Mrs Oddie's. You are on it by permission.
      steps, cellar steps, cellar:
        - {if: {flag: unbolted}, then: "Stone steps go down into the dark.", else: "Under the trapdoor, and for the present a matter of faith."}
  scullery:
    name: Scullery
    is: indoors
    state: half-dirty
    description: >
      Unwashed pots rise from the sink in strata, the lowest dating from the old Queen's funeral. Anyone who washed a few
      would be well thought of.
    items: [pots, sink, brush]
    details:
      scullery, room: A small damp room, kept for putting things off in.
      lowest, lowest stratum, funeral, queen, old queen: A ham was boiled for the occasion, in 1901. The pot has been left to soak.
      kitchen: West, and listening.
  gallery:
    name: Long Gallery
    is: indoors
    description: >
      A portrait of the Founder has the place to itself. The library is west and the meridian room east, and at the north
      end is the tower door.
    neighbours:
      west: library
      east: meridian room
      north: {to: tower foot, door: tower door}
    items: [portrait]
    details:
      gallery, long gallery, room, place: Sixty feet of wall, and pale oblongs where the other pictures paid for things.
      library: West. You can hear it not being read.
      meridian room: East, and exactly so.
      hand, sundial: He is pointing out the rim of the sundial, where something is written.
      ear: The painter has given it a distinctly brassy look.
      frame: Gilt, and thought likely to fetch more empty.
      words: Painted on the tower door, by somebody tired of being asked.
  library:
    name: Library
    is: indoors
    state: half-dirty
    description:
      - Nine thousand books, mostly of numbers.
      - if: {flag: closet open}
        then: The north bookcase has swung back on a narrow closet.
        else: A brass ear is set in the north bookcase, at about the height of your mouth.
    neighbours:
      north: {to: closet, hidden: yes, if: {flag: closet open}, refuse: The bookcase is in the way.}
    items: [books, bookcase, ear]
    details:
      library, room: It is very quiet. There is nothing here that anyone would want to read aloud.
      numbers, logarithms, volume, volume six, page, pages: They go up, on the whole.
      scrape, floor: A quarter circle, such as a bookcase might make if it were a door.
      lobe: Worn bright by whispering.
      height, mouth: Sir Ambrose was evidently your size, and expected to be spoken to.
      closet:
        - {if: {flag: closet open}, then: "It lies north, and would hold one baronet.", else: "You see only a bookcase, trying to look like a wall."}
  closet:
    name: Founder's Closet
    is: indoors
    state: dirty
    description: >
      Sir Ambrose came here to avoid visitors, and it has worked for fifty years. His diary lies open on a little desk.
    items: [little desk, diary]
    details:
      closet, room: Five feet by four, and all of it private.
      visitors, visitor: You are the first.
      entry, last entry, page, pages: The pages after it are blank. Tomorrow seems to have been too much for him.
      Sir Ambrose, Ambrose: He is not at home.
  meridian room:
    name: Meridian Room
    is: indoors
    state: clean
    description:
      - A sighting lamp burns behind a pinhole, facing a wall of three hundred and sixty small drawers.
      - if: {is: {meridian room: clean}}
        then: The air is so free of dust that you cannot see where its beam goes.
      - if: {is: {meridian room: half-dirty}}
        then: A few inches of beam glimmer in the dust; with more dirt you might see the rest.
      - if: {is: {meridian room: dirty}}
        then: Its beam stands out in the dust like a gold wire, and ends on drawer 217.
    items: [sighting lamp, beam, drawers]
    details:
      meridian room, room: It is laid out exactly north and south, and makes you feel slightly crooked.
      spiders, spider: A pedigree strain. They look back at you, eight times each.
      cross-hairs, crosshairs, webs: Spun on the premises, and the one thing that the Observatory has never had to buy.
      gold wire, wire:
        - {if: {is: {meridian room: dirty}}, then: "Only light and dirt, but it points straight at drawer 217.", else: "The beam would look like one, in a dirtier room."}

items:
  barometer: {is: scenery, description: "The needle has gone past CHANGE and is pointing at the door."}
  stairs: {is: [scenery, plural], aliases: [staircase], description: Lots 340 to 361.}
  long table: {is: [scenery, supporter], description: "Mahogany, polished by the elbows of economy."}
  chairs: {is: [scenery, plural], aliases: [chair], description: "Each is slightly less comfortable than the last."}
  fire: {is: scenery, aliases: [fireplace], description: It is burning the second-best globe.}
  ledger: {is: fixed, description: "Tonight's entries slope off the page and continue for some way along the table."}
  poker: {description: "A yard of iron with a flattened end, and a born lever."}
  range: {is: scenery, aliases: [stove], description: "A pan of milk waits at the back, for somebody deserving."}
  dresser: {is: [scenery, supporter], description: "The good china has been hidden, and the bad china pushed to the front.", items: [spoon]}
  spoon:
    name: silver spoon
    aliases: [teaspoon]
    description: "Quite the shiniest thing you have seen all night."
    details:
      hallmark: Sheffield, 1851. It would satisfy the most exacting bird.
  trapdoor:
    is: scenery
    aliases: [trap, trap door]
    description: [{if: {flag: unbolted}, then: It is open., else: "Bolted from below, which raises questions."}]
  cocoa: {name: mug of cocoa, aliases: [cup, chocolate], description: "So strong that it seems to be holding up the mug. The smell would wake a statue."}
  pots: {is: [scenery, plural], aliases: [pans, dishes, pot, strata], description: "However many you wash, there will always be more. It is good to be sure of something."}
  sink: {is: scenery, description: "Its existence is inferred from the behaviour of the pots."}
  brush:
    name: scrubbing brush
    description: "Stiff enough for stonework, with about one good scrub left in it."
    details:
      bristles: Few, but determined.
  portrait:
    is: scenery
    aliases: [founder, painting, picture, Sir Ambrose]
    description: Sir Ambrose Skerrow, who saw the comet in 1831. One hand rests on his sundial, and the other cups his ear.
  books: {is: [scenery, plural], aliases: [book], description: "You try volume six of the logarithms, but you can see how it will end."}
  bookcase: {is: scenery, aliases: [shelves], description: "There is a curved scrape on the floor in front of it."}
  ear: {name: brass ear, is: scenery, description: 'Engraved round the lobe is "SAY MY MOTTO. YOU WILL FIND IT WHERE I KEPT THE TIME."'}
  little desk: {is: [scenery, supporter], description: "It has room for one elbow.", items: [punched card]}
  diary:
    is: scenery
    description: >
      "Find I have published the comet's position with a 3 for an 8. Have punched the true figures on a card for the engine,
      and shall own up tomorrow without fail." It is the last entry.
  punched card:
    aliases: [figures]
    description: "Sir Ambrose's true figures for the comet, in holes. Only a calculating engine could read it."
    details:
      holes: One of them is the difference between a 3 and an 8.
  sighting lamp: {is: scenery, aliases: [pinhole], description: "Bolted down, and aimed with great exactness. Its beam would show up if the room were dirty enough."}
  beam:
    is: scenery
    aliases: [dust, air]
    description:
      - {if: {is: {meridian room: dirty}}, then: It ends on drawer 217., else: You would need to dirty the room to follow it.}
  drawers:
    is: [scenery, plural]
    aliases: [drawer, drawer 217, wall]
    description:
      - One for each degree, and mostly full of spiders, bred for the cross-hairs.
      - {if: {is: {meridian room: dirty}, not: {flag: lens found}}, then: Number 217 is asking to be opened.}
  lens: {name: great lens, aliases: [object glass], description: "Fifteen inches of perfect glass, and the eye of the telescope. You try not to think about your fingers."}

creatures:
  Oddie:
    name: Mrs Oddie
    article: none
    type: npc
    is: fixed
    aliases: [cook, housekeeper, woman]
    description: the housekeeper, armed with a ladle
    details:
      ladle: She has never had to use it. People can tell.
    initial:
      - if: {flag: cocoa made}
        then: Mrs Oddie, the housekeeper, has lowered her ladle to the at-ease.
        else: Mrs Oddie, the housekeeper, stands between you and the milk, armed with a ladle.
    greeting:
      - if: {flag: awake}
        then: '"I can hear her pacing. It''s like having the clocks back."'
      - if: {flag: cocoa made, not: {flag: awake}}
        then: '"Don''t stand there letting it get a skin. Upstairs, and west."'
      - if: {not: {flag: cocoa made}, at_least: {respect: 44}}
        then: '"I hear good things of you. You may ask me about cocoa."'
      - if: {not: {flag: cocoa made}, below: {respect: 44}}
        then: '"Another assistant. You''ll be wanting cocoa for the Doctor, and I don''t make it for just anybody."'
    topics:
      cocoa, milk, chocolate, drink, mug:
        - if: {flag: cocoa made}
          then: '"That was the last of the tin."'
          else: '"When you''re respected in this house, and not before. Forty-four would do. You might start by washing some pots."'
      respect, pots, washing: '"Wash pots, and I hear of it. Or dirty a room for them that like it lived in, or clean one for the goat. It all adds up."'
      Pym, doctor, astronomer:
        - if: {flag: awake}
          then: '"Do as she says, and agree about Jupiter."'
          else: '"Went to sleep on Tuesday, out of disappointment. Only my cocoa will fetch her round."'
      cellar, trapdoor: '"The First Assistant bolted himself in with the stout, and left by the coal chute. It''s out in the yard."'
      ice house, plates, plate, ivy: '"Ice house is in the walled garden, under the ivy. I''ve always said they should let the goat at it."'
      spoon, jackdaw: '"Take the spoon, before it''s a Lot. And keep it from that jackdaw, unless he''s got something you want."'
      Crale, sale: '"He counted my leeks. Twice."'
  Crale:
    name: Mr Crale
    article: none
    type: npc
    is: fixed
    aliases: [auditor, man]
    description: the Trustees' man, thin as a ruled line
    details:
      pen: It has a very fine nib, for small amounts.
    initial:
      - if: {flag: crale sees}
        then: Mr Crale, the Trustees' man, is going back over the ledger and wincing.
        else: Mr Crale, the Trustees' man, sits thin as a ruled line, peering at where he believes the ledger to be.
    greeting:
      - if: {flag: crale sees}
        then: '"Ah, you are a person. I had you down as a hatstand. Bring me a discovery and I shall look at it fairly."'
        else: '"Who is that?" he asks a chair. "You must excuse me. I have mislaid my spectacles."'
    topics:
      spectacles, glasses, specs:
        - if: {flag: crale sees}
          then: '"I shall not let them out of my sight."'
          else: '"I took them off to wipe them, somewhere warm and steamy. I recall a great many flowerpots."'
      sale, notice, trustees, pickles: '"The dome is to be a vat. I take no pleasure in it, or in anything. Do keep the Notice if it is of use."'
      comet, discovery, proof, plate: '"Clause nine. One photographic plate, developed, showing one new object, and seen by me."'
      stars, childhood, himself: '"I had a small telescope as a boy," he says. "It was written off."'
      poker: '"Lot 88. You may borrow it, but do not enjoy it."'

rules:
  - when: [rub pots, rub pots with brush, use brush on pots, rub sink, wash up]
    if: {in: scullery, below: {respect: 44}}
    instead:
      - say: You wash your way down through a month of dinners. In the kitchen, someone stops sniffing.
      - add: {respect: 2}
  - when: [rub pots, rub pots with brush, use brush on pots, rub sink, wash up]
    if: {in: scullery}
    instead:
      - refuse: You have earned all the respect that pots can give. Any more would look like showing off to Mrs Oddie.
  - when: ask Oddie about cocoa
    if: {at_least: {respect: 44}, not: {flag: cocoa made}}
    instead:
      - say: Mrs Oddie looks you up and down, and finds less to object to. She does something violent to a pan, and hands you a mug of cocoa.
      - move: {cocoa: player}
      - set: cocoa made
      - score: 5
  - when: [drink cocoa, eat cocoa, taste cocoa]
    instead:
      - refuse: It is meant for Dr Pym. In someone already awake it might be dangerous.
  - when: [open trapdoor, pull trapdoor, lift trapdoor, unlock trapdoor, unbolt trapdoor, prise trapdoor, prise trapdoor with poker]
    if: {not: {flag: unbolted}}
    instead:
      - refuse: It is bolted from below, and Mrs Oddie is watching her floor. Try the coal hatch in the yard.

  - when: [say tandem, say tandem to ear, say at last]
    if: {in: library, flag: motto read, not: {flag: closet open}}
    instead:
      - say: The brass ear waggles. With a long sigh of counterweights the bookcase swings back, opening a way north.
      - set: closet open
      - score: 5
  - when: [say tandem, say tandem to ear, say at last]
    if: {in: library, not: {flag: motto read}}
    instead:
      - refuse: The ear can tell when you are guessing. Go and read the motto for yourself.
  - when: [say tandem, say tandem to ear, say at last]
    instead:
      - refuse: Nothing here is waiting to hear it.
  - when: [open bookcase, push bookcase, pull bookcase, talk to ear, push ear, pull ear, turn ear]
    if: {not: {flag: closet open}}
    instead:
      - refuse: It will not be handled. The ear is waiting for you to SAY something.

  - when: [open drawers, search drawers, pull drawers]
    if: {flag: lens found}
    instead:
      - refuse: Only spiders now.
  - when: [open drawers, search drawers, pull drawers]
    if: {is: {meridian room: dirty}}
    instead:
      - say: You follow the beam to drawer 217. Inside, wrapped in a flannel nightgown, is the great lens. You take it, with both hands.
      - move: {lens: player}
      - set: lens found
      - score: 5
  - when: [open drawers, search drawers, pull drawers]
    instead:
      - refuse: Spiders. Spiders. Spiders. If only there were dust enough in the air to show which drawer the lamp is pointing at.

  - when: [give spectacles to Crale, show spectacles to Crale, put spectacles on Crale]
    instead:
      - say: Mr Crale hooks them over his ears and looks about him. "Oh dear," he says, and crosses out a page. "I am obliged to you."
      - remove: spectacles
      - set: crale sees
      - score: 5
  - when: [show plate to Crale, give plate to Crale]
    if: {not: {flag: developed}}
    instead:
      - refuse: '"Exposed and developed, if you please. I cannot accept a comet on trust."'
  - when: [show plate to Crale, give plate to Crale]
    if: {not: {flag: crale sees}}
    instead:
      - refuse: '"It may be a comet or it may be a kipper. Without my spectacles I really could not certify."'
  - when: [show plate to Crale, give plate to Crale]
    instead:
      - score: 5
      - win: >
          Mr Crale holds the plate to the firelight for a long time. "It has a little tail," he says, in quite a different
          voice, and rules a line through the entire ledger. By dawn the whole household is on the roof, passing round
          toast, while Dr Pym dictates a telegram to Greenwich that begins AS I SAID. She names it Comet Pym, naturally.
          But she has you down in the log as First Assistant, and when the man from Harbottle's comes up the drive with
          the contract, it is Kepler who goes to meet him.

  - when: knock barometer
    instead:
      - say: You tap the glass. The needle thinks it over, and points at the door more firmly.
  - when: smell cocoa
    instead:
      - say: One sniff, and you remember the whole of your Latin.
  - when: smell
    except: smell anything
    if: {at: {cocoa: here}}
    instead:
      - say: Cocoa. Nothing else can get a word in.
