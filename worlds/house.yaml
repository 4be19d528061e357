# Win over a lodging house where the animals like it clean and the people do not
title: Number Nine, Mulberry Row
intro: >
  Your aunt has left you her lodging house, lodgers and all. The animals like a
  room clean; the people like it lived in; and there are seven complaints on the slate.


  Raise your respect above 80 and the house is truly yours. Let it fall to 0 and
  you are out on the step. Try 'read slate', 'talk to Odile', 'clean' and 'dirty'.
  Anyone can be asked to help ('Biscuit:clean') or to step outside ('Biscuit:north').
  If you mislay a lodger, say 'rent', and they will all hide in their usual rooms.
about: >
  It takes six favours and some housework. Do that before those who will like it, or
  better, ask them to: their opinion then counts three times. Animals leave a dirty
  room, and people a clean one. 'complaints' lists what is left, and 'hint' nudges.
capacity: 5
respect:
  win_text: >
    At supper somebody has left the good chair empty, and it takes you a moment to
    see that it is for you. Number Nine is yours. You have won!
  lose_text: >
    The lodgers hold a meeting, and the animals attend. Your suitcase is on the
    step before dark. You have lost.
flags: [capped, sooty, posed, bathed, woken, worded, socked, rhymed, finished]
counters: {limit: 55}
rooms:
  hall:
    name: Front Hall
    description: Nine coats hang on six pegs. The barometer has said Change since before you were born. Under it is a slate.
    state: half-dirty
    neighbors: {north: stairs, east: parlour, west: dining room}
    details:
      pegs: Oversubscribed.
      plaster: Some of it was a nose.
      slate, complaints: &slate
        - In your aunt's chalk, under NOT URGENT,
        - {if: {not: {flag: posed}}, then: "Odile (swan),"}
        - {if: {not: {flag: bathed}}, then: "Barnaby (bath),"}
        - {if: {not: {flag: woken}}, then: "Wim (unconscious),"}
        - {if: {not: {flag: worded}}, then: "Ingrid (word),"}
        - {if: {not: {flag: socked}}, then: "Ned (sock),"}
        - {if: {not: {flag: rhymed}}, then: "Perpetua (rhyme),"}
        - {if: {not: {flag: finished}}, then: "Felix (ending),"}
        - roof (hole; ignore).
    creatures:
      - {name: Robin, type: pc, description: the new owner of all this}
      - name: Biscuit
        type: animal
        is: pet
        description: a spaniel who wipes his own feet
        aliases: [spaniel, dog]
        greeting: (Offers a paw, checks it, and offers the other.)
        topics: {aunt: (Looks at the door for a while.), Pepper: (They were at different schools.)}
      - name: Odile
        type: npc
        description: a sculptor shedding plaster as she talks
        aliases: [sculptor]
        greeting: &odile {if: {flag: posed}, then: The brewery adores it., else: "The brewery wants a black swan by Friday, and I only work from life. Bring me a neck!"}
        topics:
          trouble, swan: *odile
          Admiral, goose: "The neck, yes. But so white! And this in a house with a coal chute."
          aunt: I did her head. It props the gate.
          house: Unfinished. I respect that.
  parlour:
    name: Parlour
    description: The best room, kept for visitors who never come. Every cushion has been sat on by a cat.
    state: half-dirty
    neighbors: {west: hall, north: library}
    details: {"carpet, crumbs": Axminster under wholemeal., toast: Buttered to the frontiers., visitors: Late.}
    creatures:
      - name: Duchess
        type: animal
        is: pet
        description: a white cat with standards
        aliases: [cat]
        greeting: (Has not been introduced.)
        topics: {"sock, Ned": (Glances at the cushions. Denies it.), aunt: (Good staff are hard to replace.)}
      - name: Barnaby
        type: npc
        description: a retired major eating toast over the carpet
        aliases: [major]
        greeting: &major {if: {flag: bathed}, then: Found a medal I'd thought lost., else: "No bath since Easter. Enemy holds the position. Clear it, then march me up there!"}
        topics:
          trouble, bath: *major
          Puddle, duck: Ignores orders. Can't abide dirt, though. There's your flank.
          aunt: Proposed twice. She put the rent up.
          house: Indefensible.
  dining room:
    name: Dining Room
    description: One long table, with breakfast at this end and last night's card game at the other.
    state: dirty
    neighbors: {east: hall, north: kitchen}
    details:
      table, breakfast: A kipper is advancing on the cards.
      cards, card game: Five aces. Nobody likes to ask the goose.
      notes: "'To revive a patient, give strong spirits', and then a long line off the page."
    creatures:
      - name: Wim
        type: npc
        description: a medical student asleep beside his notes
        aliases: [student]
        greeting: &wim {if: {flag: woken}, then: Passed! Sleeping it off., else: (Asleep.) Exam at two... see notes...}
        topics: {"trouble, exam": *wim, "aunt, wine": Kept it in the cellar... dissolved a spoon..., house: Chronic... but stable...}
  stairs:
    name: Foot of the Stairs
    description: Everything on its way upstairs waits here, some of it for years.
    state: dirty
    neighbors: {south: hall, west: kitchen, east: library, up: landing, down: cellar}
    details: {"stairs, pile, things": "A hatbox, a lampshade, and a cot ordered for the Major."}
  kitchen:
    name: Kitchen
    description: The range is never allowed to go out. Five people and a goose claim the seat beside it.
    state: half-dirty
    neighbors: {south: dining room, east: stairs, north: scullery}
    details: {range: It has not been out since the Jubilee., "seat, people": The goose's claim is the strongest.}
    creatures:
      - name: Marguerite
        type: npc
        description: a cook who files by smell
        aliases: [cook]
        greeting: There's no smell I can't put a name to. You're Train.
        topics:
          Ingrid, smell, word: I can't name it from here. Send me to her.
          trouble, Tam: Eleven years of tasting, and all he's said is 'more'.
          aunt, house: Lavender and gunpowder, the pair of them.
      - name: Tam
        type: npc
        description: her nephew and taster
        aliases: [nephew, taster, boy]
        greeting: Mmf.
        topics: {"aunt, wine, Wim": One sip and I was awake till June., house: The banisters are nicest., trouble: Seconds.}
      - name: Admiral
        type: animal
        is: pet
        description: {if: {flag: sooty}, then: a jet black goose on a tour of inspection, else: a goose on a tour of inspection}
        aliases: [goose, swan]
        greeting: (Inspects you. Your buttons are a disgrace.)
        topics: {"coal, chute": (Will go down with the ship if ordered.), "Odile, aunt": (Presents his better profile.)}
      - name: Pepper
        type: animal
        is: pet
        description: a terrier watching the floor for developments
        aliases: [terrier, dog]
        greeting: (Not now. There may be a crumb.)
        topics: {Tam: (A disappointment. Drops nothing.), aunt: (Once dropped a whole ham.)}
  scullery:
    name: Scullery
    description: Two stone sinks and a mangle. A hatch in the floor gives on to the coal chute.
    state: clean
    neighbors:
      south: kitchen
      east: garden
      down: {to: cellar, one_way: true, aliases: [hatch, chute]}
    details: {sinks: Cold and colder., mangle: It eats buttons., "hatch, chute, coal, floor": Anyone sent down it would arrive jet black.}
  library:
    name: Library
    description: Your aunt shelved her books by how much she agreed with them. The top shelf needs a ladder.
    state: dirty
    neighbors: {south: parlour, west: stairs, north: conservatory}
    details: {books: "At eye level, her own diaries.", dictionaries: Ingrid has read them all. They end badly., ladder: Ned took it out to the garden.}
    creatures:
      - name: Ingrid
        type: npc
        description: a translator walled in by dictionaries
        aliases: [translator]
        greeting: &ingrid {if: {flag: worded}, then: On to page two!, else: "Six years on page one. It is a word for a smell. Bring me somebody with a nose."}
        topics:
          trouble, word, smell: *ingrid
          ladder, shelf: Ned has it. He calls it grafting.
          Marguerite, cook: A great nose, but we are never in the same room.
          aunt, house: Untranslatable.
  conservatory:
    name: Conservatory
    description: Warm, green and dripping. A vine has let itself in through the roof.
    state: clean
    neighbors: {south: library, west: garden}
    details: {"vine, roof": The vine and the roof each believe that they hold up the other.}
    creatures:
      - name: Sultan
        type: animal
        is: pet
        description: a tortoise who remembers better management
        aliases: [tortoise]
        greeting: (Begins to raise an eyebrow. Come back on Tuesday.)
        topics: {aunt: (A flighty girl. Stayed only sixty years.), Clover: (Will not be giving her a rematch.)}
  garden:
    name: Garden
    description: A square of lawn, a mulberry tree, and a washing line with one sock on it.
    state: half-dirty
    neighbors: {west: scullery, east: conservatory}
    details: {lawn: Mown by rabbit., "mulberries, berries": Not ripe till August., washing line: Ned keeps the one sock there as a decoy.}
    creatures:
      - name: Clover
        type: animal
        is: pet
        description: a rabbit grooming one ear
        aliases: [rabbit]
        greeting: (Lends you the other ear.)
        topics: {Ned: (A wonderful caterer.), "aunt, Sultan": (Would rather not discuss the race.)}
      - name: Ned
        type: npc
        description: a gardener who brings his work indoors
        aliases: [gardener]
        items: [ladder]
        greeting: &ned {if: {flag: socked}, then: Both feet warm. Feels like showing off., else: Find my other sock and you can have the ladder. That cat knows something.}
        topics:
          trouble, sock, ladder: *ned
          Duchess, cat: Whatever she steals, she sits on.
          aunt: Hardy. Liked a south wall.
          house: Wants mulching.
  cellar:
    name: Cellar
    description: Coal on one side, your aunt's elderberry wine on the other. The coal is the safer drink.
    state: dirty
    neighbors: {up: stairs}
    details: {"coal, chute": It comes off on feathers.}
    items: [wine]
  landing:
    name: Landing
    description: A strip of red carpet, worn pale along the way to the bathroom.
    state: half-dirty
    neighbors: {down: stairs, west: bathroom, east: music room, up: attic}
    details: {"carpet, strip": Worn by queueing rather than walking.}
  bathroom:
    name: Bathroom
    description: The bath has lion's feet and a rota. There is room for two at most, and one is usually a duck.
    state: clean
    capacity: 2
    neighbors: {east: landing}
    details: {rota: "Duck, Duck, Duck, Major (crossed out), Duck.", feet: Wrinkled.}
    creatures:
      - name: Puddle
        type: animal
        is: pet
        description: a duck who is first on the rota
        aliases: [duck]
        greeting: (Will be out in a minute. This dates from Easter.)
        topics: {"Barnaby, major, bath": (Refers you to the rota.), aunt: (Knocked first.)}
  music room:
    name: Music Room
    description:
      - {if: {is: {music room: clean}}, then: Sheet music stands in stacks, else: Sheet music lies in drifts}
      - around an upright piano with a plate on it.
    state: dirty
    neighbors: {west: landing}
    details: {plate: Somebody has played it with a fork., "butter dish, rosin": The toast squeaks and the cello slides.}
    creatures:
      - name: Felix
        type: npc
        description: a composer between movements
        aliases: [composer]
        greeting: &felix {if: {flag: finished}, then: I miss the suspense., else: "I have lost my last page, somewhere in the music room. We have been unable to stop since March."}
        topics: {"trouble, page, ending": *felix, Zora: My finest interpreter. Buttery., "aunt, house": She kept time on the pipes.}
      - name: Zora
        type: npc
        description: a cellist who keeps her rosin in the butter dish
        aliases: [cellist]
        greeting: Four thousand repeats. Help us.
        topics: {"trouble, Felix, page": It would turn up if the room were really clean. I couldn't watch., "aunt, house": A little flat. Never sharp with me.}
  attic:
    name: Attic
    description: Trunks, rafters and a skylight. There is a hole in the ceiling that nobody will explain.
    state: half-dirty
    neighbors: {down: landing}
    details: {"rafters, mice": "Small, medium and Sunday.", skylight: The lesser of the two openings., "hole, ceiling, roof": It is the shape of a lodger.}
    creatures:
      - name: Hob
        type: animal
        is: pet
        description: an owl who sorts the mice by size
        aliases: [owl]
        greeting: Whom.
        topics: {"aunt, Perpetua": "Who?", hole: (Turns his head all the way round to avoid your eye.)}
      - name: Perpetua
        type: npc
        description: a poet who pays her rent in dedications
        aliases: [poet]
        greeting: &poet {if: {flag: rhymed}, then: You are paid up to Christmas., else: I need a rhyme for 'mulberry'. Your aunt confiscated my rhyming book.}
        topics:
          trouble, rhyme: *poet
          aunt, book: She disagreed with it violently. Try the library, high up.
          house, hole: We do not speak of Mr Finch.
          Hob, owl: My editor.
kinds:
  pet: {topics: {"house, trouble": "(Would like it cleaner, and would love to be asked.)"}}
  prop: {is: scenery}
items:
  coats: {is: [prop, plural], at: hall, description: Three belong to lodgers who left by the ceiling.}
  barometer: {is: prop, at: hall, description: Change. It may be asking for some.}
  cushions: {is: [prop, plural], at: parlour, aliases: [cushion], description: Lumpy enough to be worth a search.}
  top shelf: {is: prop, at: library, description: "Darwin, the railway timetable, and anything that rhymes."}
  mulberry tree: {is: prop, at: garden, description: Nobody has been round it in years.}
  bath: {is: prop, at: bathroom, aliases: [tub], description: Spotless is how the duck likes it.}
  piano: {is: prop, at: music room, description: The only upright member of the household.}
  drifts: {is: [prop, plural], at: music room, aliases: [sheet music], description: Only a thorough clean would get to the bottom of them.}
  trunks: {is: [prop, plural], at: attic, aliases: [trunk], description: Full of dedications. Your aunt banked them.}
  wine: {name: bottle of elderberry wine, aliases: [spirits], description: The label says 'Would wake the dead (untested)'.}
  sock: {name: woolly sock, description: Ned's size. Still warm from the cat.}
  ladder: {description: As tall as a library.}
  book: {name: rhyming book, description: "'Property of Perpetua (see Et Cetera).'"}
  page: {name: last page, aliases: [ending], description: "One chord, signed Felix."}
verbs:
  rent: [shout, shout rent, collect rent, demand rent]
  complaints: [todo, favours]
  play: []
  knock: [tap]
rules:
  # Games saved before there was a limit lack this flag, and go on without one.
  - {when: start, do: [set: capped]}
  - when: every turn
    if: {flag: capped}
    do:
      - if: {below: {limit: respect}}
        then:
          - say: Housework will take you no higher than {limit}. A favour would impress the lodgers more (see 'complaints').
          - reset: {respect: limit}
  - when: every turn
    if: {at_least: {limit: 90}}
    once: yes
    do: [say: "That is the slate wiped clean. All that the house wants now is to see a few of its rooms put just how it likes them."]
  - {when: complaints, instead: [refuse: *slate]}
  # The way out of any jam: it empties full rooms, and undoes the ceiling.
  - when: [rent, say rent]
    hint: If somebody is lost or in the way, say 'rent'.
    instead:
      - say: Feet thunder on every floor, and on the roof. Everyone is back in their usual room, looking busy.
      - move: {Biscuit: hall, Odile: hall, Duchess: parlour, Barnaby: parlour, Wim: dining room, Marguerite: kitchen,
          Tam: kitchen, Admiral: kitchen, Pepper: kitchen, Ingrid: library, Sultan: conservatory, Clover: garden,
          Ned: garden, Puddle: bathroom, Felix: music room, Zora: music room, Hob: attic, Perpetua: attic}

  - when: [give wine to Wim, pour wine on Wim, show wine to Wim, wake Wim with wine]
    if: {has: wine}
    hint: Wim's notes prescribe something from the cellar.
    instead:
      - say: You draw the cork. Wim rises, names every bone in the foot, sits his exam, and is back asleep before the door has shut.
      - remove: wine
      - set: woken
      - &favour {add: {limit: 5, respect: 5}}
  - when: [search cushions, lift cushions, push cushions, take cushions, shake cushions]
    if: {at: {sock: nowhere}, not: {flag: socked}}
    hint: Search the parlour cushions while the cat is elsewhere.
    instead:
      - if: {at: {Duchess: parlour}}
        then: [refuse: "Whichever you reach for, Duchess is already on it. She will have to leave the room."]
      - say: You leave her the teaspoons and the Major's commission, and take a woolly sock.
      - move: {sock: player}
  - when: [give sock to Ned, show sock to Ned]
    hint: Ned is a sock short.
    instead:
      - say: Ned looks at it a long time, blames the pollen, and hands you the ladder.
      - remove: sock
      - move: {ladder: player}
      - set: socked
      - *favour
  - when: [climb ladder, use ladder, climb top shelf, search top shelf, put ladder on top shelf]
    if: {in: library, flag: socked, at: {ladder: here, book: nowhere}, not: {flag: rhymed}}
    hint: Climb Ned's ladder in the library.
    instead:
      - say: You climb through Doubtful and Piffle to Wicked Lies, and come down with a rhyming book.
      - move: {book: player}
  - when: [give book to Perpetua, show book to Perpetua]
    hint: The poet wants her book.
    instead:
      - say: "'Dull berry!' breathes Perpetua. 'It was there all along.' She dedicates the next forty cantos to you."
      - remove: book
      - set: rhymed
      - *favour
  - when: every turn
    if: {in: music room, is: {music room: clean}}
    once: yes
    hint: Felix's page will turn up when the music room is quite clean.
    do: [say: "There is a floor, and on it Felix's last page. You pick it up.", move: {page: player}]
  - when: [give page to Felix, show page to Felix]
    hint: Felix is waiting for his ending.
    instead:
      - say: Felix sings one chord, somehow. The sonata is over. All through the house, people's shoulders come down.
      - remove: page
      - set: finished
      - *favour
  - when: every turn
    if: {at: {Ingrid: here, Marguerite: here}, not: {flag: worded}}
    hint: Get the translator and the cook into one room, with you.
    do:
      - say: Ingrid describes the smell, with gestures. 'That's Cupboard,' says Marguerite. Ingrid writes it down and weeps.
      - set: worded
      - *favour
  - when: every turn
    if: {at: {Admiral: cellar}, not: {flag: sooty}}
    hint: A goose sent down the scullery chute would come out black.
    do: [say: "From the cellar come an avalanche and a honk. The house now has a black goose.", set: sooty]
  - when: every turn
    if: {flag: sooty, at: {Admiral: here, Odile: here}, not: {flag: posed}}
    hint: Bring the black goose and Odile together.
    do:
      - say: "'My swan!' Odile works in a blizzard of plaster. Admiral inspects the result, and passes it."
      - set: posed
      - *favour
  - when: Puddle, go east
    if: {flag: capped, in: bathroom, not: {flag: bathed}}
    instead: [refuse: Puddle is not leaving a perfectly good bathroom. It would have to be filthy.]
  - when: every turn
    if: {at: {Barnaby: bathroom}, not: {flag: bathed}}
    hint: Dirty the bathroom until the duck leaves, then send the Major in.
    do:
      - if: {at: {Puddle: bathroom}}
        then: [say: "Barnaby retreats to the landing. 'Not in front of the duck.'", move: {Barnaby: landing}]
        else:
          - say: Taps roar, and a regimental song follows. The Major turns out to be pink.
          - set: bathed
          - *favour

  - {when: touch Duchess, instead: [say: Duchess washes the place.]}
  - {when: touch Admiral, instead: [say: You count your fingers and get a near enough answer.]}
  - {when: [touch any animal, rub any animal, kiss any animal], instead: [say: "{It} leans in, and tactfully cleans your cuff."]}
  - {when: [touch any npc, kiss any npc], instead: [refuse: That is not in the lease.]}
  - {when: [wake Wim, shake Wim], instead: [refuse: "He murmurs 'see notes'."]}
  - {when: [drink wine, taste wine, smell wine, open wine], instead: [refuse: One sniff and you can hear colours. Save it for a medical man.]}
  - {when: [climb ladder, climb top shelf, search top shelf], instead: [refuse: {if: {at: {book: nowhere}, not: {flag: rhymed}}, then: "That needs a ladder. Ned had one, in the garden.", else: Once was enough.}]}
  - {when: [play piano, open piano], instead: [say: Middle C is marmalade.]}
  - {when: climb mulberry tree, instead: [refuse: Ned has only just got it how he likes it.]}
  - {when: [enter bath, sit bath], instead: [refuse: You are not on the rota.]}
  - {when: knock barometer, instead: [say: No change. That is to say Change.]}
  - {when: [open trunks, search trunks], instead: [refuse: "Dedications, in bundles of fifty."]}
  - {when: search drifts, instead: [refuse: Hopeless. The whole room needs a clean.]}
  - {when: [take coats, wear coats, search coats], instead: [refuse: Move one and all nine come down.]}
# It earns more respect than it needs, so that hints can still follow it after a few slips.
walkthrough: |
  east
  Duchess:west
  search cushions
  Barnaby:dirty
  Barnaby:west
  west
  Barnaby:north
  north
  Barnaby:up
  west
  Marguerite:east
  Admiral:north
  north
  Admiral:down
  down
  take wine
  Admiral:clean
  Admiral:up
  up
  Admiral:south
  Marguerite:east
  south
  Biscuit:clean
  west
  give wine to Wim
  north
  Tam:dirty
  north
  east
  give sock to Ned
  Clover:clean
  east
  south
  climb ladder
  west
  up
  Barnaby:dirty
  west
  dirty
  dirty
  east
  Barnaby:west
  up
  Perpetua:dirty
  give book to Perpetua
