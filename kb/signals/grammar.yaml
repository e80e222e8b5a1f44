# Each line is a regular expression over lower-case words with no accents, apostrophes or punctuation.
greeting: |
  hi+|hello+|hey+|hiya|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern|respected
  hola|buen[oa]s (?:d[ií]as|tardes|noches)|estimad[oa]s?|bonjour|bonsoir|salut|hallo|guten (?:tag|morgen|abend)|sehr geehrter?
addressee: |
  there|team|all|again|guys|folks|everyone|support|customer|service|care|sirs?(?:/madam)?|or madam|madam|mam|dear|equipo|damen und herren
sign_off: |
  (?:(?:with |very )?(?:kind|best|warm|warmest|many|thanks and|thanks &) )?(?:regards|wishes|thanks)|thank you(?: very much| so much)?|thanks? (?:you )?in advance|thanks again
  best|all the best|cheers|warmly|(?:yours )?(?:sincerely|faithfully|truly)|yours|sent from my [\w ]{2,20}|--
  (?:un )?saludos?(?: cordiales)?|atentamente|(?:muchas )?gracias|(?:bien )?cordialement|merci(?: davance| beaucoup)?|bonne journee
  (?:mit freundlichen|viele|beste|liebe|freundliche) grussen?|mfg|lg|danke|vielen dank
# Words under a sign-off that show a postscript, not a signature.
afterthought: |
  ps|p s|but|not|no|dont|only|wait|actually|if|unless|instead|also|please|order|refund|cancel|return|is|was|my|it|the|hold|stop|later|tomorrow|maybe|except|just|pero|mais|aber
refusal: |
  (?:i |we )?(?:really )?(?:dont|do not|didnt|did not|no longer|never) (?:actually |really )?(?:want|need|wish|require|ask|asked)
  (?:i am |im |we are )?not (?:asking|looking|after|interested|trying|requesting|wanting)
  no need|instead of|rather than|(?:id |i would )?rather not|^(?:please |pls |so |wait |no |actually |stop |sorry )*(?:dont|do not)|(?:cancel|stop|undo|withdraw)(?= (?:the|my|that) (?:return|refund|cancellation))|please (?:dont|do not)|^not
  no quiero|no necesito|je ne (?:veux|souhaite) pas|ich (?:will|mochte) (?:keine?n?|nicht)
refusal_filler: |
  to|a|an|the|that|my|any|for|in|you|it|get|be|have|me|issue|send|give|make|full|speak|talk|with|real|un|una|el|de
refusable:
  refund: refund(?:ed|ing|s)?|money back|reembolso|remboursement|(?:ruck)?erstattung
  return: return(?:ed|ing)?|(?:it|them|anything) back|devolver\w*|retourner|rucksendung
  cancel_order: cancel\w*|annuler|stornieren
  change_address: change (?:the |my )?(?:\w+ )?address
  human: human|person|agent|manager
condition: |
  if|unless|why|otherwise
another_matter: |
  also|another|other order|separately|secondly|by the way|btw|as well|additionally|while im here|one more
asking: |
  (?:(?:and|also|so|oh) )*(?:what|whats|how|when|where|which|who|why|do|does|can|could|is|are|will|would)
referring: |
  (?:is|does|will|would|can|was) (?:it|that|this)|(?:are|do) (?:they|those)|if so|if not|then
# Nouns that could be about any order, so that they do not show a second matter.
general: |
  orders?|parcels?|packages?|box|items?|products?|money|refund|card|account|amount|payment|purchase|delivery|courier|driver|tracking|status|stuff|things?|post|website|email|mind|return|whole|full|last|same|wrong|house|door|porch|bank
# Words that are put right when a letter is dropped, doubled or swapped.
keywords: >-
  order refund return cancel where parcel package delivery delivered address tracking shipping shipped arrived received broken damaged
  wrong missing change exchange password account money please human person status payment charged subscription hello thanks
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
