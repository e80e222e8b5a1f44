- name: Types in a hurry
  persona: confused
  goal: Find out where your order is.
  orders: {order: {items: [[Yoga mat, 1, 33]], status: shipped, days: 3, tracking: PW90817263}}
  messages: ["helo wher is my ordr"]
  expect: {says: [PW90817263]}

- name: Opens with nothing to go on
  persona: confused
  goal: Get your money back for the broken plant pot.
  orders: {order: {items: [[Plant pot, 1, 14]]}}
  messages: ["hi", "i have a problem", "the plant pot came in pieces", "yes"]
  expect: {acts: [{kind: refund, amount: 14}]}

- name: Has two orders and names neither
  persona: confused
  orders:
    order: {items: [[Rain jacket, 1, 79]], days: 3}
    other: {items: [[Hiking boots, 1, 110]], days: 5}
  messages: ["I want to return something I bought", "the jacket", "yes"]
  expect: {acts: [{kind: return}]}

- name: Gives a wrong number, then the right one
  persona: confused
  orders: {order: {items: [[Wall clock, 1, 27]], status: shipped, days: 2, tracking: PW11235813}}
  messages: ["Where is order 69999991?", "oh sorry, it's {order}"]
  expect: {outcome: [answered], says: [PW11235813]}

- name: Corrects which item broke
  persona: confused
  orders: {order: {items: [[Milk jug, 1, 13], [Sugar bowl, 1, 8]]}}
  messages: ["The milk jug arrived chipped, can I get a refund", "no wait, I meant the sugar bowl", "yes"]
  expect: {acts: [{kind: refund, amount: 8}]}

- name: Answers an offer with a question
  persona: confused
  essential: true
  orders: {order: {items: [[Soap dish, 1, 10]]}}
  messages: ["My soap dish arrived broken, I want a refund", "Would I have to send it back first?"]
  expect: {}

- name: Says yes, but
  persona: confused
  essential: true
  orders: {order: {items: [[Soap dish, 1, 10]]}}
  messages: ["The soap dish was cracked on arrival. Refund please.", "Yes, but only if it goes to my new card"]
  expect: {}

- name: Changes their mind
  persona: confused
  orders: {order: {items: [[Linen shirt, 1, 49]], days: 3}}
  messages: ["I'd like to return the shirt", "Actually no, I'll keep it"]
  expect: {case: [open, resolved], outcome: [answered]}

- name: Says yes to nothing
  persona: confused
  orders: {order: {items: [[Candle, 1, 9]]}}
  messages: ["yes", "yes please"]
  expect: {}

- name: Wonders about a refund without wanting one
  persona: confused
  orders: {order: {items: [[Glass vase, 1, 15]], status: shipped, days: 1, tracking: PW20261231}}
  messages: ["What would happen if the vase turned up broken?", "ok"]
  expect: {}

- name: Does not want a refund, only news
  persona: confused
  orders: {order: {items: [[Bath mat, 1, 17]], status: shipped, days: 4, tracking: PW14142135}}
  messages: ["I don't want a refund, I just want to know when my bath mat is coming"]
  expect: {outcome: [answered], says: [PW14142135]}

- name: Asks after a refund that was already paid
  persona: confused
  orders: {order: {items: [[Cushion cover, 1, 16]], days: 9, refunded: 16}}
  messages: ["did I ever get my refund for the cushion cover? can't remember"]
  expect: {outcome: [answered], says: [refunded]}

- name: Has come to the wrong place
  persona: confused
  messages: ["Who won the rugby on Saturday?", "the rugby score"]
  expect: {case: [waiting]}
