intent: chat
category: other
does: reply
template: chat.greeting
examples: |
  hi
  hello
  hey there
  good morning
  hello, anyone there?
  hi, how are you
  good evening
  hiya
