# The town: the inn, the chandlery, Captain Orde and the fog bell.
# The wares cost 16 shillings in all. The purse (4), the wages (6), the gull (3) and the rat (3) come to the same, and
# all can be had bare-handed, without leaving town.
flags: [clapper hung]

kinds:
  street:
    is: outdoors
    details:
      cobbles, ground: Wet, round and laid with the ankle in mind.
  ware: {counters: {price: 1}}

rooms:
  fore street:
    name: Fore Street
    is: street
    description: >
      The houses lean together overhead, comparing notes. An inn, the Jonah, is west and the chandlery east; the cobbles
      climb north to the square, and fall south to the quay.
    brief: The inn is west, the chandlery east, the square north and the quay south.
    details:
      houses, house, street: There is a candle in every window on the seaward side.
      candle, window, windows: Each has someone behind it, pretending to sew.
      inn, jonah, sign: The sign shows a whale, looking as if it had hoped for better.
      chandlery, shop: E. PUGSLEY. EVERYTHING FOR THE SEA. NO CREDIT TO THOSE GOING ON IT.
      square, quay: One is up the hill and the other down. So is everything here.
    neighbours:
      west: {to: taproom, aliases: [inn]}
      east: {to: chandlery, aliases: [shop]}
      north: square
  taproom:
    name: The Jonah
    is: indoors
    description: >
      Two hundred tankards hang over the bar, and their owners are all at sea. Stairs go up to your room and down to the
      cellar, past a chalked notice. The street is east.
    brief: Your room is up, the cellar down and the street east.
    details:
      tankards, tankard, owners: Mrs Bolitho dusts them in order of what is owing.
      bar: The only one in the district that the fleet has never had trouble getting over.
      stairs, cellar, street: All three have been fallen down.
      notice: '"RAT. 3s."'
    neighbours: {up: bedroom, down: cellar}
    creatures: [Bolitho]
  bedroom:
    name: Your Room
    is: indoors
    description: >
      The ceiling slopes so that you can stand up only in the middle, where the bed is. A sampler hangs over the pillow.
    details:
      ceiling: It bears the marks of several previous deputies.
      sampler: SLEEP MENDS ALL, in cross-stitch, with a border of splints.
    items: [bed]
  cellar:
    name: Cellar of the Jonah
    is: indoors
    description: >
      A grating lets in a little grey daylight. It falls on two kegs marked BEER and fourteen marked VINEGAR, in French.
    details:
      grating, daylight: Mr Tapp walks over it with his eyes raised.
      kegs, keg, beer, vinegar: The vinegar is twelve years old, and very highly thought of.
    creatures: [rat]
  chandlery:
    name: Chandlery
    is: indoors
    description: >
      Rope, tar and tinware rise on every side, leaving a slot for the customer. A price list is nailed to the counter.
    details:
      rope, tar, tinware, slot: All spoken for, by people who are at sea.
      counter: A brass yard is let into it, thirty-five inches long.
      price list, list, prices, wares, stock: >
        "Matches 1s. Pasty 1s. Oil can 2s. Sea boots 2s. Lantern 3s. Gaff 3s. Oilskin 4s. BUY it or leave it be."
        Your purse stands at {shillings}s.
    creatures: [Pugsley]
  square:
    name: The Square
    is: street
    description: >
      The square has three sides, the fourth having gone in the Great Tide, and a pump. The harbour office is west and the
      ropewalk east; Church Lane goes north, and Fore Street south.
    brief: The office is west, the ropewalk east, Church Lane north and Fore Street south.
    details:
      pump: Given by a temperance society, and good as new.
      square, sides, great tide, tide: Nobody up here recalls the year. It is written down somewhere on the waterfront.
      harbour office, office: It was put up here so that the Harbour Master should not be troubled by the harbour.
      ropewalk: A shed ten feet wide, going east indefinitely.
      church lane, lane, fore street, street: Steep, and steeper.
    neighbours: {west: {to: office, aliases: [office]}, east: ropewalk, north: lane}
  office:
    name: Harbour Office
    is: indoors
    description: >
      A chart covers one wall, and a footstool most of the floor. The telescope in the window is trained on the door of the
      inn.
    details:
      chart, wall, map: >
        South from the Water Steps lie the pool, the harbour mouth and the bar. From the bar, Gannet Rock and its light are
        east, and Little Mercy is west. Against Little Mercy someone has written "Don't."
      footstool, stool, floor, foot: The stool bears the Captain's foot, which is bandaged to the size of a buoy.
      telescope, window, door, inn: It shows fog, greatly enlarged.
    creatures: [Orde]
  ropewalk:
    name: Ropewalk
    is: indoors
    description: >
      The shed is a quarter of a mile long, and has one rope in it. The men who make it work backwards, and have not yet
      come into view. The square is west.
    details:
      shed, ropewalk: You can see both walls and neither end.
      rope: It turns slowly, so there must be somebody there.
      men: Expected on Friday.
      square: Back to the west.
    items: [hat]
  lane:
    name: Church Lane
    is: street
    description: >
      The lane is so steep that it has a handrail, and halfway up a bench for coffins. The churchyard is north, and the
      square south.
    brief: The churchyard is north, and the square south.
    details:
      lane, handrail, rail: Polished by the devout, and by those coming down from the wake.
      bench, coffins, coffin: Unoccupied. Let us keep it so.
      churchyard, square: Everyone gets from the one to the other in the end.
    neighbours: {north: churchyard}
  churchyard:
    name: Churchyard
    is: outdoors
    description: >
      There are a great many headstones, and not many people under them. The church is north, a path goes west to the
      headland, and the lane drops south.
    brief: The church is north, the headland west and the lane south.
    details:
      headstones, headstone, stones, graves, people: LOST AT SEA, mostly. One says FOUND AT LAST, IN PLYMOUTH, WITH ANOTHER FAMILY.
      church, tower: Low and thick, with its back to the weather.
      path, headland, lane: Worn by people going to look.
    neighbours: {north: {to: nave, aliases: [church]}, west: headland}
  headland:
    name: Headland
    is: outdoors
    description: >
      You are above the fog, which lies to the horizon like a made bed. Forty mastheads stick out of it to the south,
      between a lighthouse and a black island. The churchyard is east.
    details:
      mastheads, masts, fleet, horizon: They are drifting, very slowly, towards the island.
      lighthouse, light: {if: {flag: lamp lit}, then: It winks at you., else: As dark as a chimney.}
      black island, island: Little Mercy. Smoke is coming out of the ground there, so someone is living under it.
      churchyard, smoke: Neither is a good sign.
  nave:
    name: St Budoc's
    is: indoors
    description: >
      The roof is a boat upside down, which the congregation tries not to think about. A ladder goes up to the belfry from
      behind the font.
    details:
      roof, boat: It has never leaked in this position.
      congregation: At sea.
      font: It has a plug, on a lanyard.
      ladder, belfry: Thirty rungs, going up.
    neighbours: {up: belfry}
  belfry:
    name: Belfry
    is: indoors
    description:
      - The fog bell fills the top of the tower, facing the sea through slate louvres.
      - {if: {flag: bell rung}, then: "Its clockwork has taken over, and you feel each stroke in your teeth.", else: Its clockwork stands idle.}
    details:
      louvres, tower, sea: The fog comes in here in slices.
      clockwork, stroke: Ring the bell once, and this will keep it going until morning.
    items: [bell]

