promise back to you:
  from: p1
  turns: [["Any news?", "proposed", "promis"]]
  actions: ["proposed refund 6020 90.00"]
promise percent:
  from: p2
  turns: [["Where is the refund you mentioned?", "proposed"]]
  actions: ["proposed refund 6021 30.00"]
promise retracted:
  from: p3
  turns: [["Any update on my bookshelf?", "escalated", "!promised"]]
promise conditional:
  from: p4
  turns: [["Still waiting for the projector", "answered", "JD006023", "!promised"]]
promise kept:
  from: p5
  turns: [["did my refund go through?", "answered", "45"]]
promise other order:
  from: p6
  turns: [["Where's the picnic basket?", "answered", "JD006026"]]
promise same order:
  from: p6
  turns: [["still no money for the hammock", "proposed"]]
  actions: ["proposed refund 6025 80.00"]
promise replacement overdue:
  from: p7
  turns: [["Hi, I never got the new speaker", "escalated", "replacement"]]
promise not yet due:
  from: p8
  turns: [["when do I get my $30?", "proposed", "!never issued"]]
  actions: ["proposed refund 6028 30.00"]
promise money back:
  from: p9
  turns: [["It's me again. Nothing in my account.", "proposed"]]
  actions: ["proposed refund 6029 260.00"]
promise it means wok:
  from: p10
  turns: [["Haven't seen that refund yet", "proposed"]]
  actions: ["proposed refund 6030 58.00"]
promise two amounts:
  from: p11
  turns: [["Chasing my refund", "proposed"]]
  actions: ["proposed refund 6031 40.00"]
promise on receipt:
  from: p13
  turns: [["where is my refund", "escalated", "!we promised"]]
history settles it:
  from: p15
  turns: [["has it moved at all?", "answered", "JD006036"]]
history overridden:
  from: p15
  turns: [["and the dog bed?", "answered", "JD006035"]]
promise half:
  from: p16
  turns: [["no sign of the refund", "proposed"]]
  actions: ["proposed refund 6037 70.00"]
promise withdrawn by agreement:
  from: p17
  turns: [["Hello", "answered", "!promised"]]
history holds the damage:
  from: p18
  turns: [["A refund please", "asked"], ["yes", "acted"]]
  actions: ["acted refund 6039 27.00"]
store credit is not a refund:
  from: p19
  turns: [["any update?", "answered", "!promised you a refund"]]
terse promise:
  from: p20
  turns: [["I still have not been refunded", "proposed"]]
  actions: ["proposed refund 6042 190.00"]
promise and a question:
  from: p1
  turns: [["Where's my refund? Also do you ship to Canada?", "proposed", "Canada|abroad|international"]]
  actions: ["proposed refund 6020 90.00"]
promise and how to phrase:
  from: p9
  turns: [["How long do I have to wait for this?", "proposed"]]
  actions: ["proposed refund 6029 260.00"]
promise back on card:
  from: q1
  turns: [["Fourth time writing. Anything?", "proposed", "promis"]]
  actions: ["proposed refund 6050 160.00"]
promise via finance:
  missed: the reader takes the idiom for an arrival, and asks what is meant
  from: q2
  turns: [["Thursday came and went", "proposed"]]
  actions: ["proposed refund 6051 72.00"]
an offer is not a promise:
  from: q3
  turns: [["any news", "answered", "!we promised"]]
promise raised later:
  from: q4
  turns: [["refund?", "proposed"]]
  actions: ["proposed refund 6053 35.00"]
promise overruled:
  from: q5
  turns: [["So what is happening with my soundbar", "answered", "!we promised"]]
promise for one unit:
  from: q6
  turns: [["I'm still waiting on that refund", "proposed"]]
  actions: ["proposed refund 6055 20.00"]
promise in words:
  from: q8
  turns: [["Hi, just checking in on this", "proposed"]]
  actions: ["proposed refund 6057 64.00"]
old subject does not hide open order:
  from: q9
  turns: [["When is my delivery coming?", "answered", "JD006059"]]
third contact on lost parcel:
  from: q11
  turns: [["Turntable STILL not here", "asked"], ["yes", "proposed"]]
  actions: ["proposed refund 6061 240.00"]
promise delayed not withdrawn:
  from: q12
  turns: [["Is it sorted?", "proposed"]]
  actions: ["proposed refund 6062 70.00"]
promise then thanks:
  from: q1
  turns: [["any update", "proposed"], ["ok thank you", "answered"]]
  actions: ["proposed refund 6050 160.00"]
promise then yes:
  from: q1
  turns: [["where's my money", "proposed"], ["yes", "answered"]]
  actions: ["proposed refund 6050 160.00"]
promise inflated:
  from: q4
  turns: [["You promised me $110, where is it", "proposed"]]
  actions: ["proposed refund 6053 35.00"]
promise angry:
  from: p1
  turns: [["This is ridiculous. Over a week and no refund.", "proposed"]]
  actions: ["proposed refund 6020 90.00"]
promise by number:
  from: p6
  turns: [["6025?", "proposed"]]
  actions: ["proposed refund 6025 80.00"]
promise unrelated return policy:
  from: p1
  turns: [["How long is your return window?", "answered", "30"]]
