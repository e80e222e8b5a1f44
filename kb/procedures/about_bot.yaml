intent: chat
category: other
does: reply
template: chat.about
examples: |
  are you a bot
  am I talking to a real person
  what can you do
  who are you
  is this automated
  what's your name
  are you human
  r u a robot
  is this a bot
  is this a real person
  are you an AI
  are you real
  am I chatting with a machine
  bot or human?
  is this an automatic reply
  are you ChatGPT
  who am I speaking with
  who is this
  what are you
  what should I call you
  who made you
  how do you work
  what can you help me with
  what kind of things can I ask you
  what are you able to do
  show me the options
  menu
  do you remember me
  is a person reading this
  which languages do you speak
  are you a virtual assistant
  tell me about yourself
