# The questions that every shop gets. Many passages share their few words, so they are answered by the passage that
# looks most like an answer.
#
#   asked:  a pattern that the question matches
#   about:  concepts that it has
#   also:   other concepts that it may have, and no more
#   has:    a pattern that a sentence or row of the passage matches
#   like:   what that sentence resembles
#   enough: the cosine with it that makes the answer sure, if not the default

- &delivery_time
  about: duration delivery
  also: standard arrive parcel receive
  has: '^(?!.*(?:refund|return|every|pack(?:ing|ed)|\bships? (?:out )?(?:with)?in|dispatch\w* (?:with)?in|process))(?=.*(?:deliver|transit|arriv|standard|ground|economy|shipping|post|mail|[$£€])).*\d ?(?:-|–|to|and) ?\d+ (?:business |working )?(?:days|weeks)'
  like: Standard delivery takes 3 to 5 business days in transit.
  enough: 0.35
- <<: *delivery_time
  about: duration arrive
  also: standard delivery parcel
- about: price delivery
  also: standard parcel pay
  has: '^(?!.*(?:refund|return)).*[$£€]\s?\d'
  like: Standard shipping costs $5.95, and is free on orders over $50.
- about: free delivery
  also: price spend minimum standard qualify
  has: '^(?!.*(?:refund|return)).*(?:free.*[$£€]\s?\d|[$£€]\s?\d.*free)'
  like: Standard shipping is free on orders over $50.
- about: return
  asked: '^(?!.*\b(?:long|many)\b).*\b(?:how|where|process|procedure|steps)\b'
  also: start process procedure steps delivery parcel arrange
  has: '\b(?:start|go to|visit|e-?mail|contact|get in touch|log in|portal|form|label|tell us|request)\b'
  like: To start a return, go to our returns page or email us with your order number, and we send you a label.
- about: return
  asked: '\b(?:policy|long|many|window|period|accept|(?:can|may) i)\b'
  also: duration window period accept refund
  has: '^(?!.*(?:charge|fee|reach|receive your|inspect|appear|business days|working days)).*\d[ -](?:days?|months?)'
  like: You can return unused items within 30 days of delivery.
- about: duration refund
  also: return receive appear process card bank arrive
  has: '\d (?:business |working )?days|\d weeks'
  like: Refunds reach your original payment method within 5 to 10 business days after we receive the return.
- about: return
  asked: '\b(?:free|pays?|costs?|fee|charge|how much)\b'
  also: free pay price delivery label
  has: '\b(?:free|pays?|cost|fee|expense|prepaid|responsib)|[$£€]\s?\d'
  like: Return postage is free with our prepaid label, or the customer pays the cost of return shipping.
