intent: other
category: other
does: reply
template: chat.unclear
examples: |
  I have a problem
  help
  yes
  no
  ok
  yes please
  no thanks
  4417
  #2093
  order 8812
  it's about my order
  the lamp
  two
  the first one
  22 Mill Lane, York YO1 7HH
  I have a question
  go ahead
  all of it
  I ordered a lamp last week
  hope you are well
  sam@example.com
