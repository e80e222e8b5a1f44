# Each line is a regular expression over lower-case words with no accents, apostrophes or punctuation.
# A clear yes holds something from `agree`, and nothing that is not in `agree`, `noted` or `polite`.
agree: |
  (?:thats |that is |that would be |thatd be |its |it is |sounds |that sounds |looks )(?:fine|good|great|perfect|ok|okay|right|correct|lovely|wonderful|brilliant|helpful|fair|acceptable|ideal|amazing|fantastic|what i want)(?: (?:by|with|to|for) me)?
  (?:that |it )?works for me|that works|fine (?:by|with) me
  (?:you can |you may |lets )?(?:go ahead|proceed|continue)(?: with (?:it|that|this))?|go for it|go on|(?:lets |just )?do (?:it|that|so)|please do|do please
  (?:i )?(?:confirm|agree|accept|approve)(?:e?d)?(?: (?:it|that|this|the offer))?|i do$|id like that|i would like that|(?:im|i am) (?:quite )?(?:sure|happy with that)|(?:id|i would) appreciate (?:it|that)|(?:ill|i will) take (?:it|that)|you (?:can|may)$|please go ahead
  yes+|yess?ir|yeah?|yeh|yep|yup|ya|yah|aye|^y$|yse|ok(?:ay|ey)?|sure(?: thing| why not)?|absolutely|definitely|certainly|of course|correct|alright|all right|affirmative
  si|claro(?: que si)?|vale|de acuerdo|adelante|confirmo|acepto|por supuesto|hazlo|hagalo|esta bien|me parece bien|dale|correcto
  oui|ouais|daccord|bien sur|allez y|vas y|je confirme|jaccepte|volontiers|ca me va|cest bon|ca marche|faites le
  ja|jawohl|gerne?|einverstanden|in ordnung|(?:ich )?bestatige|machen sie das|mach das|(?:das )?passt|klar|naturlich|genau
refuse: |
  (?:id |i would )?rather not|(?:i )?(?:dont|do not) (?:want (?:that|it|to)$|think so|do (?:it|that)|bother|go ahead|proceed)|(?:please )?(?:dont|do not)$|please do not
  never ?mind|forget (?:it|that|about it)|leave it(?: as it is)?$|not (?:now|yet|really|anymore|any more|right now|at the moment)(?= please| thanks| thank|$)
  (?:ill|i will) keep (?:it|them)|keep it$|cancel that$|scratch that|hold off|stop$|(?:absolutely|definitely|certainly) not
  no+(?! problem| worries)|nope|nah|^n$|negative|mejor no|dejalo|non|pas maintenant|laissez tomber|nein|nee|lieber nicht|doch nicht
not_no: |
  no (?:one|body|update|updates|sign|tracking|news|reply|response|refund|email|confirmation|idea|problem|worries|delivery|package|parcel|movement|order|answer)
  no (?:he|ha|han|me|se|puedo|funciona|llego|llega|tengo|recibi|encuentro)
# Words that repeat an offer, by its action. "Yes, cancel it" is a yes to a cancellation, and to nothing else.
restating:
  refund: (?:(?:with|process|issue|send|do|want|like|take|give me) )?(?:(?:the|a|my) )?refund(?:\s(?:me it|it|me|them|that))?(?:\s(?:of|for|on|from) it)*(?:\s(?:is|would be) (?:fine|great|good))?|(?:(?:want|like|send|give me) )?(?:my|the) money back|(?:process|issue) it
  return: (?:(?:with|start|process|want|like) )?(?:(?:the|a|to) )?return(?:\s(?:it|them|that))?(?:\s(?:of|for) it)*|(?:(?:want|like) to )?send (?:it|them) back|(?:start|set) it(?:\sup)?
  cancel_order: (?:(?:with|want|like) )?(?:(?:the|to) )?cancel(?:lation)?(?:\s(?:it|(?:the|my|that) order))?|cancelalo|annulez la|stornieren
  change_address: (?:change|update) (?:it|the address|my address)|(?:that'?s|that is) the (?:right|correct) address
noted: |
  no problem|no worries|great|perfect|good|fine|lovely|brilliant|excellent|wonderful|awesome|cool|perfecto|genial|parfait|super|perfekt|prima
polite: |
  thank (?:you|u)(?: (?:so|very) much)?|(?:many )?thanks(?: a lot| so much| again)?|for (?:(?:all )?your|the) (?:quick |fast )?(?:help|reply|response|understanding)|for (?:helping|(?:sorting|handling|fixing|resolving|dealing with) (?:it|this|that)(?: out)?)(?: so (?:quickly|fast))?|thx|ty|cheers|(?:much |i )?appreciated?(?: it)?
  (?:back )?(?:to|on) (?:my|the) (?:original|same) (?:card|payment(?: method)?)(?: is fine)?|asap|as soon as (?:possible|you can)|right away|have a (?:good|nice|great|lovely) (?:day|evening|weekend)
  please|pls|plz|kindly|sir|madam|maam|oh|ah|well|actually|then|and|now|hi|hello|(?:kind |best )?regards
  por favor|(?:muchas )?gracias|hola|sil (?:vous|te) plait|svp|merci(?: beaucoup| bien)?|bonjour|bitte|danke(?: schon| sehr)?|vielen dank|sehr|hallo
