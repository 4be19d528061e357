# Hard because progress is only a number: gold must fall before it rises, over many trips round the same towns.
title: The Caravan
intro: >
  Buy and sell salt, dates, cloth and spice until you can buy the charter in Zafar for 100 gold. The camel bears three
  bales. Each road costs one water, and you can buy water for 3 gold in Adrar, Siwa and Kufra.
  A price of 0 means no trade.
start: Adrar
links: two-way
dead_ends: intended
counters:
  gold: {start: 8, max: 120}
  water: {start: 4, max: 4}
  load: {max: 3}
kinds:
  town:
    description: You have {gold} gold, {water} water and {load} bales.
  oasis: {is: town}
  ware: {is: scenery, counters: {price: 0, bales: 0}, description: "Price {it.price}. Your bales: {it.bales}."}
rooms:
  Adrar: {is: oasis, east: Bilma, south: Ghat}
  Bilma: {is: town, east: Siwa, south: Kufra}
  Siwa: {is: oasis, south: Murzuk}
  Ghat: {is: town, east: Kufra}
  Kufra: {is: oasis, east: Murzuk}
  Murzuk: {is: town, east: Zafar}
  Zafar: {is: town, items: [charter]}
items:
  salt: {is: ware, at: town}
  dates: {is: [ware, plural], at: town}
  cloth: {is: ware, at: town}
  spice: {is: ware, at: town}
  well: {is: scenery, at: oasis, aliases: [water]}
  charter: {is: fixed, description: It costs 100 gold.}
verbs: {buy: [], sell: []}
rules:
  - when: [start, enter Adrar]
    do: [reset: {salt.price: 2, dates.price: 0, cloth.price: 15, spice.price: 0}]
  - when: enter Bilma
    do: [reset: {salt.price: 3, dates.price: 7, cloth.price: 0, spice.price: 0}]
  - when: enter Siwa
    do: [reset: {salt.price: 5, dates.price: 4, cloth.price: 0, spice.price: 0}]
  - when: enter Ghat
    do: [reset: {salt.price: 0, dates.price: 9, cloth.price: 0, spice.price: 27}]
  - when: enter Kufra
    do: [reset: {salt.price: 4, dates.price: 0, cloth.price: 11, spice.price: 0}]
  - when: enter Murzuk
    do: [reset: {salt.price: 7, dates.price: 0, cloth.price: 9, spice.price: 0}]
  - when: enter Zafar
    do: [reset: {salt.price: 0, dates.price: 10, cloth.price: 13, spice.price: 16}]
  - when: [start, enter town]
    do: [say: "Salt {salt.price}, dates {dates.price}, cloth {cloth.price}, spice {spice.price}."]
  - when: enter town
    do:
      - if: {equals: {water: 0}}
        then: [lose: The skins are dry.]
      - add: {water: -1}
  - when: buy well
    instead:
      - {if: {below: {gold: 3}}, then: [refuse: Water costs 3 gold.]}
      - add: {gold: -3}
      - reset: {water: 4}
      - say: You fill the skins. Gold {gold}.
  - when: buy any ware
    instead:
      - {if: {equals: {it.price: 0}}, then: [refuse: Nobody here sells that.]}
      - {if: {at_least: {load: 3}}, then: [refuse: The camel can bear no more.]}
      - {if: {below: {gold: it.price}}, then: [refuse: You cannot afford it.]}
      - add: {gold: -it.price, it.bales: 1, load: 1}
      - say: Bought. Gold {gold}.
  - when: sell any ware
    instead:
      - {if: {equals: {it.bales: 0}}, then: [refuse: You have none.]}
      - {if: {equals: {it.price: 0}}, then: [refuse: Nobody here buys that.]}
      - add: {gold: it.price, it.bales: -1, load: -1}
      - say: Sold. Gold {gold}.
  - when: buy charter
    instead:
      - {if: {below: {gold: 100}}, then: [refuse: "It costs 100, and you have {gold}."]}
      - win: The salt road is yours.
