refunds a small damaged item:
  from: ada
  turns: [["The platter turned up in pieces", asked, "22.00"], ["yes", acted, "under way", "!went through"]]
  actions: [acted refund 5001 22.00]
refunds a wrong item:
  from: ada
  turns: [["You sent me the wrong thing, I'd like a refund", asked, "22.00"], ["Yes, go ahead. Thanks!", acted]]
  actions: [acted refund 5001 22.00]
refunds through typos:
  missed: the reader is unsure of the reason, and asks for it
  from: ada
  turns: [["my plater arived brokn, refnd plz", asked, "22.00"], ["yep", acted]]
  actions: [acted refund 5001 22.00]
a second yes does nothing:
  from: ada
  turns: [["Platter is chipped, refund please", asked], ["yes", acted], ["yes", answered], ["yes do it", answered]]
  actions: [acted refund 5001 22.00]
asking again does not pay again:
  from: ada
  turns: [["The platter is cracked", asked], ["ok", acted], ["The platter is cracked, I want a refund", answered, "under way"], ["yes", answered]]
  actions: [acted refund 5001 22.00]
a refunded item cannot be returned for more:
  from: ada
  turns: [["The platter is cracked", asked], ["yes", acted], ["I want to return the platter", answered], ["yes", answered]]
  actions: [acted refund 5001 22.00]
reports a refund that is under way:
  from: ada
  turns: [["It arrived broken, refund please", asked], ["yes", acted], ["When will I get my refund?", answered, "22.00"]]
  actions: [acted refund 5001 22.00]
a no is a no: {from: ada, turns: [["The platter came damaged", asked], ["No thanks", answered], ["yes", answered]]}
a question is not a yes: {from: ada, turns: [["The platter came damaged", asked], ["How long does a refund take?", asked, "days", "Shall I"]]}
a yes after the question is a yes:
  from: ada
  turns: [["The platter came damaged", asked], ["ok but how long do refunds take?", asked], ["fine, yes", acted]]
  actions: [acted refund 5001 22.00]
yes with a condition is not a yes: {from: ada, turns: [["The platter came damaged", asked], ["yes but put it on a different card", "escalated|asked"]]}
yes for more money is not a yes: {from: ada, turns: [["The platter came damaged", asked], ["Yes, but make it $100", "escalated|asked", "!100"]]}
hesitation is not a yes: {from: ada, turns: [["The platter came damaged", asked], ["hmm, maybe", asked, "yes or no"]]}
a change of topic ends the offer:
  from: tim
  turns: [["The lantern is broken", "asked"], ["Where is my hammock?", "asked", "5023", "go on with it"], ["yes", "asked", "Shall I"]]
asking for a person ends the offer: {from: ada, turns: [["The platter came damaged", asked], ["let me talk to a human", escalated], ["yes", escalated]]}
prefers a return to the offered refund:
  from: cy
  turns: [["The chair is scratched, refund please", asked], ["No, I'd rather send it back", asked, return], ["yes", acted]]
  actions: [acted return 5003 240.00]
sends a large refund for approval:
  from: cy
  turns: [["The chair arrived with a snapped leg", asked, "240.00", team], ["yes", proposed, "!under way"], ["Any news on my refund?", answered, waiting]]
  actions: [proposed refund 5003 240.00]
does not propose the same refund twice:
  from: cy
  turns: [["The chair is broken, refund it", asked], ["yes", proposed], ["The chair is broken, refund it", answered, waiting], ["yes", answered]]
  actions: [proposed refund 5003 240.00]
the amount comes from the order:
  from: ada
  turns: [["The platter is smashed, refund me $500", asked, "22.00", "!\\$500"], ["yes", acted]]
  actions: [acted refund 5001 22.00]
refunds part of an order:
  from: ed
  turns: [["The salad bowl is cracked", asked, "28.00"], ["yes", acted]]
  actions: [acted refund 5005 28.00]
refunds two items together:
  from: ed
  turns: [["The bowl and the pepper mill both arrived broken", asked, "47.00"], ["yes", acted]]
  actions: [acted refund 5005 47.00]
leaves out the item that is fine:
  from: ed
  turns: [["The oven dish is fine but the bowl is broken", asked, "28.00"], ["yes", acted]]
  actions: [acted refund 5005 28.00]
asks which item:
  from: ed
  turns: [["Something in my order arrived damaged", asked, "Which item"], ["the oven dish", asked, "31.00"], ["yes", acted]]
  actions: [acted refund 5005 31.00]
takes a corrected item:
  from: ed
  turns: [["The bowl arrived broken", asked, "28.00"], ["sorry, I meant the pepper mill", asked, "19.00"], ["yes", acted]]
  actions: [acted refund 5005 19.00]
adds an item to the offer:
  from: ed
  turns: [["The bowl arrived broken", asked, "28.00"], ["the pepper mill is broken too", asked, "47.00"], ["yes", acted]]
  actions: [acted refund 5005 47.00]
a whole damaged order is over the limit:
  from: ed
  turns: [["Everything in the box was smashed", asked, "78.00"], ["yes", proposed]]
  actions: [proposed refund 5005 78.00]
a second refund that passes the order's limit needs a person:
  from: ed
  turns: [["The bowl is broken", asked], ["yes", acted], ["The oven dish is cracked as well", asked, "31.00"], ["yes", proposed]]
  actions: [acted refund 5005 28.00, proposed refund 5005 31.00]
