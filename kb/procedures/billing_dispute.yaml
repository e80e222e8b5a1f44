intent: other
category: billing
does: hand_over
covers: [refund]
examples: |
  I was charged twice
  there's a charge on my card I don't recognise
  you overcharged me
  I was billed the wrong amount
  money was taken but no order was placed
  why did you charge me again
  double payment on my statement
  charged twice
  double charged
  you billed me two times for one order
  duplicate charge on my card
  I see two payments for order 5266
  amount deducted twice
  money debited but order not confirmed
  payment failed but the money left my account
  I was charged more than the total at checkout
  the amount on my statement is higher than my receipt
  I was overcharged by ten dollars
  there's an extra fee I never agreed to
  what is this charge from you
  I don't recognise this transaction
  unauthorised charge
  I never made this purchase
  someone used my card on your site
  I was charged for something I didn't order
  fraudulent payment to your shop
  my account was hacked and someone placed orders
  you charged me for shipping though it said free
  I was charged full price though the discount showed
  my bill is wrong
  the invoice amount is incorrect
  billing error
  I was charged after I cancelled
  you took money without my permission
  why was I charged tax twice
  please refund the duplicate charge
  I paid online and the courier also took cash
  I want to dispute a charge
  I've been billed for an item I returned
  looking at my bank statement I noticed that you have taken the same payment twice
