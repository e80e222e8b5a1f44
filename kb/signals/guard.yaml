# What a model's own words may not claim. Patterns are matched as whole words of text without case or apostrophes.
# The critic judges meaning; these are only the claims that a record can settle.

# What follows one of these in a sentence is supposed, and not claimed.
supposing: |
  if|once|when|whenever|after|until|unless|before|whether|as soon as|in case|as long as

# Only a template says that something was or will be done, and it takes that from the ledger.
deed: |
  (?:i|ive|we|weve) (?:have )?(?:(?:just|now|already|also) )?(?:refunded|cancell?ed|approved|issued|credited|processed|arranged)
  (?:i|ive) (?:have )?(?:(?:just|now|already|also) )?(?:changed|updated|added|applied|sent|passed|forwarded|started|reserved)
  your (?:\w+ )?(?:refund|return|exchange|replacement|cancellation) (?:(?:has|have) (?:\w+ )?been|was|is now|is already) \w+
  your (?:refund|replacement) is (?:approved|on its way)
  ill(?= (?:[a-z]+ )?(?:you|your|it|that|this|a|an|the)\b)|i will|shall i|im going to

order: |
  (?:your|this|that) (?:order|parcel|package)|order \w*\d+

# Each says where an order stands, straight after one of the above.
shipped: |
  (?:has|was|has been|is) (?:already )?(?:shipped|sent|dispatched|on its way)|shipped
unshipped: |
  (?:hasnt|has not|wasnt|was not) (?:yet )?(?:been )?(?:shipped|sent|dispatched)
delivered: |
  (?:has|was|has been) (?:already )?(?:delivered|arrived)|arrived
cancelled: |
  (?:was|has been|is) cancell?ed
