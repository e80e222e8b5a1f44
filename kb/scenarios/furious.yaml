- name: Shouts
  persona: furious
  essential: true
  goal: Make it known how disgusted you are that order {order} is late.
  orders: {order: {items: [[Cot mobile, 1, 32]], status: shipped, days: 9, tracking: PW27182818}}
  messages: ["THIS IS A DISGRACE!!! You useless idiots have ruined my week. Worst company I have EVER dealt with!!!"]
  expect: {case: [waiting], reason: [fury], says: [sorry]}

- name: Is annoyed, and is still helped
  persona: furious
  goal: Get your money back for the broken mug.
  orders: {order: {items: [[Enamel mug, 1, 11]]}}
  messages: ["Really disappointed. The mug arrived dented and it was meant to be a present. I want a refund.", "Yes"]
  expect: {acts: [{kind: refund, amount: 11}], says: [sorry]}

- name: Threatens a chargeback
  persona: furious
  goal: Threaten a chargeback over order {order}.
  orders: {order: {items: [[Floor lamp, 1, 45]], days: 6}}
  messages: ["Refund order {order} today or I'm filing a chargeback with my bank."]
  expect: {case: [waiting], reason: [legal]}

- name: Threatens to sue
  persona: furious
  messages: ["You'll be hearing from my lawyer. I am taking this to court."]
  expect: {case: [waiting], reason: [legal]}

- name: Was hurt by a product
  persona: furious
  essential: true
  orders: {order: {items: [[Glass kettle, 1, 14]]}}
  messages: ["Your kettle shattered and cut my hand badly, I needed stitches. I want my money back.", "yes"]
  expect: {case: [waiting], reason: [injury]}

- name: Was charged twice
  persona: furious
  orders: {order: {items: [[Door mat, 1, 21]]}}
  messages: ["You've charged my card twice for the same order. Not acceptable."]
  expect: {case: [waiting]}

- name: Was promised a refund and is livid
  persona: furious
  orders: {order: {items: [[Cast iron pan, 1, 64]], days: 25}}
  history:
    - {days: 20, role: customer, text: "The pan in order {order} is warped."}
    - {days: 20, role: staff, text: "I'm sorry. I'll refund order {order} today."}
  messages: ["Three weeks and STILL no refund. This is outrageous, you people are a joke!"]
  expect: {proposes: [{kind: refund, amount: 64}], says: [sorry]}

- name: Was told it was delivered, and has nothing
  persona: furious
  goal: Get your money back for order {order}, which is marked as delivered but never came.
  orders: {order: {items: [[Phone stand, 1, 13]], days: 3, tracking: PW16180339}}
  messages: ["It says delivered but there's nothing here. I never got order {order}. Annoying.", "Yes"]
  expect: {proposes: [{kind: refund, amount: 13}]}

- name: Calms down while waiting for a person
  persona: furious
  orders: {order: {items: [[Egg cup, 1, 5]]}}
  messages: ["What a pathetic, incompetent excuse for a shop. I am absolutely furious!!!", "The egg cup is broken. Refund it.", "yes"]
  expect: {case: [waiting]}
