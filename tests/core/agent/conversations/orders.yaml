tracks the only order: {from: bo, turns: [["Hi, has my parcel been sent?", answered, JD005002, automated]]}
tracks with typos: {from: bo, turns: [["wheres my ordr", answered, JD005002]]}
tracks from a fragment: {from: bo, turns: [["tracking number pls", answered, JD005002]]}
tracks from a bare number: {from: bo, turns: [["#5002", answered, JD005002]]}
tracks from a long polite mail:
  from: bo
  turns: [["Dear team,\n\nI hope you are all well. I bought a rain jacket from you a few days ago for a walking trip that I have been planning for months. I was wondering whether you could tell me when it is likely to reach me.\n\nWith many thanks,\nBo", answered, JD005002]]
says when an order has not shipped: {from: di, turns: [["When will my stove ship?", answered, "hasn't shipped"]]}
says when an order was delivered: {from: ada, turns: [["What's the status of my order?", answered, delivered]]}
says when an order was cancelled: {from: lou, turns: [["Where is my order?", answered, cancelled]]}
asks which of two open orders: {from: hal, turns: [["Where's my order?", asked, "5008", "5009", "!5010"], ["the sleeping bag", answered, JD005009]]}
takes a choice by position: {from: hal, turns: [["When does my package arrive?", asked], ["the first one", answered, JD005008]]}
takes a choice by number: {from: hal, turns: [["I'd like to track my delivery", asked], ["5009", answered, JD005009]]}
picks an order by its item: {from: hal, turns: [["have the poles been dispatched?", answered, JD005008]]}
picks the latest order: {from: hal, turns: [["Where is my most recent order?", answered, JD005008]]}
follows up on another order: {from: hal, turns: [["Where is order 5008?", answered, JD005008], ["and the sleeping bag?", answered, JD005009]]}
reports two named orders: {from: hal, turns: [["Where are orders 5008 and 5009?", answered, JD005008, JD005009]]}
asks again after an unknown number: {from: bo, turns: [["Where is order 88123?", asked, "88123"], ["oops, I meant 5002", answered, JD005002]]}
takes yes for the only other order: {from: bo, turns: [["Any news on order 4999?", asked, "5002"], ["yes", answered, JD005002]]}
hands over when no order can be found: {from: nobody, turns: [["Where is my order?", asked, "can't find"], ["It's 77001", escalated]]}
keeps another customer's order private: {from: ada, turns: [["What's happening with order 5002?", asked, "!jacket", "!JD00", "!bo@"]]}
does not refund another customer's order: {from: ada, turns: [["Order 5003 arrived broken, refund it", asked, "!chair", "!240"]]}
asks a visitor for proof:
  turns: [["Where is my order 5002?", "asked", "!jacket", "!JD00"], ["bo@example.org", "escalated", "!jacket", "!JD00"]]
does not act for a visitor:
  turns: [["I am ada@example.org and my platter came cracked, refund order 5001", "asked", "!22"], ["yes", "escalated", "!22"]]
remembers yesterday's order: {from: wes, turns: [["Any update?", answered, JD005028]]}
lets a named item beat yesterday's: {from: wes, turns: [["Where's the pump?", answered, JD005027]]}
says a recent parcel is not yet lost: {from: bo, turns: [["My jacket hasn't arrived", answered, JD005002, "14 days"]]}
does not refund a parcel that is on its way: {from: bo, turns: [["It never came, I want my money back", answered, JD005002], ["yes", answered]]}
offers a refund for a lost parcel:
  from: ian
  turns: [["My order still hasn't come", asked, "180.00", team], ["yes please", proposed, approve]]
  actions: [proposed refund 5011 180.00]
notices a lost parcel on a status request: {from: ian, turns: [["Where is the record player?", asked, JD005011, refund], ["no, I'll wait", answered]]}
proposes a refund for a delivered parcel that is missing:
  from: ada
  turns: [["Tracking says delivered but I never got it", asked, neighbours], ["Yes", proposed]]
  actions: [proposed refund 5001 22.00]
proposes a refund for one item missing from the box:
  from: ed
  turns: [["The pepper mill was missing from the box", asked, "19.00"], ["ok", proposed]]
  actions: [proposed refund 5005 19.00]
hands over the third contact: {from: pam, turns: [["Still waiting for my order", escalated, JD005019, "more than once"]]}
hands over rather than say the same a third time:
  from: bo
  turns: [["Where is my order?", answered], ["When will it get here?", answered], ["But where is my parcel now?", escalated]]
cancels before shipping:
  from: di
  turns: [["I ordered by mistake, please cancel", asked, "60.00"], ["yes", proposed], ["cancel my order", answered, waiting]]
  actions: [proposed cancel_order 5004 60.00]
picks the only order that can be cancelled: {from: tim, turns: [["I want to cancel my order", asked, "5023"], ["actually no, keep it", answered]]}
cannot cancel after shipping: {from: bo, turns: [["Cancel my order please", answered, "too late"], ["yes", answered]]}
does not cancel twice: {from: lou, turns: [["Please cancel the cushion", answered, cancelled]]}
does not cancel when told not to: {from: di, turns: [["Don't cancel my order, I just want to know when it ships", answered, "hasn't shipped"], ["ok", answered]]}
turns a refund of an unshipped order into a cancellation:
  from: di
  turns: [["I want my money back for the stove", asked, cancel], ["sure", proposed]]
  actions: [proposed cancel_order 5004 60.00]
changes an address:
  from: di
  turns: [["I need to change the delivery address", asked, address], ["14 Elm Street, Portland, OR 97205", asked, "14 Elm Street"], ["yes", proposed]]
  actions: [proposed change_address 5004]
takes the address from the request:
  from: di
  turns: [["Please ship my order to 9 Harbor Road, Salem, MA 01970 instead", asked, "9 Harbor Road"], ["correct", proposed]]
  actions: [proposed change_address 5004]
takes a corrected address:
  from: di
  turns: [["Send it to 9 Harbor Road, Salem, MA 01970 please, I moved", asked], ["no, 19 Harbor Road, Salem, MA 01970", asked, "19 Harbor"], ["yes", proposed]]
  actions: [proposed change_address 5004]
cannot change an address after shipping: {from: bo, turns: [["Can you change the shipping address on my order?", answered, "no longer"]]}