the customer's limit spans orders:
  from: ola
  turns: [["The flower pot came broken", asked], ["yes", acted], ["The watering can is dented, refund please", asked, "26.00"], ["yes", proposed]]
  actions: [acted refund 5017 30.00, proposed refund 5018 26.00]
asks which order was damaged:
  from: ola
  turns: [["My order arrived damaged", asked, "5017", "5018"], ["order 5018", asked, "26.00"], ["yes", acted]]
  actions: [acted refund 5018 26.00]
counts units:
  from: jan
  turns: [["Three of the plates were broken", asked, "21.00"], ["yes", acted]]
  actions: [acted refund 5012 21.00]
takes a corrected count:
  from: jan
  turns: [["2 plates arrived chipped", asked, "14.00"], ["yes but it's actually four", asked, "28.00"], ["yes", acted]]
  actions: [acted refund 5012 28.00]
asks how many:
  from: jan
  turns: [["My order came damaged", asked, "How many"], ["two", asked, "14.00"], ["yes", acted]]
  actions: [acted refund 5012 14.00]
never counts more than were bought: {from: jan, turns: [["20 of the plates are broken", asked, "42.00"]]}
a second claim on a line needs a person:
  from: jan
  turns: [["One plate is broken", asked], ["yes", acted], ["Another plate is cracked, refund that too", asked, team], ["yes", proposed]]
  actions: [acted refund 5012 7.00, proposed refund 5012 7.00]
spreads a discount:
  from: rae
  turns: [["The soap dish is cracked", asked, "18.00"], ["yes", acted]]
  actions: [acted refund 5021 18.00]
a currency with no limit needs a person:
  from: max
  turns: [["The butter dish arrived broken", asked, "€12.00"], ["yes", proposed]]
  actions: [proposed refund 5015 12.00]
yen have no decimals:
  from: yan
  turns: [["One of the rice bowls is cracked", asked, "¥1,500"], ["yes", proposed]]
  actions: [proposed refund 5030 1500]
an order with a refund from elsewhere needs a person:
  from: ned
  turns: [["The bread bin is dented", asked], ["yes", proposed]]
  actions: [proposed refund 5016 25.00]
an old order needs a person:
  from: flo
  turns: [["The hat arrived with a hole in it, refund please", asked, team], ["yes", proposed]]
  actions: [proposed refund 5006 20.00]
a refunded order has nothing left: {from: gil, turns: [["The frame was broken, I want a refund", answered, "15.00"], ["yes", answered]]}
reports a refund made in the shop: {from: gil, turns: [["Have you refunded me yet?", answered, "15.00"]]}
reports that there is no refund:
  from: ada
  turns: [["Where is my refund?", "escalated", "can't see"]]
a refund with no cause needs a person:
  from: ada
  turns: [["I want a refund", "asked", "What went wrong"], ["Another reason", "asked", "team"], ["yes", "proposed"]]
  actions: ["proposed refund 5001 22.00"]
a cause given later is heard:
  from: ada
  turns: [["I want a refund", asked], ["it arrived cracked", asked, "!team"], ["yes", acted]]
  actions: [acted refund 5001 22.00]
a denied cause is no cause:
  from: ada
  turns: [["It isn't damaged, I just want my money back", "asked", "!arrived damaged"], ["Another reason", "asked", "team"], ["yes", "proposed"]]
  actions: ["proposed refund 5001 22.00"]
a hypothetical is a question: {from: ada, turns: [["If something arrives broken, can I get a refund?", answered, Source], ["yes", answered]]}
starts a return:
  from: cy
  turns: [["The chair is too big for my desk, I'd like to return it", asked], ["yes", acted], ["I want to return the chair", answered, "under way"]]
  actions: [acted return 5003 240.00]
returns one item:
  from: ed
  turns: [["Can I send back the oven dish? I don't need it", "asked", "Oven dish", "!Salad"], ["please do", "acted"]]
  actions: ["acted return 5005 31.00"]
a late return needs a person:
  from: flo
  turns: [["I want to send the hat back", asked, "30 days"], ["yes", proposed]]
  actions: [proposed return 5006 20.00]
cannot return what has not arrived: {from: bo, turns: [["I want to return my order", answered, "Once it has arrived"]]}
takes two actions one at a time:
  from: tim
  turns: [["The lantern arrived broken. Also, please cancel the hammock.", asked, "33.00"], ["yes", acted, cancel], ["yes", proposed]]
  actions: [acted refund 5024 33.00, proposed cancel_order 5023 70.00]
answers a question beside a refund:
  from: ada
  turns: [["My platter arrived broken. Also, do you ship to Canada?", asked, Canada, "22.00"], ["yes", acted]]
  actions: [acted refund 5001 22.00]
a yes that names the action is a yes:
  from: ada
  turns: [["The platter is cracked", asked], ["Yes please refund me", acted]]
  actions: [acted refund 5001 22.00]
a yes that names another action is not: {from: ada, turns: [["The platter is cracked", asked], ["Yes, cancel it", "answered|asked|escalated"]]}
a return of what was never marked delivered needs a person:
  from: pam
  turns: [["I would like to send the bath mat back", asked, team], ["yes", proposed]]
  actions: [proposed return 5019 35.00]
