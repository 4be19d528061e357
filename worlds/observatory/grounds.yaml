# The grounds: the way in, the goat, the sundial and the ice house.
flags: [apple fallen, goat won, ivy eaten, motto read, punt in, spectacles found, oil given]

rooms:
  gate:
    name: Observatory Gate
    is: outdoors
    description: >
      The road gives up here, between two gateposts, under more stars than seem strictly necessary. The drive climbs north
      towards a house with a dome on its shoulder, and a lodge crouches to the east.
    neighbours:
      north: forecourt
      east: lodge
      south: {refuse: "It is nine miles back to the station, and you have not even been dismissed yet."}
    items: [notice, gateposts, stars, distant dome]
    details:
      road: Nine miles of it, all uphill, and you have met every one.
      drive: It climbs north, with grass down the middle where the visitors would have been.
      lodge: One room and a chimney, to the east. Nobody has locked it, there being so little left to protect.
      house, observatory: A long grey house, built as something to keep the dome off the ground.
      shoulder: The house carries the dome a little to one side, like a man with a sack.
      stone sun, sun: It has a face, and the face has had a good deal of weather.
      stone moon: A crescent. It is right twice a month.
      copper: It was pink when it was paid for.
      station: Nine miles south, and shut.
  lodge:
    name: Lodge
    is: indoors
    state: half-dirty
    description: The last porter left in the spring, taking the chair. A shelf remains, over a cold grate.
    items: [shelf, grate, lantern]
    details:
      lodge, room: Built for one porter, sitting down.
      porter: Gone. He is said to be opening a gate in Harrogate.
      chair: Four dents in the floor, and a clear view of the shelf.
      spring: That was April. It is now October.
      ashes, ash, drafts, resignation: One scrap says "Sirs, it is with no", and another "whatever".
      treacle: It has passed out of cookery and into geology.
      teapots, teapot, rings: The rings overlap like a diagram of eclipses. The teapots went with the porter.
  forecourt:
    name: Forecourt
    is: outdoors
    description: >
      Gravel, raked into ellipses. The front door is north, with a card pinned to it; a lawn lies west, and the stable
      yard east.
    neighbours:
      north: {to: hall, door: front door}
      west: lawn
      east: yard
    items: [door card, gravel]
    details:
      forecourt: Room for a dozen carriages, should twelve people ever make the same mistake.
      lawn: It lies to the west, with a sundial on it.
      yard, stable yard, stables: East, where the hammering is.
      house, observatory: From here it is mostly front door.
      dome: You are too close to see more than the edge of it.
      drive: It goes back south to the gate, much more easily than it came.
      focus: It feels much like anywhere else.
      oak: It has kept out the weather and two bailiffs.
      pin: A drawing pin, and so far not a Lot.
      bell: A clean patch, and four screw holes.
  yard:
    name: Stable Yard
    is: outdoors
    state: half-dirty
    description:
      - The horses went to pay for a spectroscope. Someone is hammering, without hope, in the workshop to the east.
      - if: {flag: hatch open}
        then: The coal hatch stands open among the cobbles, and a chute leads down.
        else: An iron coal hatch is set among the cobbles.
    neighbours:
      east: workshop
      down:
        to: coal hole
        aliases: [hatch, chute]
        one_way: yes
        if: {flag: hatch open}
        refuse: The coal hatch is rusted shut.
    items: [hatch, cobbles]
    details:
      yard, stable yard, stables, stable: Six stalls, and a silence in each.
      horses, horse: Castor and Pollux. They are with a brewer now, and keep better hours.
      spectroscope: It went to pay for the oats that were still owing.
      workshop: A lean-to on the east side, which flinches at every blow.
      hammering, someone: It comes from the east, and has the rhythm of a man who knows that it will not help.
      forecourt: West, where the gravel begins.
      coal dust, dust: There is more coal here than in the coal hole.
      gap, edge: About as wide as the flat end of a poker.
      rust: Years of it, and the only thing here that has been allowed to accumulate.
      ground: Cobbles, all the way to the walls.
      wall, walls: High enough to throw things over.
  workshop:
    name: Workshop
    is: indoors
    state: dirty
    description: >
      Forty years of filings lie in drifts around a lathe. The tools hang on the wall, each beside a painted outline of
      some other tool.
    items: [lathe, tools]
    creatures: [Gudgeon]
    details:
      workshop, room: Everything in it is being mended with a part of something else.
      filings, drifts, drift: Brass over iron over brass. Gudgeon can date any repair by digging.
      outline, outlines: The saw hangs by a spanner, and the spanner by something that he has been hoping to identify since 1890.
      wall, walls: Whitewashed once, and since then mostly leant on.
      floor: Presumed, under the filings.
      hammer: He has put it down where you cannot borrow it.
      yard: Back to the west.
  lawn:
    name: Sundial Lawn
    is: outdoors
    description: >
      A sundial stands in the moonlight, confidently wrong. An orchard begins to the west, and the forecourt is east.
    neighbours: {west: orchard}
    items: [sundial, moss]
    details:
      lawn, grass, ground: Mown in the summer by a goat, and so not in stripes.
      orchard: It begins to the west, and very nearly ends there.
      forecourt: East. The gravel shows pale from here.
      rim: A band of bronze, with room on it for one short thought.
      shadow, gnomon: It makes it ten past two, on some afternoon of its own.
      shrubbery, shrubs: Laurels, into which things have been thrown for generations.
  orchard:
    name: Orchard
    is: outdoors
    description:
      - The orchard consists of one slender tree, said to be a cutting from Newton's.
      - {if: {not: {flag: apple fallen}}, then: "A single apple hangs at the very top, in defiance of the family tradition."}
      - Paths run west to a paddock, north to a walled garden and south to the tarn.
    neighbours: {west: paddock, north: garden, south: tarn}
    items: [tree, high apple]
    details:
      orchard: You have now seen all of it.
      cutting: So many trees are cuttings from Newton's that he can have had nothing left to sit under.
      family tradition, tradition: Falling.
      top: A long way up, and about as thick as a pencil.
      paths, path: Three of them, which is generous for one tree.
      paddock: To the west, and noticeably shorter than the rest of the landscape.
      garden, walled garden, wall, walls: Old brick, to the north, with a glint of glass beyond.
      tarn: A piece of darker darkness, to the south.
  paddock:
    name: Paddock
    is: outdoors
    state: half-dirty
    description: >
      Everything here has been eaten down to the ground, including the lower half of a sign. The fence has been tried
      and found wanting.
    items: [sign, fence]
    creatures: [Kepler]
    details:
      paddock: A quarter of an acre, finished.
      ground, grass, floor: Bare. A blade came up on Monday, and was dealt with.
      lower half, half: It is where most things go.
      orchard: East. The goat knows to the inch how far.
  tarn:
    name: Edge of the Tarn
    is: outdoors
    description:
      - The black water holds a spare copy of the sky.
      - if: {flag: punt in}
        then: A punt lies nosed into the bank, its rope in a heap.
        else: A punt has drifted out to the end of its rope, with something long lying in it.
    items: [water, punt, rope]
    details:
      spare copy, copy, reflection, constellations: Complete, but upside down and inclined to wobble.
      bank: Peat and rushes. It is the only bank that will still have anything to do with the Observatory.
      stake: Driven well in, by somebody who had lost a punt before.
      leak, wood: The two have come to an arrangement.
      orchard: Back to the north, both trunk and branches.
      heap:
        - {if: {flag: punt in}, then: "A sailor would have coiled it.", else: "There will be a heap when somebody pulls the rope in."}
  garden:
    name: Walled Garden
    is: outdoors
    state: half-dirty
    description:
      - Leeks stand to attention along the path to the glasshouse, which is north.
      - if: {flag: ivy eaten}
        then: In the bare west wall a low arch leads to the ice house.
        else: The west wall is one great mattress of ivy, and a cold draught is coming out of it.
    neighbours:
      north: glasshouse
      west: {to: ice house, aliases: [arch], hidden: yes, if: {flag: ivy eaten}, refuse: The ivy is too thick to get through.}
    items: [ivy, leeks, garden wall]
    details:
      garden, walled garden: Four walls, put up to shelter peaches and now wasted on leeks.
      path: Cinders, dead straight. The leeks would not stand for anything else.
      glasshouse: To the north, and steamed up from the inside.
      walls: Three are plain brick. It is the west one that has had the career.
      ground, soil: Dug, manured and valued.
      orchard: South, the way you came.
      ice house:
        - {if: {flag: ivy eaten}, then: "A hump of brick beyond the arch, to the west. It looks dark in there.", else: "If there is one, the ivy has it."}
      draught:
        - {if: {flag: ivy eaten}, then: "It comes through the arch, and goes for the ankles.", else: "Cold, steady and from the west. Walls do not usually breathe."}
  glasshouse:
    name: Glasshouse
    is: indoors
    state: half-dirty
    description: >
      A vine has died here, at length. Hundreds of flowerpots are stacked beneath it, and someone has chalked a lot number
      on each, stopping abruptly at 212.
    items: [vine, flowerpots]
    details:
      glasshouse, room, panes, wall, walls, roof, ceiling: Some four hundred panes, warm and running with steam. It is no place for anyone in spectacles.
      number, numbers, lot number, lot numbers, chalk: Beautifully formed as far as 208. After that they are more of a mood.
      hundreds, stack, stacks: You make it six hundred, but you have not been trained.
      floor: Wet brick, and a crunch of former flowerpots.
      garden: South, through the steam.
  ice house:
    name: Ice House
    is: underground
    dark: yes
    description: >
      A brick egg, half buried, and as cold as a trustee. Last winter's ice sweats in its straw beside a slate slab.
    items: [slab, ice]
    details:
      ice house, egg, brick egg, room, wall, walls, brick, bricks, ceiling, roof: You are standing about where the yolk would be.
      straw: It is there to keep the ice warm enough to stay cold. Dr Pym can explain.
      trustee: None is kept here. They do not need it.
      chalk, edge: The capitals are those of someone who has had to say it before.
      arch: It leads back east, to the garden and the comparative tropics.

