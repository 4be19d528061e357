# The tower: the driving clock, the telescope and the darkroom.
flags: [lens fitted, shutter open, ticking, exposed, developed]
timers:
  clockwork: 5

rooms:
  tower foot:
    name: Foot of the Tower
    is: indoors
    description:
      - The telescope's driving clock stands here, with a spiral stair winding up round it. The darkroom is east.
      - {if: {flag: ticking}, then: The clock is ticking briskly., else: The clock has stopped.}
    neighbours: {east: darkroom, up: stair}
    items: [clock]
    details:
      tower, foot, room: Round, cold and mostly above you.
      stair, stairs, spiral stair, staircase, steps: Iron, and wound the same way as the clock.
      darkroom: East. It is living up to the name, apart from a red glow.
      spring: It has been under strain since 1860, and would like that noted.
      feather: Small, black and left by way of a receipt.
  darkroom:
    name: Darkroom
    is: indoors
    state: dirty
    description:
      - A ruby lamp glows over a tray of developer, and a list of rules hangs on the wall.
      - {if: {is: {darkroom: clean}}, then: There is not a speck anywhere., else: Dust sifts down on everything.}
    items: [ruby lamp, tray, darkroom rules]
    details:
      darkroom, room: A cupboard, with a vocation.
      wall, walls: Painted black, so far as you can tell.
      dust, speck, specks:
        - {if: {is: {darkroom: clean}}, then: "None. You look twice.", else: "Enough for several new constellations. The room needs cleaning."}
  stair:
    name: Spiral Stair
    is: indoors
    description: >
      You are half-way up, or, to a pessimist, half-way up. Generations of assistants have paused here and left their
      initials in the plaster.
    neighbours: {up: dome}
    items: [initials]
    details:
      stair, stairs, spiral stair, staircase, steps, floor: There are as many above as below. You have checked.
      plaster, wall, walls: Soft enough for a penknife, and by now more initial than wall.
      assistants, assistant, generations: They went up, and in due course they came down.
      pessimist: He would point out that it is also half-way down.
      dome, ceiling: Further up, and round a few more times.
  dome:
    name: The Dome
    is: indoors
    state: half-dirty
    description:
      - The great telescope leans up into the gloom, with a camera at its lower end and a rubber bulb dangling from that.
      - if: {not: {flag: shutter open}}
        then: The shutter is closed, and its ring hangs high overhead.
      - if: {flag: shutter open, not: {flag: turned}}
        then: The shutter is open on the southern sky, where nothing is expected.
      - if: {flag: [shutter open, turned]}
        then: The shutter is open, and the northern stars pour in.
    items: [telescope, camera, bulb, shutter, comet]
    details:
      dome, room, ceiling, wall, walls: Nine tons of copper, ribbed like the inside of an umbrella.
      gloom: The telescope's far end has been in it for years, and seems to have settled.
      rivets, rivet: Two thousand, and Gudgeon knows which one is loose.
      finder: A small telescope, for finding out where the large one is looking.
      box, mahogany: The best piece of furniture in the house, and it is kept for the dark.
      floor: Boards, worn pale in a ring by people walking backwards and looking up.

items:
  tower door:
    is: [door, locked, scenery]
    key: tower key
    description: 'It has a brass lock, and the words "KEY WITH DR PYM".'
    details:
      lock, keyhole: Brass, with a thin cold wind coming through it.
  tower key: {name: brass key, description: "The key of the tower, warm from a cardigan."}
  clock:
    name: driving clock
    aliases: [clockwork, socket]
    is: scenery
    description: >
      While it runs, the telescope follows the stars. It has a square socket for a winder, and a spring so tired that
      you would have time to get to the dome and not much more.
  ruby lamp: {is: scenery, description: "The only light that a plate can bear. It makes you look like a boiled ham."}
  tray: {name: tray of developer, aliases: [bath], is: scenery, description: "Mixed and ready, and smelling like a struck match in a pond."}
  darkroom rules: {name: list of rules, is: scenery, description: '"1. CLEAN the room, thoroughly. 2. Leave lanterns OUTSIDE. 3. DEVELOP the plate. 4. Do not drink anything."'}
  initials: {is: [scenery, plural], description: 'The lowest and oldest say "H. PYM, 2nd ASST. I SHALL ONLY STAY A YEAR."'}
  telescope:
    name: great telescope
    aliases: [tube, eyepiece, scope, hole]
    is: scenery
    description:
      - Twenty feet of riveted longing.
      - {if: {flag: lens fitted}, then: The lens is in its place., else: There is a round hole where the lens should be.}
      - {if: {flag: aimed}, then: Dr Pym has set it on the comet., else: Only Dr Pym can aim it.}
  camera: {is: [scenery, container], description: "A mahogany box that takes one plate. You squeeze the bulb to expose it."}
  bulb: {name: rubber bulb, is: scenery, description: "One squeeze works the camera."}
  shutter:
    is: scenery
    aliases: [ring, roof]
    description:
      - {if: {flag: shutter open}, then: It is wide open., else: "A pull on the ring would open it, if you had a ten-foot arm with a hook on the end."}
  comet:
    is: scenery
    aliases: [picture, photo, photograph, sky, stars]
    description: The comet is too faint for your eye. That is what the camera is for.
  plate:
    name: photographic plate
    aliases: [negative, proof]
    description:
      - {if: {not: {flag: exposed}}, then: "The last blank plate at Skerrow Fell, in a light-tight holder. It fits the telescope's camera."}
      - {if: {flag: exposed, not: {flag: developed}}, then: "There may be a comet on it. Until it is developed, there also may not."}
      - {if: {flag: developed}, then: "Two hundred sharp black stars, and one small smudge with a tail."}
    details:
      holder: It keeps out light, and the curious.
      smudge, tail:
        - {if: {flag: developed}, then: "An eighth of an inch long, and worth one observatory.", else: "It is too early to say."}