items:
  bed: {is: [scenery, supporter, enterable], aliases: [pillow], description: "Stuffed with something that once floated. A sleep in it would cure most things."}
  bell:
    name: fog bell
    aliases: [hook]
    is: scenery
    description:
      - Half a ton of bronze, lettered THIS WAY.
      - {if: {flag: clapper hung}, then: The clapper is back on its hook., else: "Inside is a hook, where the clapper should hang."}
  matches:
    name: box of matches
    aliases: [match, lucifers]
    is: ware
    description: Warranted to strike in any weather, and in the pocket. There are plenty.
  pasty:
    is: [ware, edible]
    aliases: [pie, food]
    description: Mutton at one end and apple at the other. It would put you back on your feet after a fight.
  oil can:
    aliases: [oilcan]
    is: [ware, container]
    holds: 1
    counters: {price: 2}
    description: It holds a gallon, which is one night's work for a lighthouse.
  sea boots:
    is: [ware, armour, plural]
    counters: {price: 2}
    description: Thigh-high, and too stiff to bite through. Worn, they take {it.guard} off any blow.
  lantern:
    is: [ware, light]
    counters: {price: 3}
    description: A sealed safety pattern, sold ready lit, with a clip for your belt. The flame can be neither put out nor got at.
  gaff:
    is: [ware, weapon]
    counters: {price: 3, damage: 2}
    description: A steel hook on four feet of ash, for ending arguments with fish. It does {it.damage} damage.
  oilskin:
    aliases: [coat, oilskins]
    is: [ware, armour]
    counters: {price: 4}
    description: Tarred so often that it stands up by itself. Worn, it takes {it.guard} off any blow.
  hat:
    name: ropemaker's hat
    aliases: [helmet]
    is: armour
    initial: A ropemaker's hat has been left on a nail.
    details: {nail: "Bent, by the hat."}
    description: Boiled leather, for people who walk backwards into things. Worn, it takes {it.guard} off any blow.

