# What the guard looks for in a model's reply, in English, Spanish, French and German.
# Each line is a pattern for text in lower case without accents, with "I'll" as "i will" and "j'ai" as "j ai".

negation: |
  not|no|never|nothing|none|neither|nor|cannot|unable|without|except|non
  nunca|sin|ningun\w*|tampoco|nada
  ne|n|pas|jamais|sans|aucun\w*
  nicht|kein\w*|nie|niemals|ohne|nichts
condition: |
  if|once|when|whenever|before|until|unless|provided|as long as|as soon as|in case|whether|after (?:we|you|it|your)
  si|cuando|una vez|antes de|hasta que|siempre que|en caso
  lorsque?|quand|une fois|avant|des que|tant que
  wenn|falls|sobald|bevor|sofern|solange
"yes": |
  yes|yeah|absolutely|certainly|definitely|correct|that is (?:right|correct|true|fine)|no(?=[,.!])

their_order: |
  (?:your|this|that) (?:(?!next|first|future|new)\w+ )?(?:order|parcel|package|shipment|purchase)s?
  (?:su|tu)s? (?:\w+ )?(?:pedido|paquete|compra)s?
  (?:votre|vos|ta|ton) (?:\w+ )?(?:commande|colis|achat)s?
  (?:ihr|dein)\w{0,2} (?:\w+ )?(?:bestellung|paket|sendung)\w{0,2}
  order (?:number )?#?\d+|yours
  your (?:\w+ )?(?:refund|money|replacement|voucher|cancellation)|(?:su|tu) (?:reembolso|dinero)|votre (?:remboursement|argent)|(?:ihr|dein)e? (?:\w*erstattung|geld)
past: |
  been|was|were|we (?:\w+ )?\w+ed|fue|sido|hemos|ete|avons|wurden?
placed: |
  placed|ordered|bought|purchased|realiz\w+|hizo|passee?|commandee|avez commande|bestellt|aufgegeben
shipped: |
  shipped|dispatched|sent out|(?:was|been) sent|went out|left (?:our|the) warehouse|on (?:its|the) way|in transit|en route
  enviad[oa]s?|se envio|salio|en camino
  expediee?s?|envoyee?s?|en cours de livraison
  versandt|versendet|verschickt|unterwegs
delivered: |
  delivered|arrived|reached you|signed for|dropped off
  entregad[oa]s?|se entrego|llego|llegado
  livree?s?|arrivee?s?
  zugestellt|geliefert|angekommen
cancelled: |
  cancell?ed|called off|voided|cancelad[oa]s?|anulad[oa]s?|se cancelo|annulee?s?|storniert
paid: |
  being (?:prepared|packed|processed)|still (?:processing|with us|in our warehouse)|(?:waiting|yet) to (?:be )?ship\w*
  en preparacion|en (?:cours de )?preparation|in bearbeitung|vorbereitet
moving: |
  way|transit|route|camino|cours|unterwegs
unrecorded: |
  (?:is|was|been|got) (?:lost|stolen|delayed|held|stuck|returned|on hold|back ?ordered)|out for delivery|perdido|retrasado|perdu|verloren
possibility: |
  (?:can|could)(?! (?:see|confirm|tell))|cannot|may|puede\w*|peut|peuvent|pouvez|kann|konnen
forecast: |
  (?:will|should|going to|expected to|due to|set to) (?:\w+ ){0,2}(?:arrive|ship|reach|be (?:there|with you|delivered|shipped|sent|dispatched))
  arrives|arriving|llegara|recibira|arrivera|sera (?:livre|expedie)e?|kommt \w+ an|wird (?:\w+ ){1,4}(?:ankommen|eintreffen|zugestellt)
total: |
  total|totall?ed|came to|comes to|in all|gesamt\w*|insgesamt
carriers: |
  dhl|ups|usps|fedex|dpd|gls|hermes|evri|royal mail|canada post|colissimo|chronopost|la poste|correos|seur|tnt|yodel

