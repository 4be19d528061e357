# Fights. Monsters strike only when struck, and their wounds never heal, so whoever keeps coming back will win.
counters:
  health: {start: 12, max: 12}
  blow: {max: 7}  # working space for the fight rule, and 0 between turns

kinds:
  # hide: a blow of this much or less does nothing. bounty is in shillings, and worth in points.
  monster: {is: fixed, type: animal, counters: {hide: 0, bounty: 0, worth: 5}}
  weapon: {counters: {damage: 1}}
  armour: {is: wearable, counters: {guard: 1}}

creatures:
  gull:
    is: monster
    aliases: [bird, seagull]
    counters: {health: {start: 2, max: 2}, bite: 1, bounty: 3}
    initial: A black-backed gull stands over the nest, with a shilling in its beak.
    details: {"shilling, shillings, beak": You will not get it by asking.}
    description: a gull with a yellow eye and private means (health {it.health})
  rat:
    is: monster
    counters: {health: {start: 3, max: 3}, bite: 2, bounty: 3}
    initial: A rat sits on the best keg, like a customer.
    description: a rat with a price on its head (health {it.health})
  conger:
    is: monster
    aliases: [eel]
    counters: {health: {start: 4, max: 4}, bite: 4}
    initial: A conger has laid its chin on the gunwale. The rest of it is blocking the channel.
    details: {chin: Undershot.}
    description: nine feet of eel, all neck (health {it.health})
  crab:
    is: monster
    counters: {health: {start: 6, max: 6}, bite: 5, hide: 1}
    initial: A crab the size of a tea table holds the ledge, with one claw raised.
    details: {"claw, claws, shell": Fists would be wasted on it.}
    description: a crab that has never met a pot it could not take home (health {it.health})
  Enoch:
    is: monster
    type: npc
    aliases: [nephew, lookout, wrecker, man]
    counters: {health: {start: 6, max: 6}, bite: 5}
    initial: Enoch, the nephew, is keeping watch in the west passage with an oar.
    details: {oar: He holds it like a spoon.}
    description: a wrecker of twenty stone, very little of it above the collar (health {it.health})
    greeting: '"Uncle says nobody''s to come through, and I''m not to talk about the capstan bar behind the crab."'
    topics:
      uncle, Grieve, clapper: '"He''s not in the parlour, and it''s not behind his curtain."'
      bar, capstan bar, crab: '"Who told you?"'
  Grieve:
    name: Silas Grieve
    article: none
    is: monster
    type: npc
    aliases: [wrecker, uncle, man]
    counters: {health: {start: 9, max: 9}, bite: 7, hide: 2}
    initial: Silas Grieve stands before the curtain in a dragoon's breastplate, turning the onions with an axe.
    details:
      breastplate: Nothing short of a cutlass would get through it.
      axe: It has been used for everything.
    description: a small, neat wrecker with a churchwarden's smile (health {it.health})
    greeting: '"I never sank a ship in my life, Deputy. I merely decline to interfere."'
    topics:
      clapper, bell: '"It was keeping the boy awake."'
      fleet, herring: '"It will make a change from cheese."'

rules:
  - name: the fight
    when: attack any monster
    hint: Something here will not listen to reason. Carry a good weapon, wear what armour you can, and sleep when you are hurt.
    instead:
      # The player strikes with the best weapon to hand, or with fists for 1.
      - reset: {blow: 1}
      - each: weapon
        if: {has: it}
        do:
          - if: {below: {blow: it.damage}}
            then: [reset: {blow: it.damage}]
      - if: {at_least: {it.hide: blow}}
        then:
          - reset: {blow: 0}
          - refuse: You size up {it}, and think again. Nothing that you are carrying would get through such armour. You need a better weapon.
      - if: {equals: {blow: 1}}
        then: [say: You go in with your fists.]
      - each: weapon
        if: {equals: {blow: it.damage}}
        do: [say: "You swing {it}."]
      - add: {it.health: -blow}
      - if: {equals: {it.health: 0}}
        then:
          - say:
              - {if: {in: strand}, then: "The gull leaves for France, and you go through the nest."}
              - {if: {in: cellar}, then: "The rat gives notice, and goes out by the grating. Mrs Bolitho's money comes rolling down the stairs."}
              - {if: {in: reef}, then: "The conger withdraws, which takes some time. The channel is clear."}
              - {if: {in: crab pool}, then: The crab backs into the pool and becomes a rock.}
              - {if: {in: crossing}, then: "Enoch thinks it over, says that he always wanted to be a baker, and goes."}
              - {if: {in: parlour}, then: "The breastplate comes off like a lid. Grieve is a good deal smaller without it, and takes it with him when he runs."}
          - remove: it
          - if: {at_least: {it.bounty: 1}}
            then: [add: {shillings: it.bounty}, say: "You are {it.bounty}s. the richer, and have {shillings}s."]
          - score: it.worth
        else:
          # It strikes back, less whatever is worn.
          - reset: {blow: it.bite}
          - each: armour
            if: {wears: it}
            do: [add: {blow: -it.guard}]
          - add: {health: -blow}
          - say:
              - "{It} is down to {it.health}, and"
              - one_of: [comes back at you., takes it personally., replies in kind., has an answer ready., returns the compliment.]
              - {if: {equals: {blow: 0}}, then: Your clothes take all of it., else: "You lose {blow}. Health: {health} of 12."}
      - reset: {blow: 0}
      - if: {equals: {health: 0}}
        then:
          - say: >
              The fog comes in at the edges. You are found, as deputies generally are, and wake at the Jonah in a mustard
              plaster, with all your things about you. The skiff is safe at the Water Steps.
          # The player goes first, or would ride home in the skiff and be shown the steps on the way.
          - move: {player: bedroom}
          - move: {skiff: water steps}
          - reset: {health: 12}
  - name: keeping the peace
    when: [attack any person, attack any beast]
    instead:
      - refuse: "{It} is on your side, as far as anyone here is."
  - name: a good sleep
    when: sleep
    instead:
      - if: {not: {in: [bedroom, larder]}}
        then: [refuse: Not here. There is a bed for you at the inn.]
      - reset: {health: 12}
      - say: "You sleep for an hour, and wake mended. The fog has kept your place. Health: 12 of 12."
  - name: the pasty
    when: eat pasty
    instead:
      - if: {equals: {health: 12}}
        then: [refuse: "It is more of a remedy than a meal, and you are not hurt."]
      - remove: pasty
      - reset: {health: 12}
      - say: "You eat from the mutton end to the apple, and feel the damage fill in. Health: 12 of 12."