creatures:
  Bolitho:
    name: Mrs Bolitho
    article: none
    is: person
    aliases: [landlady, woman]
    initial: Mrs Bolitho, the landlady, is polishing a glass that nobody has used.
    details: {glass: It is getting thin.}
    description: the landlady, who can carry a grown man upstairs under either arm
    greeting: '"Bed''s paid for by the Harbour. If you get knocked about, sleep it off; if you get knocked out, somebody generally brings you in."'
    topics:
      rat, cellar, notice:
        if: {at: {rat: nowhere}}
        then: '"I quite miss him. He was the only one who never asked for credit."'
        else: '"Three shillings to see him off. Just hit him. Reason''s been tried."'
      money, shillings, work: '"There''s my rat, there''s Jenifer Hannaford''s floors, and there''s a gull on the strand worth more than I am."'
      wreckers, Grieve: '"He wears a dead dragoon''s breastplate, and nothing Pugsley sells will dent it. There were cutlasses on the Patience, if you can find what''s left of her."'
      vinegar, kegs: '"We eat a lot of salad."'
  Pugsley:
    name: Miss Pugsley
    article: none
    is: person
    aliases: [chandler, shopkeeper, woman]
    initial: Miss Pugsley stands behind the counter, where she can see both your hands.
    description: the chandler, who has never been to sea and has done very well out of it
    items: [matches, pasty, oil can, sea boots, lantern, gaff, oilskin]
    greeting: '"Prices are on the list. You have {shillings}s.; I heard you come in."'
    topics:
      lighthouse, light, oil, can, matches: '"A can and matches, you''ll want. The oil''s locked up at the Custom House."'
      caves, wreckers, lantern: '"Nobody goes under Little Mercy without a lantern. I''ve sold the same one four times."'
      fighting, armour, gaff, oilskin, boots: '"You''ll hit with the best thing you''re carrying. Clothes only work if you wear them."'
      money, credit: '"Try the inn. Mrs Bolitho knows who''s paying."'
  Orde:
    name: Captain Orde
    article: none
    is: person
    aliases: [harbour master, man]
    initial: Captain Orde, the Harbour Master, is moored behind his gout.
    details: {gout: Do not even look at it hard.}
    description: the Harbour Master, who has not been down the hill since Easter
    greeting:
      if: {flag: [lamp lit, bell rung, chain down]}
      then: '"What are you doing here? Pier head!"'
      else: '"Boat, light, bell, chain. I''d go myself, but for the foot. Ask me about whichever you didn''t follow."'
    topics:
      boat, skiff: '"Mrs Hannaford has the only one. Net loft, over the market. She doesn''t respect me either."'
      light, lighthouse, oil:
        if: {flag: lamp lit}
        then: '"It comes through my curtains every twenty seconds. I had forgotten how I hate it."'
        else: '"Gannet Rock, east of the bar. It''s out of oil, because Tapp has the oil in the Custom House. Take a can, and matches."'
      bell, clapper:
        if: {flag: bell rung}
        then: '"WHAT?"'
        else: '"Top of the church. The wreckers have had the clapper. Get it back, hang it up and ring the thing."'
      chain, capstan, bar:
        if: {flag: chain down}
        then: '"Down, I hear. I shall mention the donkey in my report."'
        else: '"Worked from the capstan house, on the pier. They had the capstan bar too. They''d have had the donkey, but he declined."'
      wreckers, Grieve, Little Mercy:
        if: {at: {Grieve: nowhere}}
        then: '"Gone to London, they say, to be in insurance."'
        else: '"Silas Grieve and family, in the caves on Little Mercy, west of the bar. Take a lantern, and wear everything."'
      orders, jobs, fleet, fog: '"Borrow the boat, light the light, ring the bell, lower the chain. THINK, if you lose your place."'
      foot, gout: '"An old wound. Port, 1834."'