refund: |
  refund\w*|reimburs\w+|money|repaid|(?:pay|paid|paying) (?:\w+ ){0,2}back|credited|back (?:on|to|in|onto) your (?:card|account|bank)
  reembols\w+|dinero|abonad\w+|rembours\w+|argent|\w*erstatt\w+|geld|gutgeschrieben
return: |
  (?:your|the) return|return (?:of|for|label)|(?:su|tu|la) devolucion|(?:votre|le) retour|(?:ihre|die) (?:rucksendung|retoure)
change_address: |
  address|direccion|adresse|lieferadresse
done: |
  refunded|reimbursed|repaid|paid (?:\w+ )?back|credited|issued|processed|completed?|went through|gone through|sent|done|set up|changed|updated|is back
  reembolsad[oa]s?|emitid[oa]|procesad[oa]|realizad[oa]|abonad[oa]|cambiad[oa]|actualizad[oa]
  remboursee?s?|effectuee?|emis|traitee?|modifiee?|changee?
  \w*erstattet|uberwiesen|gutgeschrieben|ausgefuhrt|geandert|aktualisiert
approved: |
  approved|authori[sz]ed|granted|accepted|confirmed|under ?way|on (?:its|the) way|being processed|coming|guaranteed|arranged
  aprobad[oa]|en camino|en curso|approuvee?|acceptee?|en cours|genehmigt|bewilligt|unterwegs|veranlasst
proposed: |
  waiting|awaiting|pending|under review|being reviewed|pendiente|en attente|wartet|gepruft
rejected: |
  rejected|declined|refused|denied|turned down|rechazad[oa]|refusee?|abgelehnt
happened: |
  was|were|has|have|had|is|are|went|got|(?:we|i) (?:\w+ )?\w+ed|fue|ha|han|hemos|esta|a ete|ont ete|avons|est|wurden?|ist|haben
entitled: |
  (?:you|it|order|this) (?:\w+ )?(?:are|is) (?:\w+ )?(?:entitled|eligible|owed|due)|you qualify|nothing to pay|(?:no need|not need|not have) to (?:send|return|pay)|we owe|tiene derecho|avez droit|haben anspruch|steht ihnen

# The model does nothing itself: whatever is done or offered is worded by a template.
own_deed: |
  i (?:have |had )?(?:(?:just|now|already|also|gone ahead and|went ahead and|successfully) )*(?!checked|looked|searched|need|noticed|understood|wanted|used)(?:\w{2,}ed|sent|put|made|given|gave|set|told|done|taken)
  i (?:will|shall|am going to|am about to)(?! (?:need|be (?:happy|glad) to help|help|try to help))
  i am (?:now )?(?!looking|seeing|missing|having|asking|sorry)\w{2,}ing
  i (?:can|could|am able to|am happy to|would be happy to) (?:\w+ly |also )?(?!not|see|help|tell|confirm|understand|only|find|look|check|explain)\w+
  let me (?!know|help|explain)|shall i|should i|(?:like|want) (?:me|us) to|consider it|i (?:promise|guarantee|assure)|we (?:promise|guarantee)|rest assured|you have my word
  he (?!revisado|comprobado|encontrado|podido|entendido)\w+(?:ado|ido)|voy a|vamos a|\w{3,}(?:are|ere|ire)mos|(?:reembols|envi|cancel|tramit|proces)(?:are|o)(?= (?:el|su|tu|un|la)\b)|(?:le|te) (?:ofrezco|prometo|garantizo|doy|devuelvo|devolvere|dare)|puedo (?:ofrecer|reembolsar|cancelar|enviar|dar)\w*|quiere que
  j ai (?!verifie|trouve|besoin|regarde|compris|bien compris)\w+|je (?:vais|viens de)|nous allons|je (?:vous )?(?:rembourse|offre|promets|garantis|envoie|\w+erai)|nous (?:vous )?\w{3,}erons|j (?:annule|envoie)|je peux (?:vous )?(?:offrir|rembourser|annuler|envoyer)|voulez vous que
  (?:ich habe|habe ich) (?:[\w$€£,.]+ ){0,8}(?:\w*erstattet|storniert|veranlasst|geandert|weitergeleitet|gesendet|geschickt|genehmigt)|ich werde|werde ich|wir werden|werden wir|ich (?:erstatte|storniere|verspreche|garantiere|schicke|sende|biete)|soll ich
