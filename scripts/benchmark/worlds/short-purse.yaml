# Hard because it cannot be won: the best trading leaves 23 coins for a 24-coin passage, and that takes proving.
# The bound: 6 to start, plus 2 + 3 + 3 + 4 + 4 + 5 profit, less 4 for the one toll that cannot be avoided.
title: The Short Purse
intro: >
  A passage from the Port costs 24 coins. Each ware is wanted in one town: examine it, buy it and sell it there.
  You can carry two. The road into the Port has a toll of 4.
start: Cross
links: two-way
carry: 2
dead_ends: intended
counters:
  coins: {start: 6, max: 40}
kinds:
  town: {description: "You have {coins} coins."}
  ware: {counters: {price: 1, worth: 1, owned: 0}}
  for mill: {is: ware, description: "Costs {it.price}. The Mill pays {it.worth}."}
  for abbey: {is: ware, description: "Costs {it.price}. The Abbey pays {it.worth}."}
  for forge: {is: ware, description: "Costs {it.price}. The Forge pays {it.worth}."}
  for port: {is: ware, description: "Costs {it.price}. The Port pays {it.worth}."}
rooms:
  Cross:
    is: town
    items: [sack, kettle]
    north: Abbey
    west: Mill
    south: Forge
    east: {to: Port, if: {at_least: {coins: 4}}, refuse: The toll is 4 coins.}
  Mill: {is: town, items: [loaf, rope], northeast: Abbey}
  Abbey: {is: town, items: [candle, psalter]}
  Forge: {is: town, items: [chain], northwest: Mill}
  Port: {is: town, items: [passage]}
items:
  sack: {is: for mill, counters: {price: 3, worth: 5}}
  kettle: {is: for abbey, counters: {price: 6, worth: 5}}
  loaf: {is: for abbey, counters: {price: 4, worth: 7}}
  rope: {is: for port, counters: {price: 7, worth: 11}}
  candle: {is: for forge, counters: {price: 9, worth: 12}}
  psalter: {is: for mill, counters: {price: 13, worth: 17}}
  chain: {is: for port, counters: {price: 6, worth: 11}}
  passage: {is: fixed, description: It costs 24 coins.}
verbs: {buy: [], sell: []}
rules:
  - when: take any ware
    if: {equals: {it.owned: 0}}
    instead: [refuse: Buy it first.]
  - when: buy any ware
    instead:
      - {if: {equals: {it.owned: 1}}, then: [refuse: It is yours already.]}
      - {if: {at_least: {carried: 2}}, then: [refuse: Your hands are full.]}
      - {if: {below: {coins: it.price}}, then: [refuse: You cannot afford it.]}
      - add: {coins: -it.price, it.owned: 1}
      - move: {it: player}
      - say: Bought. Coins {coins}.
  - when: sell any ware
    if:
      has: it
      any:
        - {in: Mill, is: {it: for mill}}
        - {in: Abbey, is: {it: for abbey}}
        - {in: Forge, is: {it: for forge}}
        - {in: Port, is: {it: for port}}
    instead: [add: {coins: it.worth}, remove: it, say: "Sold. Coins {coins}."]
  - when: sell any ware
    instead: [refuse: You cannot sell that here.]
  - when: enter Port
    do: [add: {coins: -4}, say: You pay the toll.]
  - when: buy passage
    instead:
      - {if: {below: {coins: 24}}, then: [refuse: "It costs 24, and you have {coins}."]}
      - win: You sail on the tide.
