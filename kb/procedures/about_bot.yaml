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