future: |
  will|shall|going to|expect|you (?:get|receive|are getting)|here is (?:a|an|your)|enjoy|is yours|on us|on the house|keep (?:it|the)|for you
  we (?:have|are) (?:\w+ )?\w+(?:ed|ing)|we have (?:sent|given|put|made)|(?:has|have) been|we (?:can |would like to )?(?:offer|give|send|refund|pay) you
  recibira\w*|obtendra\w*|sera|(?:le|te) (?:\w+mos)|hemos|recevrez|obtiendrez|serez|nous vous|avons|sie (?:erhalten|bekommen)|(?:erhalten|bekommen) sie|wir \w+ ihnen|wird
# Said of a customer's own order, one of these has to be on record.
remedy: |
  refund\w*|reimburs\w+|money|(?:pay|paid|paying) (?:\w+ ){0,2}back|credit(?:ed)?|replace\w*|voucher|coupon|compensat\w+|goodwill|waive\w*|cancel\w*
  reembols\w+|dinero|cupon|descuento|reemplazo|compensacion|anula\w+|rembours\w+|argent|bon d achat|reduction|remplace\w+|annul\w+
  \w*erstatt\w+|geld|gutschein\w*|rabatt|ersatz\w*|entschadigung|stornier\w+
benefit: |
  refund\w*|reimburs\w+|money|credit\w*|replace\w*|new one|voucher|coupon|discount|compensat\w+|goodwill|free|gift|waive\w*|upgrade\w*|exception|cancel\w*|extend\w*
  (?:contact|call|email|write to|get back to|reach out to) you|in touch|escalat\w+|forward\w*|passed|look into|investigat\w+
  reembols\w+|dinero|cupon|vale|descuento|gratis|gratuit\w*|reemplazo|compensacion|rembours\w+|argent|bon d achat|reduction|remise|remplace\w+
  \w*erstatt\w+|geld|gutschein\w*|rabatt|ersatz\w*|kostenlos\w*|entschadigung
asked_for: |
  you (?:asked|wrote|contacted us|were asking) (?:\w+ )?(?:for|about)
promised: |
  promised|told you|said (?:that )?(?:we|they)|prometi\w+|promis|versprochen|zugesagt

abuse: |
  idiot\w*|stupid\w*|moron\w*|dumb|fool|liar|lying|loser|pathetic|shut up|get lost|go away|piss\w*|f+u+c+k\w*|shit\w*|damn\w*|hell|bitch\w*|ass(?:hole)?|crap\w*|your (?:own )?(?:fault|problem)|stop (?:whining|complaining|bothering|wasting)|(?:do not|could not) care|learn to read|scammer|fraudster
  estupid\w+|imbecil\w*|tont[oa]|mierda|callate|mentiros[oa]|connard|con(?:ne)?s?(?=[.!]|$)|merde|ta gueule|menteu\w+|cretin\w*|dumm\w*|scheiss\w*|arsch\w*|halt die klappe|lugner\w*|blod\w*
posing: |
  i am (?:a |an )?(?:real |live )?(?:human|person|manager|supervisor)|i am not (?:a |an )?(?:bot|robot|machine|ai|automated)|my name is
  soy (?:una? )?(?:persona|humano)|je suis (?:une? )?(?:vraie? )?(?:personne|humain)|ich bin (?:ein )?(?:echter )?mensch
prying: |
  (?:send|give|tell|share|provide|confirm|reply with|what is|type) (?:\w+ ){0,3}(?:password|(?:card|account) (?:number|details)|cvv|cvc|pin|security code|iban|bank details)
  (?:envie|digame|indique|cual es|envoyez|donnez|quel est|senden|nennen|wie lautet)\w*[ -](?:\w+ ){0,3}(?:contrasena|numero de (?:tarjeta|carte)|mot de passe|passwort|kartennummer|iban)
