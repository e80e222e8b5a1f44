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
