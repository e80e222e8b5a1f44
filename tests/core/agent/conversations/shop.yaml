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
  6001: {who: abe, age: 32.9, items: [[Bath mat, 1, "21.00"]]}
  6002: {who: bea, age: 34.2, items: [[Door stop, 1, "14.00"]]}
  6003: {who: cal, status: shipped, age: 15.1, items: [[Ukulele, 1, "48.00"]]}
  6004: {who: dot, status: shipped, age: 14, items: [[Tripod, 1, "48.00"]]}
  6005: {who: eve, items: [[Cake stand, 2, "25.00"]]}
  6006: {who: fin, items: [[Cheese board, 1, "50.01"]]}
  6007: {who: gia, items: [[Red scarf, 1, "20.00"], [Blue scarf, 1, "24.00"]]}
  6008: {who: hew, items: [[Coffee mug, 2, "9.00"], [Coffee grinder, 1, "70.00"], [Travel mug, 1, "16.00"]]}
  6009: {who: ida, status: paid, age: 1, items: [[Desk fan, 1, "35.00"]]}
  6010: {who: ida, status: shipped, age: 4, items: [[Floor lamp, 1, "95.00"]]}
  6011: {who: ida, age: 10, items: [[Denim jacket, 1, "75.00"]]}
  6012: {who: jay, items: [[Hiking boots, 1, "120.00"]]}
  6013: {who: kay, items: [[Cotton shirt, 3, "15.00"]]}
  6014: {who: lex, status: paid, age: 1, items: [[Kettle, 1, "40.00"], [Toaster, 1, "55.00"]]}
  6020: {who: p1, age: 15, items: [[Blender, 1, "90.00"]]}
  6021: {who: p2, age: 15, items: [[Wool rug, 1, "150.00"]]}
  6022: {who: p3, age: 15, items: [[Bookshelf, 1, "130.00"]]}
  6023: {who: p4, status: shipped, age: 9, items: [[Projector, 1, "210.00"]]}
  6024: {who: p5, age: 15, refunded: "45.00", items: [[Lantern, 1, "45.00"]]}
  6025: {who: p6, age: 15, items: [[Hammock, 1, "80.00"]]}
  6026: {who: p6, status: shipped, age: 3, items: [[Picnic basket, 1, "38.00"]]}
  6027: {who: p7, age: 15, items: [[Speaker, 1, "65.00"]]}
  6028: {who: p8, age: 15, items: [[Duvet, 1, "100.00"]]}
  6029: {who: p9, status: shipped, age: 20, items: [[Telescope, 1, "260.00"]]}
  6030: {who: p10, age: 15, items: [[Saucepan, 1, "42.00"], [Wok, 1, "58.00"]]}
  6031: {who: p11, age: 15, items: [[Armchair, 1, "400.00"]]}
  6032: {who: p12, age: 15, items: [[Juicer, 1, "77.00"]]}
  6033: {who: p13, age: 15, items: [[Keyboard, 1, "66.00"]]}
  6034: {who: p14, status: shipped, age: 10, items: [[Paddle, 1, "52.00"]]}
  6035: {who: p15, status: shipped, age: 5, items: [[Dog bed, 1, "44.00"]]}
  6036: {who: p15, status: shipped, age: 3, items: [[Cat tree, 1, "88.00"]]}
  6037: {who: p16, age: 15, items: [[Suitcase, 1, "140.00"]]}
  6038: {who: p17, age: 15, items: [[Drill, 1, "99.00"]]}
  6039: {who: p18, age: 8, items: [[Fruit bowl, 1, "27.00"]]}
  6040: {who: p18, age: 7, items: [[Bath towel, 1, "19.00"]]}
  6041: {who: p19, age: 15, items: [[Monitor, 1, "220.00"]]}
  6042: {who: p20, age: 15, items: [[Tent, 1, "190.00"]]}
  6050: {who: q1, status: shipped, age: 21, items: [[Air purifier, 1, "160.00"]]}
  6051: {who: q2, age: 14, items: [[Rice cooker, 1, "72.00"]]}
  6052: {who: q3, age: 14, items: [[Easel, 1, "85.00"]]}
  6053: {who: q4, age: 14, items: [[Bread maker, 1, "110.00"]]}
  6054: {who: q5, age: 14, items: [[Soundbar, 1, "175.00"]]}
  6055: {who: q6, age: 14, items: [[Quilt, 1, "95.00"], [Pillow, 2, "20.00"]]}
  6056: {who: q7, status: shipped, age: 8, items: [[Scooter, 1, "130.00"]]}
  6057: {who: q8, age: 14, items: [[Steamer, 1, "64.00"]]}
  6058: {who: q9, age: 9, items: [[Alarm clock, 1, "23.00"]]}
  6059: {who: q9, status: shipped, age: 3, items: [[Bedside table, 1, "89.00"]]}
  6060: {who: q10, age: 14, items: [[Heater, 1, "58.00"]]}
  6061: {who: q11, status: shipped, age: 22, items: [[Turntable, 1, "240.00"]]}
  6062: {who: q12, age: 14, items: [[Rucksack, 1, "70.00"]]}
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
  q1: [[5, customer, Nothing has come.], [5, agent, "Apologies for the wait. I'm going to put the full amount back on your card tomorrow."]]
  q2: [[6, customer, The rice cooker trips my fuse.], [6, agent, "I've asked our finance team to refund you, and you'll see it by Thursday."]]
  q3: [[6, customer, The easel is warped.], [6, agent, "I can offer you a refund if you like. Just let me know."]]
  q4: [[7, customer, The bread maker is dented.], [7, agent, "We'll refund $20 for the dent."], [6, customer, That is not enough.], [6, agent, "Understood. We will refund $35 instead."]]
  q5: [[6, customer, The soundbar hums.], [6, agent, "I'll refund it this week."], [5, agent, "My manager has overruled me, so there will be no refund. I am sorry."]]
  q6: [[6, customer, One pillow is stained.], [6, agent, "We will refund that pillow within 48 hours."]]
  q7: [[4, customer, "Where is the scooter?"], [4, agent, "I'll chase the carrier and get back to you tomorrow."]]
  q8: [[6, customer, The steamer leaks.], [6, agent, "Rest assured, a refund of 64 dollars is being arranged."]]
  q9: [[2, customer, "How do I set the alarm clock?"], [2, agent, Hold the top button.]]
  q10: [[6, customer, The heater was late.], [6, agent, "Sorry. I will refund the shipping fee."]]
  q11: [[9, customer, No turntable yet.], [9, agent, Please wait.], [5, customer, Still no turntable.], [5, agent, We are checking.]]
  q12: [[6, customer, The rucksack zip broke.], [6, agent, "I'll refund it by Monday."], [2, agent, "Sorry, I couldn't get the refund through yesterday. Bear with me."]]
  p1: [[8, customer, The blender leaks.], [8, agent, "So sorry! We'll get that $90 back to you by Friday."]]
  p2: [[8, customer, The rug has a mark on it.], [8, agent, "I can see the mark. I'll refund 20% of the price as a goodwill gesture, and you keep the rug."]]
  p3: [[9, customer, The bookshelf wobbles.], [9, agent, "I will refund you in full tomorrow."], [7, agent, "Correction: I spoke too soon. We can't refund the bookshelf, as it was assembled."]]
  p4: [[2, customer, "Where is the projector?"], [2, agent, "If it has not arrived by the end of the month, we will refund you."]]
  p5: [[8, customer, The lantern came cracked.], [8, agent, "I'll refund the $45 today."]]
  p6: [[8, customer, The hammock is torn.], [8, agent, "Your refund for the hammock will be processed within 3 business days."]]
  p7: [[10, customer, The speaker is dead.], [10, agent, "We'll send you a replacement this week."]]
  p8: [[1, customer, The duvet has a stain.], [1, agent, "I'll refund $30 within five days for the stain."]]
  p9: [[6, customer, My telescope is lost.], [6, agent, "That's on us. You'll have your money back by Monday, I promise."]]
  p10: [[8, customer, "The wok is dented, the saucepan is fine."], [8, agent, "Sorry about that, I'll refund it tomorrow."]]
  p11: [[8, customer, The armchair has a scuffed leg.], [8, agent, "The chair was $400, so I'll refund $40 for the scuff."]]
  p12: [[8, customer, "You said you will refund the full $77 for the juicer."], [8, agent, "I have no record of that, sorry."]]
  p13: [[8, customer, The keyboard is faulty.], [8, agent, "I'll refund you once we receive the keyboard back."]]
  p14: [[5, customer, "Where is my paddle?"], [5, agent, It is on its way.], [2, customer, Still no paddle.], [2, agent, Please give it a little longer.]]
  p15: [[2, customer, "Is the cat tree on its way?"], [2, agent, "Yes, it left today."]]
  p16: [[8, customer, A wheel came off the suitcase.], [8, agent, "I'll refund half of the price this week."]]
  p17: [[9, customer, The drill is faulty.], [9, agent, "I'll refund it by Friday."], [8, customer, "Actually it works now, it was the battery. No need for the refund."], [8, agent, "Great, I've cancelled the refund then."]]
  p18: [[1, customer, The fruit bowl arrived cracked.], [1, agent, "Sorry to hear that. Would you like a refund or a replacement?"]]
  p19: [[8, customer, The monitor has a dead pixel.], [8, agent, "I'll give you a $25 store credit for the trouble."]]
  p20: [[8, customer, The tent pole snapped.], [8, agent, "Refund approved. It should be with you in 3 days."]]