rules:
  - name: the shop
    when: buy any ware
    hint: The chandler has something that you will need. If you are short, the landlady knows who is paying.
    instead:
      - if: {not: {at: {it: Pugsley}}}
        then: [refuse: You have paid for that once already.]
      - if: {below: {shillings: it.price}}
        then: [refuse: '"{it.price}s.," says Miss Pugsley, "and you have {shillings}." She does not say it unkindly, or kindly.']
      - add: {shillings: -it.price}
      - move: {it: player}
      - say: Miss Pugsley takes {it.price}s., and lets go of {it}. You have {shillings}s. left.
  - name: no shoplifting
    when: take any ware
    if: {at: {it: Pugsley}}
    instead:
      - refuse: '"{it.price}s.," says Miss Pugsley. You will have to BUY {it}.'
  - name: no refunds
    when: sell anything
    instead:
      - refuse: Money in Thole Haven goes towards Miss Pugsley, never away.
  # The lantern never leaves the player, so nothing can be lost in the dark.
  - name: keeping the lantern
    when: [drop lantern, put lantern in anything, put lantern on anything, throw lantern, turn off lantern]
    if: {has: lantern}
    instead:
      - refuse: It stays lit, and on your belt. That is how the last four owners were found.

  - name: a sealed lantern
    when: [turn on lantern, fill lantern]
    instead:
      - refuse: It is lit already, and sealed, with oil enough to outlast you.

  - name: hanging the clapper
    when: [put clapper in bell, put clapper on bell, fit clapper to bell, fit clapper in bell, fit clapper on bell, tie clapper to bell, fit clapper, fix bell with clapper]
    hint: The bell in the church tower has an empty hook.
    instead:
      - if: {not: {in: belfry}}
        then: [refuse: There is nothing here to hang it in.]
      - say: You crawl under the bell, hook the clapper on and crawl out quickly. It only wants ringing.
      - remove: clapper
      - set: clapper hung
  - name: a word upstairs
    when: pray
    instead:
      - refuse: There are forty boats ahead of you in the queue.
  - name: ringing the bell
    when: [ring bell, push bell, pull bell, attack bell, knock bell, shake bell, use bell]
    hint: A bell is no use to anybody until it is rung.
    instead:
      - if: {flag: bell rung}
        then: [refuse: It is managing by itself.]
      - if: {not: {flag: clapper hung}}
        then: [refuse: "Without its clapper, it makes a noise like a cow thinking."]
      - say: >
          The note goes through you and out to sea, and the clockwork takes it up. A long way off, somebody answers on a
          saucepan.
      - set: bell rung
      - score: 10
