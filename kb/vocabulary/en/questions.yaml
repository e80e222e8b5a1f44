# How shoppers and help pages word the same things. Words are matched in any inflection, without case or apostrophes.

# Words that name no subject, so a passage need not have them.
light: >-
  able about above actual actually after again ago all allow allowed almost along already alright also always another
  anybody anymore anyone anything anyway anywhere appreciate aren arent around ask assume away back basically because been before
  best better between bit both bought bring btw buy came cannot cant case chance check cheers choose come confirm could couldnt
  couple currently definitely didnt does doesnt doing done dont down during each either else enough even ever every everything
  exactly expect explain far few find fine first folks get give go going gonna good got guess guy guys hadnt happen happy hasnt
  havent he heard help her here hers him his hope how however idea ill info information instead interested isnt issue item itself
  ive keep kind know last least let like little live lol long look lot love made make many may maybe mean might mind mine moment more
  most much must myself need never next nice no normally not nothing now off offer often oh ok okay once one only onto option order
  other otherwise out over own people per perhaps plan please possible possibly pretty problem product provide purchase put question
  quick quite r rather re really regarding right roughly said same say see seem she shouldnt since somebody someone something sometimes
  somewhere soon sorry sort still stuff such suppose sure take tell thats theres theyre thing think though thought through thru til till
  today too took try tried trying turn typically u until up ur use used usual usually ve very via w wait wanna want wasnt way well went weve
  when where whether while whom whose why without won wonder wondering wont work worried would wouldnt yeah yes yet youd youll youre
  yours youve policy
  wife husband partner mum mom mother dad father sister brother son daughter girlfriend boyfriend

# The first of each line names the group. A word stands in one group only.
same:
  - delivery, deliver, ship, shipping, shipment, postage, post, send, sent, mail, p and p, courier, carrier, freight
  - dispatch, despatch, go out, send out, ship out, processing time
  - duration, timeframe, timescale
  - parcel, package
  - return, returnable, change my mind, changed my mind, change of mind
  - refund, money back, reimburse, reimbursement, refundable
  - exchange, swap, switch, trade in
  - cancel, cancellation, call off
  - change, edit, amend, modify, alter, update
  - track, tracking, trace
  - collect, collection, pick up, pickup, pick it up, click and collect
  - express, expedited, expedite, priority, rush, faster, fastest, quicker, quickest, urgent
  - next day, overnight, tomorrow, next working day, next business day
  - standard, regular, normal, economy
  - international, abroad, overseas, worldwide, other countries, foreign, internationally
  - customs, duty, duties, import tax, import charge, import fee, tariff
  - tax, vat, gst
  - invoice, receipt, proof of purchase
  - signature, sign for, signed for
  - weekend, saturday, sunday
  - po box, p o box, post office box
  - military, army, navy, forces, veteran, bfpo, apo, fpo
  - price, cost, fee, charge, rate, surcharge, expensive, pricing
  - free, no charge, no cost, complimentary, not pay, no fee
  - minimum, threshold, smallest, lowest, at least
  - maximum, longest, biggest, largest, limit, up to, max
  - pay, payment, paid, billed, billing
  - instalment, installment, finance, financing, pay later, spread the cost, payment plan, pay monthly, split the payment, bnpl
  - american express, amex
  - declined, rejected, refused
  - discount, money off, percent off, deal, reduction, saving, save, concession
  - code, promo code, coupon, voucher, promo, promotion code, promotional code
  - combine, stack, together
  - sale, clearance, outlet, markdown, marked down, reduced, last chance, last call, final sale
  - price match, pricematch, match a price, competitor
  - gift card, gift voucher, gift certificate, giftcard, egift
  - gift, present
  - gift wrap, giftwrap, wrapping
  - note, gift message
  - loyalty, reward, point
  - refer, referral, referring
  - student, uni, university, college
  - senior, pensioner, oap, retiree
  - wholesale, bulk, trade account, b2b, reseller, business account
  - subscription, subscribe, subscriber, autoship, auto ship, recurring, repeat order, membership
  - pause, on hold, suspend, skip
  - expire, expiry, expiration, lapse, run out, valid for, good for, use by, best before, shelf life
  - warranty, guarantee, guaranteed
  - damaged, broken, broke, faulty, defective, defect, fault, cracked, smashed, snapped
  - lost, missing, never arrived, never came
  - late, delay, delayed, overdue
  - replace, replacement, spare
  - repair, fix, mend
  - sample, swatch, taster, tester
  - preorder, pre order, backorder, back order
  - restock, back in stock, coming back, come back, be back, is back
  - personalise, personalize, personalised, personalized, custom made, made to order, commission, customise, customize, bespoke, monogram
  - account, profile
  - log in, login, sign in, log on
  - delete, erase, remove
  - unsubscribe, opt out
  - newsletter, mailing list, email list, marketing email
  - text, sms, text message
  - phone, telephone, call, ring you, phone number, hotline
  - email, e mail
  - contact, get in touch, reach you, get hold of, speak to, talk to
  - shop, store, showroom, boutique, in person, premises
  - hours, opening hours, opening times, what time, you open, shop open, store open
  - recycle, recyclable, recycling
  - sustainable, eco, eco friendly, environmentally friendly
  - cruelty free, test on animals, tested on animals, animal testing
  - genuine, authentic, legit, fake, counterfeit
  - manufactured, made in, origin, produced
  - material, made of, made from, made out of, fabric, composition
  - ingredient, contain
  - dimension, measurement, how big, how large
  - width, wide
  - height, tall, high
  - length
  - depth, deep
  - weight, weigh, heavy
  - capacity, hold, volume
  - include, come with, comes with, supplied, in the box, comes in the
  - wash, washable, launder, washing machine, machine wash
  - clean, care for, look after
  - waterproof, water resistant, water proof, rainproof
  - assemble, assembly, put together, put it together, build, built, flat pack
  - compatible, work with, works with
  - freeze, freezer, frozen
  - fridge, refrigerate, refrigerator
  - outdoor, outside
  - indoor, inside
  - colour, color, colourway
  - flavour, flavor, taste, unflavoured, unflavored
  - scent, fragrance, smell, perfume, unscented
  - grey, gray
  - litre, liter
  - jewellery, jewelry
  - sofa, couch, settee
  - trousers, pants
  - sweater, jumper, pullover
  - sneaker, trainer
  - tee, t shirt, tshirt
  - sunscreen, sun cream, suncream, sunblock, spf
  - moisturiser, moisturizer
  - bike, bicycle
  - tyre, tire
  - pushchair, stroller, buggy, pram
  - nappy, diaper
  - pregnant, pregnancy, expecting a baby, trying for a baby, trying to conceive
  - breastfeeding, breastfeed, breast feeding, nursing mother
  - child, children, kid, toddler, year old
  - baby, infant, newborn
  - allergy, allergic, allergen, intolerant, intolerance
  - gluten, coeliac, celiac
  - dairy, lactose
  - medication, medicine, meds, prescription

