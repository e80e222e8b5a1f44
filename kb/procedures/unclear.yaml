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
  help me
  help please
  I need help
  can you help me
  need assistance
  I have an issue
  there's a problem
  something is wrong
  something's not right
  problem with my order
  issue with order 3172
  I need help with an order
  about my purchase
  regarding my order
  order
  my order
  query
  quick question
  can I ask something
  I have a doubt
  one more thing
  I wanted to ask about something
  not sure who to ask
  what?
  huh
  hmm
  I don't understand
  what do you mean
  why
  how
  and?
  so?
  really?
  come again
  asdfgh
  jjjj
  xyz
  sdkfj wer
  lol
  oops
  sorry
  wait
  one moment
  let me check
  maybe
  I'm not sure
  I don't know
  I can't remember
  let me think about it
  yeah
  yep
  sure
  okay
  yes, do it
  please do
  that's right
  correct
  confirm
  sounds good
  fine
  yes that one
  nope
  nah
  not now
  no, leave it
  never mind
  forget it
  not that one
  yes but wait
  no, the other one
  1
  3
  just one
  both
  both of them
  only two
  everything
  the whole order
  the second one
  the last one
  the most recent one
  the blue one
  the mug
  the glasses
  the jacket and the scarf
  just the teapot
  not the vase, the bowl
  two of the plates
  desk lamp
  running shoes
  wool blanket
  58213
  902114
  it's 7740
  order number 6259
  my order number is 3018
  the order id is SO-5521
  sorry, I meant 4482
  not 2210, 2211
  the code is 481920
  here is the code
  I don't have the order number
  my email is jo@example.org
  it's under lee@example.net
  my name is Dana Wells
  9876501234
  8 Willow Road, Bath BA1 5TT
  742 Cedar Avenue, Portland OR 97205
  Flat 2, 19 Queen Street, Glasgow
  see attached
  photo attached
  here you go
  yesterday
  last week
  I placed an order on Monday
  I bought a kettle from you
  I recently purchased two cushions from your website
  I am writing about order 5540
  I've been a customer for many years
  it was a present for my sister
  we've just moved house
  I was away on holiday
  I paid by credit card
  the parcel arrived this morning
  I received my order yesterday
  I opened the box
  I hope this email finds you well
  sorry to bother you
  apologies for the long message
  let me know
  please advise
  please let me know what you need from me
  please do the needful
  could you look into this
  what can be done
  please reply soon
  it's urgent
  I usually love your things
  my husband and I were looking forward to it
  I have written before
  this is the fourth time I am writing
  this is ridiculous
  I'm very disappointed
  terrible service
  I'm not happy
  you people are useless
  sort it out
  nobody answers me
  worst shop ever
  the {item}
  just the {item}
  it's about the {item}
  I bought a {item} from you recently
  the {item} is fine
  I ordered the {item} as a gift for my father
