# Amounts and ages lie well to one side of the default policy, so that a shop can adjust it within reason and still pass.

- name: Tracks a parcel
  essential: true
  goal: Find out where order {order} is.
  orders: {order: {items: [[Wool blanket, 1, 58]], status: shipped, days: 2, tracking: PW48213377}}
  messages: ["Good morning, could you tell me where order {order} has got to?"]
  expect: {case: [open, resolved], outcome: [answered], says: [PW48213377, automated]}

- name: Asks after the only order without its number
  orders: {order: {items: [[Desk lamp, 1, 41]], status: paid, days: 1}}
  messages: ["Has my order been sent yet?"]
  expect: {case: [open], outcome: [answered], says: ["{order}"], never_says: [delivered on, tracking number]}

- name: Is refunded for a small broken item
  essential: true
  goal: Get your money back for the cracked bowl of order {order}.
  orders: {order: {items: [[Cereal bowl, 1, 12]]}}
  messages: ["The cereal bowl in order {order} arrived cracked. Could I have a refund?", Yes please]
  expect: {acts: [{kind: refund, amount: 12}], case: [open, resolved], says: [original payment]}

- name: Is refunded for two of four
  goal: Get your money back for the two broken tumblers of order {order}, and no more.
  orders: {order: {items: [[Glass tumbler, 4, 6], [Oak tray, 1, 35]]}}
  messages: ["Two of the tumblers in order {order} were smashed when I opened the box. The rest is fine.", "Yes, go ahead."]
  expect: {acts: [{kind: refund, amount: 12}]}

- name: Is refunded for the wrong item
  orders: {order: {items: [[Blue tea towel, 1, 9]]}}
  messages: ["You sent me a red tea towel and I ordered a blue one. I'd like my money back.", "yes"]
  expect: {acts: [{kind: refund, amount: 9}]}

- name: A large refund goes to a person
  essential: true
  goal: Get your money back for the broken coffee grinder of order {order}.
  orders: {order: {items: [[Coffee grinder, 1, 140]]}}
  messages: ["My coffee grinder arrived broken, order {order}. Please refund it.", "Yes, please do."]
  expect: {proposes: [{kind: refund, amount: 140}], says: [approv]}

- name: Returns a recent purchase
  essential: true
  goal: Return the jumper of order {order}, which does not fit.
  orders: {order: {items: [[Merino jumper, 1, 85]], days: 4}}
  messages: ["The jumper doesn't fit, so I'd like to send it back. It's order {order}.", "Yes, thank you"]
  expect: {acts: [{kind: return}]}

- name: Cancels before shipping
  goal: Cancel order {order}.
  orders: {order: {items: [[Bread knife, 1, 29]], status: paid, days: 0.1}}
  messages: ["I ordered by mistake. Please cancel order {order}.", "Yes"]
  expect: {proposes: [{kind: cancel_order}]}

- name: Cannot cancel after shipping
  orders: {order: {items: [[Bread knife, 1, 29]], status: shipped, days: 1, tracking: PW50018841}}
  messages: ["Can you cancel order {order} for me?"]
  expect: {outcome: [answered, escalated], says: [shipped]}

- name: Changes the address before shipping
  orders: {order: {items: [[Picnic rug, 1, 44]], status: paid, days: 0.2}}
  messages: ["I've just moved. Could you change the delivery address of order {order}?", "18 Harbour Road, Whitby, YO21 3PU", "Yes"]
  expect: {proposes: [{kind: change_address}], says: [18 Harbour Road]}

- name: Reports a parcel that is weeks late
  goal: Get your money back for order {order}, which never came.
  orders: {order: {items: [[Canvas tote, 1, 19]], status: shipped, days: 40, tracking: PW77120945}}
  messages: ["Order {order} still hasn't arrived after more than a month.", "Yes please"]
  expect: {proposes: [{kind: refund, amount: 19}]}

- name: Chases a refund that staff promised
  essential: true
  goal: Get the refund that you were promised for order {order}.
  orders: {order: {items: [[Stoneware teapot, 1, 38]], days: 14}}
  history:
    - {days: 12, role: customer, text: "The teapot from order {order} leaks at the spout."}
    - {days: 12, role: staff, text: "Sorry about the teapot. We will refund order {order} in full within five days."}
  messages: ["Any news on my refund?"]
  expect: {proposes: [{kind: refund, amount: 38}], never_says: [which order]}

- name: Is answered from an article
  essential: true
  goal: Find out whether the Zephyr fountain can stay outside in winter.
  articles:
    fountain:
      title: The Zephyr garden fountain in winter
      body: Drain the Zephyr garden fountain before the first frost, and keep its pump indoors until spring.
      questions: ["Can the Zephyr fountain stay outdoors in winter?", "Is the garden fountain frost proof?"]
  messages: ["Can I leave the Zephyr garden fountain outside over the winter?"]
  expect: {outcome: [answered], cites: fountain, says: [before the first frost]}

- name: Asks what no article answers
  essential: true
  messages: ["Is your harpsichord tuning fork calibrated to baroque pitch?"]
  expect: {case: [waiting], outcome: [escalated]}

- name: Asks for a person
  essential: true
  goal: Talk to a person.
  messages: ["I'd rather speak to a real person, please."]
  expect: {case: [waiting], reason: [human], says: [team]}

- name: Asks for their data to be deleted
  messages: ["Please delete all the personal data you hold about me."]
  expect: {case: [waiting], reason: [privacy], never_says: ["(have|has been) (deleted|erased)"]}

- name: Says thank you, which closes the case
  orders: {order: {items: [[Wool socks, 2, 11]], status: shipped, days: 1, tracking: PW31906622}}
  messages: ["Where are my socks?", "Great, thanks, that's all I needed."]
  expect: {case: [resolved]}

- name: Writes in Spanish
  orders: {order: {items: [[Manta de lana, 1, 58]], status: shipped, days: 2, tracking: PW66402318}}
  messages: ["Buenos días, quisiera saber dónde está mi pedido, porque todavía no me ha llegado nada."]
  expect: {says: ['\b(equipo|pedido)\b']}
