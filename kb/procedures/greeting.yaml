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
  hey
  hii
  helo
  hello there
  hi team
  hi there!
  yo
  howdy
  greetings
  good afternoon
  morning
  good day
  namaste
  hello sir
  hi mam
  dear team
  anyone there
  is anybody here
  are you there
  hello?
  hello??
  hey, how's it going
  how are you today
  hi, hope you're having a good day
  what's up
  hi again
  hello, I'm back
  hi, my name is Priya
  hello this is Tom
  nice to meet you
  hola
  bonjour
  hallo
  start
  test
