intent: human
category: other
does: hand_over
examples: |
  I want to talk to a human
  agent please
  get me a real person
  can I speak to a manager
  connect me to customer service
  please have someone call me
  representative
  I don't want to talk to a bot
  put me through to your staff
  human
  agent
  operator
  live agent
  live chat
  real person please
  humna pls
  talk to agent
  speak to someone
  can I talk to somebody
  I need a human being
  let me speak with a person
  transfer me to an agent
  connect me with an executive
  I want to talk to customer care
  customer support please
  is there a person I can talk to
  can a human look at this
  I'd like a member of staff to deal with this
  get me your supervisor
  I want the manager
  escalate this
  please escalate my case
  I want to make a formal complaint
  I wish to file a complaint
  who do I complain to
  call me
  call me back
  please arrange a callback
  I need someone to ring me
  kindly call on my number
  can somebody from your team contact me
  stop the bot
  no more automated replies
  enough with the robot, get me a person
  you're not helping, I need a real agent
  this bot doesn't understand me, human please
  I'd rather speak to an actual person
  hand me over to your team
  are any agents available
  chat with support staff
  kisi se baat karao
  I want to talk to a person about my refund
  can I speak to someone about my order
  I'd appreciate it if one of your colleagues could get in touch with me personally
  someone real please
  I want to speak to whoever is in charge
  put a human on
