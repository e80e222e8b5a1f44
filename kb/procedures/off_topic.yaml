intent: other
category: other
does: hand_over
examples: |
  what's the weather tomorrow
  write me a poem
  who won the football
  book a flight to Rome
  what is the capital of Peru
  set an alarm for six
  how do I cook rice
  tell me a joke
  what's my bank balance
  play some jazz
  help with my maths homework
  translate dog into French