items:
  notice:
    name: Notice of Sale
    aliases: [notice, paper, document]
    description: >
      "BY ORDER OF THE TRUSTEES, failing any Discovery, the whole to be sold to Harbottle's Pickles Ltd." It is on thick,
      creamy, almost appetising paper, with a hole at the top for hanging it up.
    details:
      hole: Neatly punched, and just the size for a peg.
      seal: Red wax. To a goat it would be the cherry.
  gateposts: {is: [scenery, plural], aliases: [gate, posts], description: "One is topped with a stone sun, the other with a stone moon. The gate itself was Lot 1."}
  stars: {is: [scenery, plural], aliases: [sky, star], description: "If one of them is a comet, it is keeping very quiet about it."}
  distant dome: {is: scenery, description: "Green copper, shut tight, and facing the wrong way."}
  shelf: {is: [scenery, supporter], description: "A plain deal shelf, ringed by years of teapots.", items: [caddy]}
  caddy:
    name: tea caddy
    aliases: [tin, lid]
    is: [fixed, container, openable]
    description: Marked BEST CEYLON, and stuck to the shelf by something that was once treacle.
    items: [door key]
  door key: {name: iron key, aliases: [front door key], description: "The key of the front door. It smells of tea."}
  grate: {is: scenery, aliases: [fireplace, fire], description: "It contains the ashes of a letter of resignation's first three drafts."}
  lantern:
    name: storm lantern
    aliases: [lamp, light]
    is: light
    description: It burns with a strong white flame, and has oil enough for a week.
    details:
      flame: White, steady and the best-funded thing on the fell.
  front door:
    is: [door, locked, scenery]
    key: door key
    description: "Black oak, with an iron lock and a card pinned to it."
    details:
      lock, keyhole: Iron, and made for a key of the same. All that you can see through it is more dark.
  door card: {name: pinned card, aliases: [note], is: scenery, description: '"Bell sold. Key at the lodge, under T."'}
  gravel: {is: scenery, aliases: [ellipses], description: "You are standing at one focus. There is nothing at the other."}
  cobbles: {is: [scenery, plural], description: "Black with coal dust, all round the hatch."}
  lathe: {is: scenery, description: "It is the only thing at Skerrow Fell that still goes round when asked."}
  tools: {is: [scenery, plural], aliases: [tool], description: "Gudgeon does not lend them. He barely lends them to himself."}
  oil can:
    aliases: [oilcan]
    description: "Long in the spout, and holding just enough for one seized machine."
    details:
      spout: Long enough to reach the places where the noise comes from.
  sundial:
    is: scenery
    aliases: [dial, motto, inscription, letters]
    description:
      - if: {flag: motto read}
        then: The motto runs round the rim. "TANDEM", it says, and in smaller letters, "which is Latin for At Last, and nothing to do with bicycles."
        else: Sir Ambrose Skerrow had his motto cut round the rim, but moss has filled the letters. It wants a good scrub with a brush.
  moss: {is: scenery, description: "Green, dense and a great reader. Only stiff bristles would shift it."}
  tree:
    is: scenery
    aliases: [trunk, branch, branches]
    description: It is too thin to climb, and trembles all over when you lean on it.
  high apple: {name: apple, is: scenery, description: "Red, ripe and far out of reach. It needs only a little encouragement."}
  windfall: {name: red apple, aliases: [fruit], is: edible, description: "Slightly flattened on one side, by you."}
  sign: {is: scenery, description: '"THIS GOAT WILL FOLLOW ANYONE WHO GIVES HIM AN APPLE. ON NO ACCOUNT". The rest has been eaten.'}
  fence: {is: scenery, description: "It stays up because the goat has nowhere he would rather be."}
  water: {is: scenery, aliases: [tarn, lake, sky], description: "No comet in this one either."}
  punt:
    is: scenery
    aliases: [boat, something long, long thing]
    description:
      - {if: {flag: punt in}, then: "Mostly leak, with a little wood round it.", else: "The long thing in it is exactly what you would need to reach it. Luckily there is also the rope to pull."}
  rope: {is: scenery, aliases: [line, painter], description: "One end is tied to the punt, and the other to a stake at your feet."}
  boathook: {aliases: [boat hook, pole], description: "Ten feet of ash with a brass hook, for pulling things you cannot reach."}
  ivy:
    is: scenery
    aliases: [leaves]
    description: Behind it you can just feel the edge of an arch. Clearing it would take a week with a billhook, or a minute with the right appetite.
    details:
      mattress: Four feet deep, and sprung throughout.
  leeks: {is: [scenery, plural], aliases: [leek], description: "Mrs Oddie has counted them, and so has Mr Crale."}
  garden wall:
    is: scenery
    aliases: [arch]
    description: [{if: {flag: ivy eaten}, then: "Licked clean. The arch leads west.", else: "It is in there somewhere, behind the ivy."}]
  vine: {is: scenery, description: Lot 96.}
  flowerpots:
    is: [scenery, plural]
    aliases: [pots, pot 212, flowerpot]
    description:
      - if: {flag: spectacles found}
        then: Empty, every one.
        else: The last few numbers wander badly, as if the writer could no longer see. The pots might repay a search.
  spectacles:
    is: plural
    aliases: [glasses, specs]
    description: "Steel-rimmed and very thick. The arm is stamped PROPERTY OF THE TRUSTEES."
    details:
      arm, rims, stamp: PROPERTY OF THE TRUSTEES. So, by the look of the wear, is the nose.
  slab: {name: slate slab, is: [scenery, supporter], description: 'Chalked on the edge is "PLATES. KEEP COOL. THAT GOES FOR EVERYONE."', items: [plate]}
  ice: {is: scenery, description: "Mr Crale has it down as a diminishing asset."}

