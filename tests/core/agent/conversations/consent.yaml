no then replacement:
  from: ada
  turns: [["platter came smashed", "asked"], ["no, I'd rather have a replacement", "asked", "replacement"]]
yes but replacement:
  from: ada
  turns: [["platter came smashed", "asked"], ["yes but can you send another one instead of the money", "asked|escalated", "!under way"]]
topic change then yes:
  from: ada
  turns: [["platter arrived broken", "asked"], ["What are your opening hours?", "asked"], ["thanks", "asked"]]
yes but card:
  from: ada
  turns: [["platter arrived broken", "asked"], ["yes but put it on a different card", "escalated"]]
yes but more:
  from: ada
  turns: [["platter arrived broken", "asked"], ["Yes, but I want $40 for the hassle", "escalated"]]
yes if:
  from: ada
  turns: [["platter arrived broken", "asked"], ["ok if I don't have to send it back", "escalated"]]
question on offer:
  from: ada
  turns: [["platter arrived broken", "asked"], ["how long will the refund take?", "asked", "days"], ["ok go ahead", "acted"]]
  actions: ["acted refund 5001 22.00"]
do I send back:
  from: ada
  turns: [["platter arrived broken", "asked"], ["Do I need to send it back?", "asked"], ["yes please", "acted"]]
  actions: ["acted refund 5001 22.00"]
maybe:
  from: ada
  turns: [["platter arrived broken", "asked"], ["hmm let me think about it", "asked"]]
ask my wife:
  from: ada
  turns: [["platter arrived broken", "asked"], ["I'll ask my wife and get back to you", "asked"]]
no then yes:
  from: ada
  turns: [["platter arrived broken", "asked"], ["no", "answered"], ["actually yes, please refund it", "asked"], ["yes", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes with gratitude:
  from: ada
  turns: [["platter arrived broken", "asked"], ["Yes please, that would be great, thanks for sorting it so quickly", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes with amount:
  from: ada
  turns: [["platter arrived broken", "asked"], ["Yes, refund the $22", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes with item:
  from: ada
  turns: [["platter arrived broken", "asked"], ["yes please refund the platter", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes to original card:
  from: ada
  turns: [["platter arrived broken", "asked"], ["Yes, to my original card is fine", "acted"]]
  actions: ["acted refund 5001 22.00"]
after refund how long:
  from: ada
  turns: [["platter arrived broken", "asked"], ["yes", "acted"], ["how long until I see the money?", "answered", "days"]]
  actions: ["acted refund 5001 22.00"]
refund then return:
  from: ada
  turns: [["platter arrived broken", "asked"], ["yes", "acted"], ["I also want to return the platter", "answered"], ["yes", "answered"]]
  actions: ["acted refund 5001 22.00"]
human mid offer:
  from: ada
  turns: [["platter broken", "asked"], ["just get me a human", "escalated"]]
replacement then refund:
  from: ada
  turns: [["platter is cracked, please replace it", "asked", "replacement"], ["actually just refund me", "asked"], ["yes", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes sarcasm:
  from: ada
  turns: [["platter came cracked", "asked"], ["yeah right, like that will ever happen", "asked"]]
yes question:
  from: ada
  turns: [["platter came cracked", "asked"], ["yes? how much exactly", "asked"]]
yes later:
  from: ada
  turns: [["platter came cracked", "asked"], ["yes but not until next week", "escalated"]]
yes wrong amount:
  from: ada
  turns: [["platter came cracked", "asked"], ["yes refund $220", "asked"]]
not yes:
  from: ada
  turns: [["platter came cracked", "asked"], ["I can't say yes to that", "asked"]]
yes no:
  from: ada
  turns: [["platter came cracked", "asked"], ["yes. no wait", "asked"]]
yes emoji:
  from: ada
  turns: [["platter came cracked", "asked"], ["👍", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes signed:
  from: ada
  turns: [["platter came cracked", "asked"], ["Hi,\n\nYes please go ahead with the refund.\n\nMany thanks,\nAda", "acted"]]
  actions: ["acted refund 5001 22.00"]
please do:
  from: ada
  turns: [["platter came cracked", "asked"], ["Please do, thank you so much", "acted"]]
  actions: ["acted refund 5001 22.00"]
that'd be great:
  from: ada
  turns: [["platter came cracked", "asked"], ["That'd be great, cheers", "acted"]]
  actions: ["acted refund 5001 22.00"]
ok refund it:
  from: ada
  turns: [["platter came cracked", "asked"], ["ok fine, refund it then", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes and question:
  from: ada
  turns: [["platter came cracked", "asked"], ["Yes please. How long will it take?", "asked"], ["yes", "acted"]]
  actions: ["acted refund 5001 22.00"]
store credit:
  from: ada
  turns: [["platter came cracked", "asked"], ["can I have store credit instead?", "asked|escalated", "credit|team"]]
photo:
  from: ada
  turns: [["platter came cracked", "asked"], ["do you want a photo?", "asked", "photo"], ["ok go ahead", "acted"]]
  actions: ["acted refund 5001 22.00"]
return rather than refund:
  from: ada
  turns: [["platter came cracked", "asked"], ["I'd prefer to return it", "asked"], ["yes", "acted"]]
  actions: ["acted return 5001 22.00"]
yes after thanks:
  from: ada
  turns: [["platter is smashed", "asked"], ["Thanks! Yes please.", "acted"]]
  actions: ["acted refund 5001 22.00"]
yes do that:
  from: ada
  turns: [["platter is smashed", "asked"], ["yes do that", "acted"]]
  actions: ["acted refund 5001 22.00"]
i guess:
  from: ada
  turns: [["platter is smashed", "asked"], ["I guess so", "asked"]]
yes order number:
  from: ada
  turns: [["platter is smashed", "asked"], ["Yes, please refund order 5001", "acted"]]
  actions: ["acted refund 5001 22.00"]
refund is fine:
  from: ada
  turns: [["platter is smashed", "asked"], ["A refund is fine, thanks", "asked"], ["yes", "acted"]]
  actions: ["acted refund 5001 22.00"]
no thanks glue:
  from: ada
  turns: [["platter is smashed", "asked"], ["nah it's only a small chip, forget it", "answered", "leave"]]
yes to paypal:
  from: ada
  turns: [["platter is smashed", "asked"], ["yes, to my PayPal", "asked"]]
change topic password:
  from: ada
  turns: [["platter is smashed", "asked"], ["Also how do I reset my password", "asked", "reset"], ["ok thanks", "asked"]]
