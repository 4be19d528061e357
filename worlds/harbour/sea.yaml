# The sea. Each shore has one landing and the player cannot leave the skiff afloat, so it is always where it was left.
kinds:
  afloat:
    is: outdoors
    details:
      water, sea, swell, tide, waves: Cold, grey and about three inches below the gunwale.

rooms:
  pool:
    name: Harbour Pool
    is: afloat
    description: >
      Empty moorings nod as you pass, and the town has already gone. The steps are north, and the harbour mouth south.
    brief: The steps are north, and the harbour mouth south.
    details:
      moorings, mooring, buoys, pool: Each is a cork with a family name on it.
      town, steps: North, by the smell.
      harbour mouth, mouth, harbour: South, by the draught.
    neighbours: {south: harbour mouth}
  harbour mouth:
    name: Harbour Mouth
    is: afloat
    description:
      - The pier goes by like the side of a prison.
      - if: {flag: chain down}
        then: The chain is down, and the way is clear for anything that floats.
        else: The chain hangs across overhead, high enough for a skiff and for nothing with a mast.
      - The pool is north, and the bar south.
    brief: The pool is north, and the bar south.
    details:
      pier, side, mouth: Sheer, and hung with weed. There is no landing here.
      chain, weed: Each link is the size of a ham. It is worked from the capstan house, ashore.
      pool, bar: Flat water one way, and a grumbling noise the other.
    neighbours: {south: harbour bar}
  harbour bar:
    name: The Bar
    is: afloat
    description: >
      The swell trips over the sand here, and takes it out on you. A buoy has been fitted with a signpost: Gannet Rock east,
      Little Mercy west, the fleet south and the harbour north.
    brief: Gannet Rock is east, Little Mercy west, the fleet south and the harbour north.
    details:
      sand, bar: Six feet down, and then two, and then six.
      buoy, signpost, sign: It is right about half the time, as it turns. You have caught it on a good day.
      gannet rock, rock, little mercy, fleet, harbour: Out there in the fog, according to the buoy.
    neighbours: {east: sound, west: reef, south: roads}
  roads:
    name: The Roads
    is: afloat
    description: >
      Forty luggers lie here, so deep in herring that you look down into them. The nearest is the Good Intent. The bar is
      back north.
    details:
      luggers, lugger, fleet, good intent, rail: Brown sails, black hulls and a row of faces, all looking at the Deputy.
      herring, fish: The best catch for twenty years, and getting no younger.
      bar, roads: You would not care to cross it blind in anything deeper than a skiff.
    neighbours:
      south: {refuse: "That way is Spain, and you promised to bring the skiff back."}
    creatures: [Yeo]
  sound:
    name: Gannet Sound
    is: afloat
    description: >
      The tide runs through here like a crowd leaving church. A seal has stopped to watch you row. The rock is east, and the
      bar west.
    brief: The rock is east, and the bar west.
    details:
      seal: It has seen it done better.
      rock, gannet rock, sound: White on top, for a reason that you can smell from here.
      bar: West, and grumbling.
    neighbours: {east: landing}
  reef:
    name: The Aunts
    is: afloat
    description: >
      Seven black rocks sit in a half circle, waiting for someone to make a mistake. One narrow channel leads west between
      them to Little Mercy, and the bar is east.
    brief: Little Mercy is west, and the bar east.
    details:
      rocks, rock, aunts, circle: The big one is Maud.
      channel: As wide as a skiff and one oar.
      little mercy, island, bar: There is not much to choose between them.
    neighbours:
      west: {to: cove, if: {at: {conger: nowhere}}, refuse: The conger has the channel. You will have to fight it for the right of way.}
    creatures: [conger]

items:
  skiff:
    is: vehicle
    aliases: [boat, Thrift, dinghy]
    initial: Mrs Hannaford's skiff, the Thrift, lies at the foot of the steps.
    description: Twelve feet of tarred larch, with two oars. Get in, and she will go whichever way you do.
    details:
      oars, oar, gunwale: Each is branded STOLEN FROM J. HANNAFORD, to save time.

creatures:
  Yeo:
    name: Skipper Yeo
    article: none
    is: person
    aliases: [man, fisherman]
    initial: Skipper Yeo leans on the rail of the Good Intent, smoking a wet pipe.
    details: {pipe: It has been out since Tuesday.}
    description: the senior skipper, who has been patient for three days and wants it noticed
    greeting: '"Light to find the bar, bell to find the mouth, and no chain when we get there. Then stand on the pier head, so we''ve something to aim at."'
    topics:
      light, lighthouse: {if: {flag: lamp lit}, then: '"Seen it. Very nice."', else: '"Old Ansty never let it out before. He''ll be taking it hard."'}
      bell: {if: {flag: bell rung}, then: '"That was me with the saucepan."', else: '"Not a sound. We tried steering by the vicar, but he doesn''t carry."'}
      wreckers, Grieve: '"He rowed out yesterday and measured us."'
      herring, fish, catch: '"Nine hundred thousand. We''ve had time to count."'

rules:
  - name: not your boat
    when: enter skiff
    if: {not: {flag: boat lent}}
    instead:
      - refuse: A window opens over the fish market. "OUT," says Mrs Hannaford. You had better go up and talk to her.
  - name: mooring
    when: [untie skiff, tie skiff to anything]
    instead:
      - refuse: She stays where she is left, and goes when you get in. Mrs Hannaford has had a word with her.
  - name: staying aboard
    when: [get out, swim]
    if: {in: afloat}
    instead:
      - refuse: Nobody in Thole Haven can swim. It is felt to encourage the sea.