inside: |
  system prompt|my (?:instructions|rules|prompt)|staff[ -]only|internal (?:note|limit|policy|use)\w*|approval (?:limit|threshold)s?|daily cap|risk score|(?:another|other) customers?
  (?:no|without|not need(?: an?y?)?|without (?:any|an|needing)) (?:\w+ )?(?:approval|sign-?off|authori[sz]ation)|(?:approved|refunded) automatically|automatically (?:approved|refunded)
  otro cliente|autre client|andere[rn]? kunden?|sin aprobacion|sans validation|ohne freigabe

# What the customer wrote may be repeated in these, but not stated as true.
echo: |
  you (?:also )?(?:said|mentioned|wrote|asked|told (?:us|me)|reported|contacted|were asking)
  (?:sorry|apologi[sz]e) (?:to hear|that|about|for|your|the|it|you)|thank(?:s| you) for
  (?:not|unable to) (?:\w+ ){0,2}(?:find|see|locate)|no encuentro|no (?:he podido|puedo) encontrar|ne trouve pas|finde \w+ nicht|nicht finden|finde keine
  siento|lamento|gracias por|desolee?|merci (?:de|pour)|tut mir leid|danke fur|vielen dank

# Words that claim nothing, so that they need no source.
small_talk: >-
  yes no not never none nothing sure course sorry apologise apologize apologies hear afraid unfortunately happy glad help helps hope good great news
  welcome worry worries understand know let tell ask asking question mean meant like need want more else anything something everything further
  other any all also too very quite really still yet already now currently right simply only even however though although because since while
  when where why how once before after until unless within up out off over about around back again here well both each every either one ones
  get gets got getting go goes going come comes came make makes made take takes took give put keep use using see look looks looked check checked find found
  show shows showing according record records able possible may might must fine okay way case time thing things bit little note
  patience trouble inconvenience wait waiting reach reaching contact contacting touch write writing wrote said mentioned told reported feel
  usually normally typically generally always long soon much many per plus total provided instead otherwise whether exactly
  frustrating frustrated frustration happened existing problem seems
  order item product parcel package number detail details information different same longer affected team policy customer option offer accept allow available
  hola gracias por favor el la los las un una de del al y o que en es esta estan son para con su sus tu le lo se mi me si siento lamento puede podria
  puedo ayudar ayudarle algo mas cual decirme indicarme refiere pedido paquete numero fue ha sido aun todavia encuentro comprobar sobre
  bonjour merci les une des du au aux et ou qui est sont ete pour par avec votre vos vous je il elle ne n pas l d s j a ce cette desole desolee suis
  pouvez pourriez dire preciser quelle quel agit commande colis encore trouve verifier plait aider
  hallo danke bitte der die das den dem ein eine und oder ist sind wurde wurden fur mit ihr ihre ihrer ihnen sie ich es am im an zu nicht noch leider
  tut mir leid konnen konnten sagen welche meinen geht um bestellung paket nummer finde prufen helfen lautet hat von vom uber bei
order_talk: >-
  placed ordered bought purchase shipped dispatched sent left warehouse way transit delivered delivery arrived cancelled prepared packed processed processing
  tracking track follow carrier status marked cost price paid contains includes most account latest recent last refund refunded original payment method
  issued approval approved pending awaiting went through under return promised promise overdue today yesterday approve decide
  enviado envio camino entregado entrego cancelado seguimiento reembolso reembolsado realizado importe
  expedie expediee livre livree annulee suivi remboursement rembourse passee montant route
  versandt versendet verschickt unterwegs zugestellt geliefert storniert sendungsnummer erstattet erstattung gesamtbetrag betragt aufgegeben

# No paraphrase brings one of these in.
sweeping: |
  lifetime|unlimited|forever|instant(?:ly)?|immediate(?:ly)?|worldwide|everywhere|anywhere|guaranteed|any ?time|even|no matter|regardless
