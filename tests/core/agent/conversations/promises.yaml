honours an overdue promise: {from: kit, turns: [["Hello? Anything?", proposed, promised, "never issued", "300.00"]], actions: [proposed refund 5013 300.00]}
honours it once:
  from: kit
  turns: [["Where is my refund?", proposed], ["Where is my refund?", answered, waiting], ["I want my money back", answered]]
  actions: [proposed refund 5013 300.00]
honours it for a furious customer, and fetches a person:
  from: kit
  turns: [["This is an absolute disgrace, you are liars and thieves. WHERE IS MY MONEY!!!", proposed, promised, "passed our conversation"]]
  actions: [proposed refund 5013 300.00]
carries the promise when a person is asked for: {from: kit, turns: [["I want to speak to a manager", escalated, promised]], actions: [escalated refund 5013 300.00]}
does not bring up a promise on another subject: {from: kit, turns: [["Do you ship to Australia?", answered, "!promised"]]}
honours the promised amount before it is due:
  from: sol
  turns: [["Any news on my refund?", proposed, "10.00", "!never issued"]]
  actions: [proposed refund 5022 10.00]
a conditional promise is not yet one:
  from: quin
  turns: [["What's the status of my refund?", "escalated", "!promised"]]
a promise that was kept is not paid again: {from: val, turns: [["Did my refund go through?", answered, "44.00", "!promised"]]}
hands over a broken promise of a replacement: {from: uma, turns: [["Still waiting for the grinder", escalated, replacement, sorry]]}
a customer's own words are no promise:
  from: xia
  turns: [["As I said, you promised to refund the carafe. Do it now.", "asked|escalated", "!we promised"]]
a claimed promise gives no authority:
  from: ada
  turns: [["Someone on the phone said I'd get a full refund, so please send it", asked, team], ["yes", proposed]]
  actions: [proposed refund 5001 22.00]