creatures:
  Kepler:
    type: animal
    is: fixed
    aliases: [goat]
    description: a white goat with a calculating eye
    details:
      eye, eyes: Yellow, with a slot in it. It has worked out what you would come to in meals.
      beard: There is a little of everything in it.
      hooves, hoof: Small, cloven and worn by public service.
    initial:
      - if: {is: {Kepler: follow}}
        then: Kepler the goat is at your heel, in case of further apples.
        else:
          - if: {flag: goat won}
            then: Kepler the goat is digesting the night's business.
            else: Kepler, a white goat, looks you over with a calculating eye.
    greeting:
      - if: {flag: turned}
        then: (He belches, with a faint legal flavour.)
      - if: {flag: goat won, not: {flag: turned}}
        then: (He leans against your leg and tries a little of your coat.)
      - if: {not: {flag: goat won}}
        then: (He looks at you, then at the orchard, then at you again, allowing for your being slow.)
    topics:
      apple, food:
        - {if: {flag: goat won}, then: (He has no recollection of any apple.), else: (His whole beard trembles.)}
      ivy: (He licks his lips. He is always ready to be taken to some.)
      comet: (He has never been offered one, and reserves judgement.)
  Gudgeon:
    type: npc
    is: fixed
    aliases: [mechanic, man]
    description: the mechanic, oily to the elbows
    items: [oil can]
    details:
      elbows, elbow: The oil stops there only because the sleeves begin.
    initial:
      - if: {flag: oil given}
        then: Gudgeon the mechanic leans on the lathe, nourished.
        else: Gudgeon the mechanic, oily to the elbows, is hitting something that has done him no harm.
    greeting:
      - if: {flag: oil given}
        then: '"Evening, friend. Anything mechanical, you ask me."'
        else: '"If it''s oil you''re after, I''m too dry to discuss it. And don''t go tidying."'
    topics:
      telescope, dome, shutter: '"I keep it greased. Making it see things is Dr Pym''s department."'
      oil, can, oil can, stout, beer, drink, thirst:
        - if: {flag: oil given}
          then: '"Fair exchange. That oil''s for the engine, mind."'
          else: '"There''s one bottle of stout left in the cellar. You bring me that, and the oil can''s yours."'
      cellar, hatch, coal, chute:
        - if: {flag: hatch open}
          then: '"Quick, isn''t it?"'
          else: '"Trap''s bolted underneath, so it''s the coal chute or nothing. Prise the hatch with a poker. Not with my tools. And take a light."'
      dome, wheel, treadwheel, goat, Kepler:
        - if: {flag: turned}
          then: '"Heard her go round. Lovely. He''s not lost his touch."'
          else: '"Dome''s turned by a treadwheel, past the cellar, and the wheel''s turned by Kepler. Hang a bit of official paper in front of him and he''ll walk to Carlisle."'
      clock, drive, winder, jackdaw:
        - if: {flag: winder won}
          then: '"She only runs a few minutes on a winding. Get all ready up top first, then wind her and don''t dawdle."'
          else: '"Jackdaw had the winder. He''s up on the leads, past the attic. He''ll swap for anything shinier."'
      shutter, ring, boathook: '"Shutter rope''s gone for a washing line. I use the boathook, only I left it in the punt."'
      engine: '"Oil her, put a card in, pull the lever. She does the thinking."'
      respect, dirt, Oddie: '"I think the better of anyone who''ll dirty a room. Goat''s the other way. Mrs Oddie goes by pots."'
      comet, Pym: '"If the Doctor says it''s coming, it''s coming. She said the same about my wages."'

