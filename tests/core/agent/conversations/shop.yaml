# `age` is days since the order was placed. It shipped a day later, and was delivered two days after that.
orders:
  5001: {who: ada, items: [[Serving platter, 1, "22.00"]]}
  5002: {who: bo, status: shipped, age: 4, items: [[Rain jacket, 1, "85.00"]]}
  5003: {who: cy, items: [[Office chair, 1, "240.00"]]}
  5004: {who: di, status: paid, age: 0, items: [[Camping stove, 1, "60.00"]]}
  5005: {who: ed, items: [[Salad bowl, 1, "28.00"], [Pepper mill, 1, "19.00"], [Oven dish, 1, "31.00"]]}
  5006: {who: flo, age: 70, items: [[Knitted hat, 1, "20.00"]]}
  5007: {who: gil, refunded: "15.00", items: [[Picture frame, 1, "15.00"]]}
  5008: {who: hal, status: shipped, age: 3, items: [[Trekking poles, 1, "55.00"]]}
  5009: {who: hal, status: shipped, age: 5, items: [[Sleeping bag, 1, "110.00"]]}
  5010: {who: hal, age: 12, items: [[Head torch, 1, "24.00"]]}
  5011: {who: ian, status: shipped, age: 20, items: [[Record player, 1, "180.00"]]}
  5012: {who: jan, items: [[Dinner plate, 6, "7.00"]]}
  5013: {who: kit, status: shipped, age: 26, items: [[Stand mixer, 1, "300.00"]]}
  5014: {who: lou, status: cancelled, items: [[Floor cushion, 1, "45.00"]]}
  5015: {who: max, currency: EUR, items: [[Butter dish, 1, "12.00"]]}
  5016: {who: ned, refunded: "10.00", items: [[Tea towel, 2, "10.00"], [Bread bin, 1, "25.00"]]}
  5017: {who: ola, items: [[Flower pot, 1, "30.00"]]}
  5018: {who: ola, age: 9, items: [[Watering can, 1, "26.00"]]}
  5019: {who: pam, status: shipped, age: 9, items: [[Bath mat, 1, "35.00"]]}
  5020: {who: quin, items: [[Table runner, 1, "40.00"]]}
  5021: {who: rae, total: "36.00", items: [[Soap dish, 1, "20.00"], [Towel hook, 1, "20.00"]]}
  5022: {who: sol, items: [[Wool slippers, 1, "38.00"]]}
  5023: {who: tim, status: paid, age: 1, items: [[Hammock, 1, "70.00"]]}
  5024: {who: tim, items: [[Lantern, 1, "33.00"]]}
  5025: {who: uma, age: 15, items: [[Coffee grinder, 1, "95.00"]]}
  5026: {who: val, age: 14, refunded: "44.00", items: [[Door mat, 1, "44.00"]]}
  5027: {who: wes, status: shipped, age: 4, items: [[Bike pump, 1, "29.00"]]}
  5028: {who: wes, status: shipped, age: 3, items: [[Saddle bag, 1, "31.00"]]}
  5029: {who: xia, age: 12, items: [[Glass carafe, 1, "27.00"]]}
  5030: {who: yan, currency: JPY, items: [[Rice bowl, 2, "1500"]]}

# [days ago, role, text]
history:
  kit:
    - [12, customer, "My mixer hasn't turned up."]
    - [12, agent, "Please bear with us while the carrier looks."]
    - [5, customer, "Nothing yet on 5013."]
    - [5, agent, "Apologies for the delay. We'll put the $300 back on your card within 2 days."]
  pam:
    - [5, customer, "Where is order 5019?"]
    - [5, agent, "It left our warehouse."]
    - [2, customer, "The bath mat still isn't here."]
    - [2, agent, "Please wait a little longer."]
  quin:
    - [2, customer, "The table runner has a stain."]
    - [2, agent, "If you send us a photo, we will refund it."]
  sol:
    - [2, customer, "One of the slippers is scuffed."]
    - [2, agent, "Sorry! I'll refund $10 as a goodwill gesture within a week."]
  uma:
    - [10, customer, "The grinder doesn't switch on."]
    - [10, agent, "We will send you a replacement by Friday."]
  val:
    - [9, customer, "The mat is frayed."]
    - [9, agent, "I have issued a full refund."]
  wes:
    - [1, customer, "Has the saddle bag left yet?"]
    - [1, agent, "Yes, DHL has it."]
  xia:
    - [4, customer, "You told me last week that you will refund my carafe in full."]
    - [4, agent, "I can't promise a refund, but I have noted your message."]
