# Each line is a regular expression over lower-case words with no accents, apostrophes or punctuation.
street: |
  street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|terrace|close|crescent|square|sq
  highway|hwy|parkway|pkwy|circle|trail|row|gardens|grove|mews|hill|walk|loop|plaza|broadway|quay|parade|marg|nagar|colony
not_street: |
  to|is|was|on|its|it|my|in|at|for|and|or|from|of|has|days?|weeks?|a|any|no|the|please|i|which|that|you|so|but|go|now|wrong|right|same|different|another|this|other|safe|first
# The lists whose lines end in `$` match the words just before an address or a number.
former: |
  (?:from|not|not to|instead of|rather than|old (?:address|one)(?: is| was)?|i (?:put|typed|entered|wrote)|it says)$
not_this: |
  (?:not|isnt|wasnt|instead of|rather than|nicht|pas|no el|no es)(?: (?:for|the|order|number|la|le|el))*$
correction: |
  (?:i meant?|make that|should (?:be|have been)|correction|(?:sorry|oops|no wait|actually)(?: its| it is| it was))(?: order)?$
  \d (?:sorry|oops|no wait|no sorry)$
order_word: |
  (?:orders?|ordr|oder|pedido|commande|bestellung|bestellnummer|purchase|invoice|ref|reference)(?: (?:number|numero|num|no|nr|n|id|is|was))*$
other_number: |
  (?:phone|mobile|cell|tel|whatsapp|call me|call|reach me|contact|tracking|awb|zip|zip ?code|post ?code|postal code|pin ?code|pin|card|ending|ends|model|sku|size|year|since|coupon|promo|(?:promo|discount|coupon|voucher) code|error|error code|account|ticket|apt|suite|room)(?: (?:number|no|id|is|on|at|in|with))*$
  (?:paid|charged|cost|costs|worth|in|under|below|refund me)$
unit: |
  dollars?|bucks|euros?|pounds?|rupees?|rs|usd|eur|gbp|inr|[$€£%]|percent|days?|weeks?|hours?|hrs|months?|years?|minutes?|times
  units|pieces|pcs|items|points|miles|ml|cm|mm|kg|grams?|watts?|thread count|dias|jours|tage