rules:
  - when: lock tower door
    instead:
      - refuse: You will be up and down all night. You leave it unlocked.

  - when: [put lens in telescope, put lens on telescope, fit lens, fit lens in telescope, fit lens to telescope, tie lens to telescope, fix telescope]
    if: {in: dome, has: lens}
    instead:
      - say: You ease the lens into its cell. The whole telescope seems to open its eye.
      - remove: lens
      - set: lens fitted
  - when: search telescope
    instead:
      - refuse: You see your own eyelashes, enormously. The comet is a job for the camera.
  - when: [open shutter, pull shutter, hook shutter, open shutter with boathook, pull shutter with boathook, hook shutter with boathook, put boathook in shutter]
    if: {has: boathook, not: {flag: shutter open}}
    instead:
      - say: You catch the ring with the boathook and hang on. The shutter rumbles back, carrying the boathook with it, and lets in the night.
      - remove: boathook
      - set: shutter open
      - score: 5
  - when: [open shutter, pull shutter, hook shutter, take shutter]
    if: {not: {flag: shutter open}}
    instead:
      - refuse: The ring is ten feet out of reach. You need a long pole with a hook, such as boats have.
  - when: [open shutter, close shutter, pull shutter]
    instead:
      - refuse: It is open, and there it stays.
  - when: [put plate in camera, put plate in telescope, fit plate in camera]
    if: {flag: exposed}
    instead:
      - refuse: It has its comet. A second exposure would be greedy.
  - when: [put plate in telescope, fit plate in camera, fill camera, load camera]
    if: {in: dome, has: plate}
    instead:
      - say: You slide the plate into the camera.
      - move: {plate: camera}
  - when: put anything in camera
    except: put plate in camera
    instead:
      - refuse: The camera takes a plate and nothing else. The lens belongs in the telescope itself.

  - when: [wind clock, wind clock with winder, turn clock, turn on clock, put winder in clock, turn winder]
    if: {in: tower foot, has: winder, not: {flag: exposed}}
    instead:
      - say: You wind until the spring whimpers. The clock begins to tick, and it will not keep it up for long.
      - set: ticking
      - start: clockwork
  - when: [wind clock, turn clock, turn on clock]
    if: {flag: exposed}
    instead:
      - refuse: The clock has done its bit.
  - when: [wind clock, turn clock, turn on clock]
    instead:
      - refuse: You need its winder. A black feather in the socket suggests where to enquire; try the roof.
  - when: timer clockwork
    do:
      - say: The ticking in the tower slows, and stops. The clock will need winding again.
      - clear: ticking

  - when: &shoot [squeeze bulb, push bulb, pull bulb, use bulb, use camera, expose plate, photograph, photograph comet, take comet]
    if: {flag: exposed}
    instead:
      - refuse: The picture is taken. What matters now is the plate.
  - when: *shoot
    if: {not: {in: dome}}
    instead:
      - refuse: That is done in the dome, with the camera.
  - when: *shoot
    if: {flag: [aimed, lens fitted, shutter open, turned, ticking], at: {plate: camera}}
    instead:
      - say: >
          You squeeze. Nobody breathes, while light that set out before supper comes down the tube and lands. "There you
          are," says Dr Pym softly at the finder, as one might to a cat. She puts the plate in your hands. "Darkroom. Run. No,
          walk."
      - move: {plate: player}
      - set: exposed
      - stop: clockwork
      - clear: ticking
      - score: 5
  - when: *shoot
    instead:
      - say:
          - {if: {not: {flag: aimed}}, then: Dr Pym must have the comet's position before she can aim the telescope.}
          - {if: {not: {flag: lens fitted}}, then: The telescope has no lens.}
          - {if: {not: {flag: shutter open}}, then: The shutter is closed.}
          - {if: {not: {flag: turned}}, then: The dome is facing the wrong way.}
          - {if: {not: {at: {plate: camera}}}, then: There is no plate in the camera.}
          - {if: {not: {flag: ticking}}, then: "The clock downstairs is not running, so the stars would smear."}
      - refuse: You stop yourself in time. The picture can be taken only once.

  - when: &develop [develop plate, put plate in tray, develop plate in tray]
    if: {flag: developed}
    instead:
      - refuse: It is as developed as it will ever be. Show it to Mr Crale.
  - when: *develop
    if: {not: {flag: exposed}}
    instead:
      - refuse: There is nothing on it yet. It must be exposed in the telescope's camera first.
  - when: *develop
    if: {not: {in: darkroom}}
    instead:
      - refuse: Only in the darkroom, at the foot of the tower.
  - when: *develop
    if: {not: {is: {darkroom: clean}}}
    instead:
      - refuse: Every speck of this dust would come out as a new star. Clean the room first, until it is spotless.
  - when: *develop
    if: {at: {lantern: here}}
    instead:
      - refuse: Your lantern would fog it in an instant. Leave that outside.
  - when: *develop
    instead:
      - say: >
          You rock the tray. Stars come up one by one, like people arriving at a party, and last of all, by the door, a small
          smudge with a tail.
      - set: developed
      - score: 5
  - when: drink tray
    instead:
      - refuse: See rule 4.
  - when: smell
    except: smell anything
    if: {in: darkroom}
    instead: &developer
      - say: Sulphur and pond. They say that you stop noticing after the first ten years.
  - when: smell tray
    instead: *developer
