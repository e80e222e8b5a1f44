intent: question
category: product
does: answer
examples: |
  what is your return policy
  do you ship to Canada
  how do I reset my password
  how long does delivery take
  if it breaks, could I get a refund?
  what payment methods do you take
  my discount code doesn't work
  is this dishwasher safe
  how much is shipping
  do you have gift cards
  I can't log in
  is there a warranty
  how many days do I have to return something
  when will it be back in stock
  what are your opening hours
  how do refunds work
  do you ship abroad
  I forgot my password
