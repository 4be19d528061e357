# Gannet Rock: oil, clean glass and a match.
kinds:
  gannet rock:
    is: outdoors
    details:
      gannets, gannet, birds: Six thousand of them, each within pecking distance of five others.
      sea, water: Some way down, and working on it.

rooms:
  landing:
    name: Gannet Landing
    is: gannet rock
    description: >
      A ledge has been cut in the rock, at the one spot that the gannets did not want. A path zigzags up to the east, and the
      sound is west.
    details:
      ledge, rock, spot, landing: Wet, and about the size of a door.
      path: It goes east, on average.
      sound: West, by boat.
    neighbours:
      west: {to: sound, if: {in: skiff}, refuse: You would need to be in the skiff.}
      east: {to: zigzag, if: {not: {in: skiff}}, refuse: The skiff does not do paths. Get out first.}
  zigzag:
    name: The Zigzag
    is: gannet rock
    description: >
      The path climbs through the gannets, who discuss you. The keeper's cottage is chained to the rock to the north, the
      lighthouse stands east, and the landing is west.
    details:
      path, rock, landing: White, and not with paint.
      cottage, keeper's cottage, chains: It has been blown off only once.
      lighthouse, tower: {if: {flag: lamp lit}, then: A great spoke of light turns at the top., else: It goes up into the fog and does nothing there.}
    neighbours: {north: {to: cottage, aliases: [cottage]}, east: {to: tower foot, aliases: [lighthouse, tower]}}
  cottage:
    name: Keeper's Cottage
    is: indoors
    description: >
      Everything that would burn has gone up to the lamp, and there are pale shapes on the floor where the furniture was.
      Only the log has been spared.
    details:
      shapes, floor, furniture, chair: A table, a chair and what must have been a very nice piano.
      lamp: It is at the top of the lighthouse.
      log, logbook, book: '"Mon. No oil. Burnt butter. Tues. Burnt chair. Wed. Burnt piano; much soot. Thurs. No matches. Wind SW."'
    creatures: [Ansty]
  tower foot:
    name: Foot of the Lighthouse
    is: indoors
    description: >
      A stair winds up inside the wall, a hundred and twelve steps without a change of subject. The regulations are
      painted at the bottom, and the path is west.
    details:
      stair, stairs, steps, wall: The hundredth is marked NEARLY.
      regulations, rules: '"The Keeper shall CLEAN the glass, FILL the lamp with oil and LIGHT it. The Keeper shall not keep bees."'
      path: Outside, to the west.
    neighbours: {up: lamp room}
  lamp room:
    name: Lamp Room
    is: chore
    description:
      - The great lamp stands in a beehive of prisms, taller than you are.
      - {if: {is: {lamp room: clean}}, then: The glass is so clean that it hardly seems to be there., else: Soot has blacked every inch of the glass.}
      - {if: {flag: lamp lit}, then: "The beam goes round overhead, solid enough to hang washing on."}
    details:
      beam: {if: {flag: lamp lit}, then: Good for eighteen miles., else: There is none yet.}
    items: [great lamp, soot]

items:
  great lamp:
    is: [scenery, container]
    aliases: [wick, wicks, reservoir, light, lighthouse]
    description:
      if: {flag: lamp lit}
      then: You look, and for some time afterwards see nothing else.
      else: Four wicks, one inside another, over a brass reservoir for the oil.
  soot:
    is: muck
    aliases: [glass, prisms, prism, beehive, lens, windows, dirt]
    description: {if: {is: {lamp room: clean}}, then: "A thousand prisms, with a small dirty deputy in each.", else: "The glass is thick with soot, most of it piano. It will have to be cleaned off."}

creatures:
  Ansty:
    name: Mr Ansty
    article: none
    is: person
    aliases: [keeper, man]
    initial: Mr Ansty, the keeper, sits where his chair used to be.
    description: the lighthouse keeper, without eyebrows
    greeting:
      if: {flag: lamp lit}
      then: '"I can see it on the wall. Don''t mind me. It''s the soot."'
      else: '"Thirty-one years, and never dark. Clean the glass, fill her and light her, would you? I can''t face her."'
    topics:
      oil, lamp, light:
        if: {flag: lamp lit}
        then: '"Burning lovely. I shall go up presently and sit with her."'
        else: '"My oil''s in the Custom House. Somebody wrote to Tapp that it was foreign. One canful would see us through."'
      matches, match, can: '"Pugsley''s, in Fore Street. I''d go, but I burnt the boat."'
      piano, furniture, soot: '"It gave a lovely light, in the upper octaves."'
      wreckers, Grieve: '"They show a lamp on Little Mercy, so that ships take it for mine. A nasty yellow thing."'

rules:
  - name: lighting the lamp
    when: [turn on great lamp, burn great lamp, kindle great lamp, light great lamp with matches, burn great lamp with matches, strike match, turn on matches]
    if: {in: lamp room}
    hint: The regulations in the lighthouse list three things to do, and the keeper knows where to get what they take.
    instead:
      - if: {flag: lamp lit}
        then: [refuse: It could hardly be more lit.]
      - if: {not: {at: {oil: great lamp}}}
        then: [refuse: The reservoir is dry. The lamp must be filled with oil first.]
      - if: {not: {is: {lamp room: clean}}}
        then: [refuse: No light would get out through all that soot. Clean the place first.]
      - if: {not: {has: matches}}
        then: [refuse: You need matches. The chandler in town sells them.]
      - say: >
          The flame walks round the four wicks and stands up. The prisms take hold of it and throw it eighteen miles, and from
          somewhere under the fog comes a thin, hoarse cheer.
      - remove: oil
      - set: lamp lit
      - score: 15
