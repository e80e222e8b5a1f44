# Each line is a regular expression over lower-case words with no accents, apostrophes or punctuation.
numbers:
  -1: [both, all, every, each, ambos, ambas, todos, todas, tous, toutes, beide, alle]
  1: [one, single, uno, una, un, une, eins, eine, einer, eines]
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
positions:
  0: first|1st|former|top one|(?:option|number) (?:1|one)|primer[oa]?|premiere?|erste[nrs]?
  1: second|2nd|(?:option|number) (?:2|two)|segund[oa]|deuxieme|seconde|zweite[nrs]?
  2: third|3rd|(?:option|number) (?:3|three)|tercer[oa]?|troisieme|dritte[nrs]?
  3: fourth|4th|(?:option|number) (?:4|four)|cuart[oa]|quatrieme|vierte[nrs]?
  4: fifth|5th|(?:option|number) (?:5|five)|quint[oa]|cinquieme|funfte[nrs]?
  -1: last|latter|bottom one|ultim[oa]|derniere?|letzte[nrs]?
not_position: |
  time|times|day|week|month|year|night|name|class|floor|of|email|message|\w+day|vez|fois|mal|woche
latest: |
  most recent|latest(?! (?:update|status|news|on|by))(?<!at the latest)|newest|(?:last|recent|new) (?:order|purchase)|(?:recent|newer) one|(?:i|ive|i have) just (?:placed|ordered|made|bought)
  ultimo pedido|mas reciente|derniere commande|plus recente|letzten? bestellung|neuesten?
earliest: |
  (?:older|oldest|earlier|earliest) (?:one|order)|el mas antiguo|plus ancienne|altere
other_one: |
  (?:the|my) other (?:one|order|parcel|package)|el otro|lautre|die andere
several: |
  (?:my|both|all|the two) (?:orders|parcels|packages|deliveries)|mis pedidos|mes commandes|meine bestellungen
part: |
  just|only|keep|still want|the rest|(?:from|off|out of|part of) (?:my |the |this )?order
half: |
  half (?:of )?(?:the|my|them)
vague: |
  some of|a few|several|most of|a number of
all_but: |
  (?:everything|all)(?: \w+){0,4} (?:except|apart from|other than)(?: for)?|(?:everything|all) but
sent_back: |
  return|send (?:\w+ ){0,3}back|(?:dont|do not) (?:need|like|want)
only_came: |
  only (?:got|received)|(?:got|received) only|only \w+ (?:of \w+ (?:\w+ )?)?(?:\w+ )?(?:came|arrived)
# Whole products, never parts of one. A customer who names one that they did not buy is asked which order they mean.
product: |
  (?<!with )(?<!on )(?<!for )(?<!from )(?<!in )(?<!to )(?<!of )(?:the|my) (?:new )?(?P<product>laptop|tv|television|tablet|phone(?! number)|camera|console|printer|monitor|headphones|speaker|watch|toaster|kettle|blender|microwave|vacuum|fridge|sofa|mattress|chair|desk|lamp|mirror|clock|vase|mug|teapot|rug|bike|bicycle|guitar|tent|drone|jacket|coat|dress|shirt|sweater|jeans|scarf|shoes|boots|backpack|handbag|wallet|suitcase|necklace|sunglasses|umbrella|candle|perfume)
everything: |
  everything|all of (?:it|them|those|these)|(?:it|them) all|they(?:re| are| were)? all|the (?:whole )?lot|all (?:the |my |of the )?(?:items|products|things)|every (?:item|one)
  (?:whole|entire|complete|full) (?:order|thing|box|package|parcel|purchase)|both (?:of them|items)
  ^(?:yes )?(?:all|both)(?: (?:\d\d?|two|three|four|five|six))?(?: please| thanks)?$|^tod[oa]s?|todo el pedido|^tout|toute la commande|^alles?|^beide|ganze bestellung
less: |
  not (?:all|everything|both|the (?:whole|entire))|except|apart from|other than|everything (?:else|but)|all but|(?:tried|checked) everything|(?:everything|whole order) (?:is|was) (?:fine|ok|good)|excepto|sauf|ausser
cleared: |
  ^(?:no )?(?:its |it is |it was )?(?:not|except|apart from|other than|instead of|rather than)(?: for)? (?:the|my)|^(?:no (?:el|la)|pas (?:le|la|les)|nicht (?:der|die|das|den))
  (?:is|are|was|were|arrived|came|looks?|seems?|works?|fits?|\w+s)(?: (?:all|both|just|perfectly|totally|absolutely|really))? (?:fine|ok|okay|great|perfect|perfectly|good|lovely|intact|undamaged|alright|safely|beautiful)$
  still want (?:the|my)|(?:isnt|arent|wasnt|werent|is not|are not|was not|were not) (?:broken|damaged|the problem)|nothing wrong with|no (?:problem|issue)s? with|survived
  (?<!dont )(?<!not )(?:ill keep|will keep|keeping|want to keep|like to keep|i love|i like|im happy with|am happy with)|^keep|esta bien|va bien|ist in ordnung
correction: |
  i meant?|make that
trouble: |
  broke\w*|crack\w*|chip\w*|smash\w*|shatter\w*|damaged|dent\w*|torn|ripped|leak\w*|faulty|defective|wrong|missing|scratch\w*|stain\w*|return|refund|back|pieces
purchase: |
  (?:i|we|ive|i have) (?:recently |just )?(?:ordered|bought|purchased)
  (?:came|arrived|delivered) (?:today|yesterday|this morning|on \w+day|last week)$
verb: |
  is|are|was|were|has|have|had|arrived|came|broke|broken|cracked|smashed|shattered|chipped|got|looks?|works?|fits?|doesnt|dont|isnt|arent|want|need|ordered|bought|purchased|keep|return|refund|love
after_noun: |
  ones?|is|are|was|were|has|have|had|arrived|came|broke|broken|cracked|damaged|and|or|i|that|which|from|in|for|please|back|too|only|doesnt|dont|isnt|you|it|to
filler: |
  the|and|for|with|of|in|on|to|an|my|by|set|pack|pair|piece|pcs|size|new|order|item|gift|one|all|no|not|it|is|are|ear|our|her|ing|ted|let|ate|out|any|can|ice|use|age|end|ill|old|top
  there|these|those|would|could|should|about|where|which|while|thanks|please|short|broken|still|later|matter|better