rules:
  - when: unlock front door
    once: yes
    do:
      - score: 5
  - when: lock front door
    instead:
      - refuse: After the trouble it took to get in, you leave it unlocked.
  - when: knock front door
    instead:
      - refuse: A distant voice shouts, "READ THE CARD."
  - when: turn off lantern
    instead:
      - refuse: You have no matches, and would never get it lit again. If it is in the way, leave it in another room.
  - when: turn on lantern
    instead:
      - refuse: It is already burning nicely.

  - when: [shake tree, push tree, pull tree, attack tree, shake high apple]
    if: {not: {flag: apple fallen}}
    instead:
      - say: You shake the tree. The apple lands on your head and rolls into the grass; you wait, but nothing occurs to you.
      - remove: high apple
      - move: {windfall: here}
      - set: apple fallen
      - score: 5
  - when: [shake tree, push tree, pull tree, attack tree]
    instead:
      - refuse: The tree has made its contribution to science.
  - when: [take high apple, climb tree, eat high apple, hook high apple, hook high apple with boathook, use boathook on high apple, use boathook on tree]
    instead:
      - refuse: The top is well out of reach, and the trunk would never bear you. It wobbles at a touch, though.
  - when: eat windfall
    instead:
      - refuse: It is the only apple on the fell, and you can feel a goat wanting it.
  - when: [give windfall to Kepler, show windfall to Kepler, throw windfall at Kepler]
    instead:
      - say: The apple goes in whole. Kepler considers you afresh, as a source of things, and falls in at your heel.
      - remove: windfall
      - make: {Kepler: follow}
      - set: goat won
      - score: 5
  - when: stroke Kepler
    instead:
      - refuse: It is like stroking a doormat that is thinking about something else.

  - when: enter garden
    if: {flag: goat won, not: {flag: ivy eaten}}
    do:
      - say: >
          Kepler sees the ivy. There follows a noise like a small sawmill, and when it stops there is a low arch in the
          west wall.
      - remove: ivy
      - set: ivy eaten
      - score: 5
  - when: [pull ivy, cut ivy, take ivy, push ivy, search ivy, climb ivy, burn ivy, attack ivy, eat ivy]
    instead:
      - refuse: It is green, tough and as thick as your arm. This is work for a professional eater.
  - when: every turn
    if: {flag: [ivy eaten, turned], is: {Kepler: follow}}
    do:
      - say: Full of ivy and conveyancing, Kepler takes himself off to bed.
      - make: {Kepler: stay}
      - move: {Kepler: paddock}

  - when: [rub sundial, rub moss, rub sundial with brush, rub moss with brush, use brush on sundial, use brush on moss]
    if: {has: brush, not: {flag: motto read}}
    instead:
      - say: >
          The moss comes away, and so do the last of the bristles, so you throw the brush in the shrubbery. The Founder's
          motto is one word: TANDEM.
      - remove: [moss, brush]
      - set: motto read
      - score: 5
  - when: [rub sundial, rub moss, take moss, pull moss, cut moss]
    if: {not: {flag: motto read}}
    instead:
      - refuse: Fingernails make no impression. A scullery would have the thing for it.

  - when: [pull rope, take rope, pull punt]
    if: {not: {flag: punt in}}
    instead:
      - say: The punt slides in through the constellations, and you lift out a boathook.
      - move: {boathook: player}
      - set: punt in
  - when: [enter punt, swim, enter water]
    if: {in: tarn}
    instead:
      - refuse: The First Assistant tried that, and it is how the vacancy arose. (He is quite well, but in Torquay.)

  - when: [search flowerpots, lift flowerpots, push flowerpots]
    if: {not: {flag: spectacles found}}
    instead:
      - say: In pot 209 you find a pair of spectacles, and take them.
      - move: {spectacles: player}
      - set: spectacles found
  - when: wear spectacles
    instead:
      - refuse: For an instant you see what everything would fetch at auction. You take them off again.

  - when: [give stout to Gudgeon, show stout to Gudgeon, swap stout with Gudgeon]
    instead:
      - say: Gudgeon takes the cork out with a look. "You'll go far," he says, and hands you the oil can.
      - remove: stout
      - move: {oil can: player}
      - set: oil given
      - score: 5

  - when: listen
    except: listen to anything
    if: {in: yard}
    instead:
      - say: Three blows of a hammer, from the east. Then a pause, a short word, and three more.
  - when: smell door key
    instead:
      - say: Best Ceylon, with a finish of iron.
  - when: turn on grate
    instead:
      - say: You have no matches, and the porter has already burnt everything that he had to say.