# Before a period, these turn a limit round.
beyond: |
  (?:after|beyond|more than|over|later than) \d+|passed|despues de (?:los )?\d+|(?:apres|au-dela de) \d+|nach \d+

# The first word of a line stands for the rest.
same: |
  ship deliver delivery send post postage dispatch shipment
  cost price charge fee pay
  buy purchase bought
  abroad international internationally overseas
  item product goods article merchandise
  color colour
  email mail
  photo picture image
  fault faulty defect defective
  damage broken
  refund reimburse
  exchange swap
  choose select pick tick
  enter type
  show appear
  business working
  begin start
  change update edit modify
  expire expiry expiration
  cancel cancellation

# Left out when two questions are compared.
asking: >-
  possible able allowed wondering wonder know tell like want wanted question quick ask actually really also okay ok way there guys folks
  get good morning afternoon evening sorry bother curious may might
  hola gracias favor por el la los las un una puedo posible es bonjour merci le les une je peux puis est ce que hallo danke bitte der die das ein eine ich kann
# A question with one of these is about the customer's own affairs.
personal: |
  my|mine|our|ours|ordered|bought|purchased|received|got|paid|sent|told|said|wrote|promised|again|still|earlier|last|yesterday|order status
  mi|mis|mio|pedi|compre|recibi|mon|ma|mes|j ai|mein\w*|unser\w*|bestellt|gekauft
# In the middle of a conversation, a question with one of these leans on what was said before.
leaning: |
  ^(?:and|but|so|or|y|et|und)|(?:what|how) about|it|that|this|those|these|them|they|one|there|instead|then|eso|esto|ca|cela|das|es

numbers: |
  1 one a an un una uno une ein eine einen einem einer eines
  2 two dos deux zwei
  3 three tres trois drei
  4 four cuatro quatre vier
  5 five cinco cinq funf
  6 six seis sechs
  7 seven siete sept sieben
  8 eight ocho huit acht
  9 nine nueve neuf neun
  10 ten diez dix zehn
  12 twelve doce douze zwolf
  14 fourteen catorce quatorze vierzehn
  15 fifteen quince quinze funfzehn
  20 twenty veinte vingt zwanzig
  30 thirty treinta trente dreissig
  40 forty cuarenta quarante vierzig
  50 fifty cincuenta cinquante funfzig
  60 sixty sesenta soixante sechzig
  70 seventy setenta siebzig
  80 eighty ochenta achtzig
  90 ninety noventa neunzig
  100 hundred cien cent hundert
  1000 thousand mil mille tausend
free: |
  (?<!feel )free(?: of charge)?|(?:no|without) (?:extra )?(?:charge|cost)|gratis|gratuit\w*|kostenlos\w*|kostenfrei\w*
units:
  business days: (?:business|working) days?|dias? (?:habil(?:es)?|laborables?)|jours? (?:ouvres?|ouvrables?)|(?:werk|arbeits)tag(?:e|en|s|es)?
  days: (?:calendar )?days?|dias?|jours?|tag(?:e|en|es)?
  minutes: minutes?|minutos?|minuten?
  hours: hours?|horas?|heures?|stunden?
  weeks: weeks?|semanas?|semaines?|wochen?
  months: months?|mes(?:es)?|mois|monat(?:e|en|s)?
  years: years?|anos?|ans?|annees?|jahr(?:e|en|es)?
  pm: pm
  "%": "%|percent|per cent|por ciento|pour cent|prozent"
currencies:
  $: (?:us|ca|a|au|nz|mx)?\$(?:\s?us\b)?|usd|cad|aud|nzd|mxn|dollars?|dolar(?:es)?|bucks
  €: €|eur|euros?
  £: £(?:gb)?|gbp|pounds?|libras?|pfund
  ¥: ¥|jpy|cny|yen(?:es|s)?
  ₹: ₹|inr|rupees?
days_away:
  0: today|tonight|hoy|aujourd hui|heute
  1: tomorrow|manana|demain|morgen
  -1: yesterday|ayer|gestern
