# Closed classes of words. Each line is a regular expression over lower-case words with no accents or punctuation.

# A yes needs a line of `agree`. With only lines of `polite` beside it, it needs no reading.
agree: |
  yes+|yess?ir|yeah?|yeh|yep|yup|ya|yah|aye|y|yse|ok(?:ay|ey)?|sure(?: why not)?|absolutely|definitely|certainly|of course|correct|alright|all right
  go ahead|go for it|go on|proceed|(?:lets )?do (?:it|that|so)|please do|(?:i )?(?:confirm|agree|accept)(?:e?d)?|thats right
  (?:sounds|thatd be|that would be) (?:good|great|perfect|fine|lovely)
  si|claro|vale|de acuerdo|adelante|confirmo|acepto|por supuesto|oui|ouais|daccord|bien sur|allez y|je confirme|jaccepte|volontiers
  ja|jawohl|gerne?|einverstanden|in ordnung|(?:ich )?bestatige|machen sie das|genau
polite: |
  please|pls|plz|kindly|thanks|thank (?:you|u)|thx|cheers|por favor|gracias|sil (?:vous|te) plait|svp|merci|bitte|danke|vielen dank
acknowledge: |
  ok(?:ay|ey)?|alright|all right|vale|daccord
# A yes may name the offer's own action, with these words around it, and no other action.
actions:
  refund: refund\w*|money back
  return: return\w*|send (?:\w+ ){1,3}back
  cancel: cancel\w*
  replace: replace\w*
  exchange: exchange\w*|swap\w*
  address: address
  ship: "ship(?: it| them)|dispatch|keep (?:it|them|the order|my order)"
around: |
  the|my|me|it|them|that|order|for|with|then|fine|actually|i (?:want|would like) to|id like to
refuse: |
  no+|nope|nah|n|non|nein|nee
hedge: |
  but|if|unless|except|only|not|no|dont|cant|wait|instead|maybe
  other|another|different|paypal|bank account|cash|voucher|(?:store|shop) credit

numbers:
  all: [both, all, every, each, everything, whole, lot, none, neither, ambos, ambas, todo, todos, todas, tout, tous, toutes, beide, alle, alles]
  half: [half]
  1: [a, an, one, another, single, uno, una, un, une, eins, eine, einer, eines]
  2: [two, couple, dos, deux, zwei]
  3: [three, tres, trois, drei]
  4: [four, cuatro, quatre, vier]
  5: [five, cinco, cinq, funf]
  6: [six, seis, sechs]
  7: [seven, siete, sieben]
  8: [eight, ocho, huit, acht]
  9: [nine, nueve, neuf, neun]
  10: [ten, diez, dix, zehn]
  11: [eleven]
  12: [twelve, dozen, doce, douze, zwolf]
# What goods are counted in, where they are not named.
units: |
  (?:unit|item|pair|piece|set|pack|packet|bag|sack|boxe|carton|bottle|tin|can|tub|jar|tube|roll|pouche|sachet|block|sheet|metre|meter|yard)s
positions:
  0: first|1st|primer[oa]?|premiere?|erste[nrs]?
  1: second|2nd|segund[oa]|deuxieme|zweite[nrs]?
  2: third|3rd|tercer[oa]?|troisieme|dritte[nrs]?
  3: fourth|4th|cuart[oa]|quatrieme|vierte[nrs]?
  4: fifth|5th|quint[oa]|cinquieme|funfte[nrs]?
  -1: last|ultim[oa]|derniere?|letzte[nrs]?
which:
  latest: most recent|(?:latest|newest|newer|last|recent|new) (?:order|purchase)|(?:latest|newest|newer|recent) one|just (?:placed|ordered|made|bought)
  earliest: (?:older|oldest|earlier|earliest) (?:one|order)
  other: other (?:one|order|parcel|package)
  each: (?:my|both|all|two) (?:orders|parcels|packages|deliveries)
also: |
  ^and|too$|also|as well|plus|tambien|aussi|auch
postage: |
  postage|shipping|delivery|carriage|freight|express|next day|p p
asking: |
  ^(?:(?:and|also|so|hi|hey|hello) )*(?:what|whats|how|when|where|which|who|why|do|does|can|could|is|are|r|will|would|any)
# Someone other than the shop has paid the customer back.
repaid: |
  (?:already|had|got|received) (?:\w+ ){0,3}(?:refund(?:ed)?|reimbursed|money back) (?:from|by) (?:my |the )?(?:paypal|klarna|bank|card|courier|carrier|insur\w+)
conceding: |
  i (?:know|realise|realize|appreciate|understand)|exception
how_to: |
  (?:how|where) (?:(?:do|can|could|would|should|may) (?:i|we|one)|i (?:can|may)|to)
sizes:
  xs: extra small|x small
  xxl: extra extra large|xx large|2xl
  xl: extra large|x large
  s: small
  m: medium|med
  l: large
# Words for a body, a symptom or care. With one of these, fainter odds of harm raise the alarm.
bodily: |
  (?:finger|thumb|hand|wrist|arm|elbow|shoulder|neck|head|forehead|scalp|face|cheek|eye|eyelid|ear|nose|lip|mouth|tongue|gum)s?
  (?:throat|chest|stomach|tummy|belly|rib|hip|leg|thigh|knee|shin|ankle|heel|toe|paw)s?|tooth|teeth|foot|feet|skin|breath\w*
  blood|bleed\w*|bled|bruis\w*|blister\w*|rash\w*|hives|welts?|itch\w*|swell\w*|swollen|puffy|sore|pain\w*|hurt\w*|ache\w*|headaches?|numb
  burn\w*|scald\w*|sting\w*|stung|cut|gash\w*|sprain\w*|limp\w*|dizzy|faint\w*|cough\w*|wheez\w*|chok\w*|gag\w*|swallow\w*|ate|eaten
  sick|ill|unwell|poorly|vomit\w*|thr[eo]w\w* up|nause\w*|diarrh\w*|cramp\w*|fever|drool\w*|letharg\w*|seizures?|allergic|reaction|fell|shock
  injur\w*|fractur\w*|concuss\w*|unconscious|passed out|pus|infect\w*|surgery|paramedics?|tetanus
  doctors?|gp|dentist|vets?|nurse|hospital|urgent care|ambulance|stitches|plasters?|bandag\w*|x ray|inhaler|antihistamines?