# Verbs whose second word follows their object, which is the pattern's group.
parted:
  refund: '\b(?:get|give|send)(?:ting|ing)? ((?:me )?(?:my|the|our) (?:\w+ )?(?:money|fee|cost|charge|postage) )back\b'
  return: '\b(?:send|sending|sent|post|posting|posted|ship|shipping|mail|take|taken|bring|give) ((?:\w+ ){0,3}?)back\b(?! in stock)'

# What a question asks for, and what in a passage gives it. These are regular expressions over lower case.
asks:
  price: 'how much(?! [a-z]+ (?:is|are|does|do|can|should|will|in)\b)(?! (?:to (?:feed|use|take|give)|should|can|of)\b)'
  duration: 'how (?:long(?! (?:is|are) the (?!warranty|guarantee|return|deliver|shipping|wait|trial))|soon|quickly|fast|often|many (?:\w+ )?(?:days|weeks|months|years))|\bwhen (?:will|would|do|does|can|should)|lead time|turnaround'
  manufactured: '\b(?:where|which country)\b.*\b(?:made|make)\b'
  length: 'how long (?:is|are) the (?!warranty|guarantee|return|deliver|shipping|wait|trial)'
gives:
  price: '[$£€¥₹]\s?\d|\d\s?(?:[$£€]|usd|eur|gbp|kr\b)|(?<!-)\bfree\b(?! of [^c]| from)|\bpays?\b|expense|\d ?% off'
  pay: '[$£€]\s?\d|\b(?:cost|fee|charge|expense|(?<!-)free(?! of [^c]| from)|visa|paypal)'
  spend: (?:over|above|from|orders of) [$£€]|[$£€]\d+ or more
  minimum: (?:over|above|from|orders of) [$£€]|[$£€]\d+ or more
  duration: (?:\d|\b(?:an?|one|two|three|four|five|six|seven|eight|ten|twelve|next|same|few))[ -]?(?:working |business |calendar )?(?:minute|hour|day|night|week|month|year)|lifetime|\bnever expire|\b(?:dai|week|month|year)ly
  discount: \d ?% off|[$£€]\d+ off|\bsave \d
  hours: '\d ?(?:[ap]\.?m\.?|:\d\d) ?(?:to|till|until|-|–) ?\d|day ?(?:to|-|–) ?\w+day, \d|\bopen\b'
  instalment: klarna|clearpay|afterpay|affirm|sezzle|pay in [34]
  phone: \+?\d[\d ()-]{8,}\d
  manufactured: '\b(?:made|sewn|built|woven|crafted|produced|manufactured)(?: \w+)? in (?-i:[A-Z])'
  email: \w@\w
  material: cotton|wool|linen|polyester|nylon|leather|silk|steel|alumin|brass|silver|gold|oak|wood|bamboo|plastic|silicone|rubber|ceramic|glass|stoneware
  dimension: &size \d ?(?:mm|cm|m\b|in\b|inch|ft|feet|["″])|\d ?[x×] ?\w?\d
  width: *size
  height: *size
  length: *size
  depth: *size
  weight: \d ?(?:k?g|lbs?|oz|grams?|pounds?)\b
  capacity: \d ?(?:ml|l\b|lit|oz|gal|cups?|qt|[gt]b)
  litre: \d ?l\b

time: day week month year time

# The groups that are about the shop's service, and not about a product.
service: >-
  delivery dispatch parcel return refund exchange cancel track collect express international customs tax invoice signature pay
  instalment discount code sale loyalty subscription warranty account unsubscribe contact shop wholesale restock late lost

safety:
  # Who or what a question of safety is about. A passage must name it too.
  conditions: >-
    pregnant breastfeeding child baby allergy gluten dairy medication nut peanut soy sesame shellfish latex nickel diabetes
    diabetic asthma eczema psoriasis rosacea epilepsy pacemaker
  allergen: '(\w+) (?:allerg|intoleran)|(?:allergic|intolerant) to (\w+)(?:,? (?:and|or) (\w+))?|\b(?:is|are) there (?:any )?(\w+) in\b|\bcontains? (?:any )?(\w+)'
  for_whom: '\b(?:safe|toxic|poisonous|harmful|dangerous) (?:for|to|around|with) (?:my |our |an? |the )?([a-z]+)'
  asked: '\b(?:safe(?:ly)?|ok(?:ay)?|alright|fine|suitable|harm\w*|danger\w*|toxic|avoid|(?:can|could|should) (?:i|my \w+|she|he) (?:still )?(?:use|take|eat|drink|wear|have))\b'
  several: '\b(?:both|either|all|these|those|they|them)\b'
  of_things: '\b(?:dishwasher|oven|microwave|freezer|induction|septic|reef)\b'
  # A sentence must have one of these to say anything of safety.
  verdict: '\b(?:safe|unsafe|suitab|unsuitab|avoid|caution|warning|allergen|contain|free\b|toxic|fine\b|recommend|consult|not?\b|never|ages?\b)|n.t\b'
  # Words of a question that are no further condition.
  harmless: safe safely suitable harmful dangerous toxic avoid severe serious mild bad carry continue stop tree week month found

follow_up: ^(?:(?:ok(?:ay)?|thanks|great|oh|so|but)\W+)*(?:and|(?:what|how) about|even|also|what if|same|or)\b
it: \b(?:it|its|they|them)\b
pronoun: \b(?:it|its|they|them|that|those|this|these|one|ones)\b

catalogue:
  stock: >-
    \b(?:in stock|out of stock|sold out|stock|available|availability|left)\b
  range: >-
    \b(?:(?:do|does|did) (?:you|u|ya)(?: guys)?(?: still)? (?:have|sell|stock|carry|do|make|offer)|(?:have )?(?:you|u) got|^got|looking for|can i (?:buy|get|order)|comes? in|recommend)\b
  # They ask about a product's listing, and need not be in it.
  words: price stock sold available availability left sell carry colour size sizing version big bigger large larger small smaller cheap cheapest maximum minimum range different
  container: '\b(pair|set|pack|box|bottle|bag|tub|jar|tin)s? of\b|\b(?:big|bigger|large|small|smaller) (pack|box|bottle|bag|tub|jar|tin)\b'
  about: '\b(?:what(?:.?s| is| are)(?: in| inside)? (?:the|your)|tell me (?:\w+ )?about|details|information)\b'
  variety: '\b(?:(?:what|which|other|different|any more) (?:\w+ )?(?:colou?r|size|shade|flavou?r|scent|version|option)s|(?:biggest|largest|smallest) size)\b'
  generic: one style model product thing women men ladies
  size: '\b(?:in|size|shade) (?:an? |size |the )*(\d+(?:\.5)?\b|\d?x+[sl]\b|small|medium|large)'
  sizes:
    xs: extra small
    s: small
    m: medium
    l: large
    xl: extra large
    xxl: 2xl
  colours: black white grey red blue green yellow orange purple pink brown beige cream silver gold

# Sentences that answer nothing.
dated: >-
  ^\W*(?:(?:version|v) ?[\d.]+\W+)?(?:(?:this \w+ was )?last (?:updated|reviewed|modified|revised|edited)|(?:updated|revised|published|posted|effective)(?: date| on| from| as of)?:? (?:\d|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|(?:an?|over|about) ))[^.]{0,40}\W*$|^was this (?:article|page) helpful|^\d+ out of \d+ found this
preamble: >-
  \b(?:this|these|the) (?:[\w&]+ ){0,4}(?:policy|terms|notice|agreement|page)\b.{0,40}\b(?:appl(?:y|ies)|governs?|sets? out|explains?|describes?|forms? part|is in addition|limits?|outlines?)|\bby (?:placing|purchasing|using|ordering|accessing)\b.{0,60}\bagree|statutory rights|\b(?:amend|update|change|revise) (?:it|them|th\w+ (?:policy|terms)) (?:at any time|from time)|read (?:it|them|th\w+ \w+) carefully
pointer: >-
  \b(?:see|refer to|read|consult)\b.{0,70}\b(?:above|below|further (?:down|up))\W*$
