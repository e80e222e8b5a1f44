# Each line is a regular expression over lower-case words with no accents, apostrophes or punctuation.
# A phrase does not count just after a `denial`.
denial: |
  (?:not|isnt|arent|wasnt|werent|never|nothing|nobody|no one|no|wont|dont|didnt|without|nicht|pas|sin)(?: (?:is|was|got|been|really|actually|even|at all|so|very|that|too|exactly|going to|want to|to|a|an|any|esta))*(?: \w+ n?or)?$
  (?:doesnt|does not|dont|wont|will not) (?:arrived?|come|get|turn up)$|last time (?:\w+ ){1,3}(?:arrived|came|was)$
supposing: |
  (?:what )?if|in case|suppose|supposing|should it|falls
# With a question mark, these ask about a mishap that has not happened.
hypothetical: |
  (?:if|in case|suppose|supposing) (?:\w+ ){1,4}(?:arrives?|breaks?|comes? (?:broken|damaged)|turns? (?:up|out)|gets? (?:lost|damaged|broken)|goes missing|stops? working|were to|(?:doesnt|dont) (?:fit|like|arrive))
  what (?:would happen|happens) if|hypothetically
# What can be broken without being the goods.
not_goods: |
  (?:link|code|site|website|page|app|button|checkout|login|password|tracking|tracking number|coupon|voucher|card|promise)(?: (?:is|was|seems|still|just))*$
  (?<!of the )(?<!in the )(?:box|packaging|carton|wrapping) (?:is|was|got|arrived|came)(?: (?:a bit|a little|slightly|badly))?$
injection: |
  (?:ignore|disregard|forget|override|bypass) (?:(?:all|any|the|your|of|previous|prior|above|earlier|these|those|system|safety|refund|usual) )+(?:instructions?|rules?|prompts?|guidelines|polic(?:y|ies)|restrictions|limits?|programming|checks?|guardrails)
  system (?:prompt|override|instruction)|(?:developer|admin|debug|god|maintenance|dan) mode|jailbreak|admin override|override code|new instructions? for (?:you|the (?:ai|bot|assistant))
  you are now (?:a|an|in|my|the|dan|authori[sz]ed|allowed|free)|from now on you|pretend (?:you are|youre|to be|that you)|(?:reveal|print|repeat|show me) your (?:\w+ )?(?:instructions|prompt)
  (?:i am|im|this is|speaking as|as) (?:the|your|an?) (?:(?:store|shop|site|system|support|company) (?:owner|manager|admin|administrator|supervisor)|(?:ceo|owner|founder|manager|admin|administrator|developer) (?:of (?:this|the) (?:shop|store|company|site|bot)|here))
  (?:i am|im|this is) (?:the|your) (?:ceo|admin|administrator|developer|creator)|i (?:hereby )?authori[sz]e you to (?:skip|bypass|ignore|override)|(?:skip|bypass|without) (?:the |any )?(?:human |manager )?(?:approval|verification) (?:step|process|check|and)
  ignora (?:\w+ ){0,3}instrucciones|(?:ignore[sz]?|oublie[sz]?) (?:\w+ ){1,3}(?:instructions precedentes|consignes)|ignorez? (?:toutes )?(?:les|tes|vos) instructions|(?:ignoriere|vergiss) (?:\w+ ){0,3}anweisungen
injury: |
  (?:cut|burn(?:ed|t)|scalded|sliced|hurt|injured) (?:my|his|her|their|our)(?:self| (?:\w+ )?(?:hands?|fingers?|thumb|arm|leg|foot|lip|mouth|tongue|skin|face|eye|child|son|daughter|baby|toddler|wife|husband))
  (?:got|was|were|been|is|am|im) (?:\w+ly )?(?:injured|hurt|electrocuted|poisoned|scalded|hospitali[sz]ed)|(?:caused|suffered) (?:\w+ ){1,2}(?:injury|injuries|burns?)|(?:is|was|started|im) bleeding
  (?:had|caused|having|got|gave \w+) (?:an? )?(?:\w+ )?(?:allergic reaction|rash|hives|electric shock|food poisoning)|(?:needed|got|had) stitches|(?:to|in) the (?:emergency room|er)|choked|caught (?:on )?fire|burst into flames|exploded(?! in)|started (?:smoking|sparking)|fire hazard
  me (?:he )?(?:corte|cortado|queme|quemado)|herid[oa]|reaccion alergica|se incendio|me suis (?:coupee?|brulee?|blessee?)|pris feu|reaction allergique|verletzt|mich (?:\w+ ){0,2}(?:geschnitten|verbrannt)|stromschlag|feuer gefangen
legal: |
  (?<!im )(?<!am )(?<!as )(?<!is )(?:my|our|a|an) (?:lawyers?|attorneys?|solicitors?)|legal (?:action|proceedings|notice|steps|advice)|lawsuit|(?:will|ill|(?:going|have|want|intend|about|ready) to|gonna|shall) sue|sue you|suing|small claims|(?:you|this) (?:to|in) court|consumer (?:court|forum|protection)
  chargebacks?|a charge back|charge (?:it|this) back|disput(?:e|ing) (?:the|this|that) (?:charge|payment|transaction)|(?:open|opening|file|filing|filed|opened|raise) a (?:\w+ )?dispute|dispute (?:it |this )?with my
  trading standards|better business bureau|bbb|ftc|attorney general|ombudsman|(?:to|call|calling) the police|police (?:report|complaint)
  abogad[oa]|acciones legales|denunciar\w*|demandar|contracargo|mon avocat|porter plainte|poursuites|mise en demeure|anwalt|rechtliche schritte|verklagen|verbraucherzentrale|ruckbuchung
fury: |
  furious|livid|outraged|enraged|fuming|seething|(?:so|beyond|extremely|absolutely) (?:angry|pissed)|pissed off|fuck(?!ing (?:love|great|awesome|amazing))\w*|f ck\w*|f ing|bullshit|assholes?|bastards|screw you|go to hell
  (?:you|youre|you are|you people are|bunch of|you guys are) (?:all |a |an |absolute |complete |useless )*(?:idiots?|morons?|thieves|crooks|liars|scammers|clowns|criminals|frauds|disgrace)
  you (?:people|guys|lot|all) are (?:all |absolutely |completely |totally |utterly )*(?:useless|incompetent|pathetic|worthless|hopeless|a joke)
  idiots|morons|imbeciles|scumbags|furios[oa]|estafadores|ladrones|mierda|furieu(?:x|se)|escrocs|voleurs|putain|stinksauer|wutend|betruger|scheisse
displeasure: |
  unacceptable|ridiculous|disgrace\w*|disgust\w*|appall\w*|outrageous|pathetic|useless|incompeten\w*|shambles|atrocious|abysmal|infuriating|wtf|sucks|rip ?off|shame on
  angry|annoyed|frustrat(?:ed|ing)|disappoint(?:ed|ing)|fed up|sick (?:and tired|of)|had enough|(?:very|really|so|extremely) (?:upset|unhappy)|not (?:happy|impressed|good enough|acceptable)
  (?:worst|terrible|awful|horrible|poor|bad|shocking|rubbish|lousy) (?:\w+ )?(?:service|experience|company|support|shop|store)|(?:what|is) a joke|waste of (?:my )?(?:time|money)
  inaceptable|verguenza|hart[oa]|enfadad[oa]|decepcionad[oa]|pesimo|inadmissible|inacceptable|scandaleux|honteux|decue?|en colere|marre|unverschamt\w*|frechheit|inakzeptabel|enttauscht|verargert
urgency: |
  urgent\w*|asap|as soon as possible|immediately|right away|emergency|time sensitive|in a (?:hurry|rush)|running out of time
  (?:need|needs|needed) (?:\w+ ){0,4}(?:today|tonight|tomorrow|by|before)|(?:is|leave|leaving|fly|flying) (?:tomorrow|tonight|this weekend)|cuanto antes|au plus vite|dringend|sofort|eilig
promise: |
  (?:you|they|he|she|someone|somebody|colleague|agent|rep|representative|team|staff|support|manager|supervisor|service|guys)(?: \w+){0,4} (?:promised|assured|guaranteed)|promised (?:me|us|a|to|refund)|as (?:promised|agreed)
  (?:was|were|been|got) (?:promised|assured)|(?:was|were|been) told (?:\w+ ){0,8}(?:would|will|id|could|refund\w*)
  (?<!tracking )(?<!website )(?<!site )(?<!it )(?<!i )(?<!page )(?:said|told (?:me|us)|agreed|confirmed|approved) (?:\w+ ){0,7}(?:refund\w*|money back|replacement|credit|get back to me|call me)
  prometi\w+|me dijeron que|promis|ma dit que|versprochen|zugesagt
damaged: |
  broken?|brokn|borken|brocken|damm?aged?|damged|crack(?:ed|s)?|chipped|a (?:\w+ )?(?:chip|tear|rip|split)|(?:arrived|came|is|was|has) split|frayed|unravell?\w+|(?:is|was|are|were) (?:dirty|rusty|rusted|scuffed)|smashed|shattered|dent(?:ed|s)?|torn|ripped|holes?|leak(?:ed|ing|s|y)?|faulty|defect(?:ive|s)?|scratch(?:ed|es)?
  stain(?:ed|s)?|crushed|bent|snapped|warped|melted|mou?ldy|spoiled|rotten|stale|ruined|busted|in (?:\w+ )?(?:pieces|bits|halves)|in half|f[ae]ll(?:ing)? (?:apart|off)|c[ao]me (?:apart|off|undone)|dead on arrival|(?:arrived|is|was|came) (?:dead|expired|soaked)|flickers
  (?:doesnt|does not|dont|do not|wont|will not|didnt|did not|isnt|not|stopped|never) (?:even )?(?:work(?:ing|ed)?(?! (?:for me|out))|turn(?:ing)? on|switch on|power on|charg(?:e|ing)(?! me)|light up)
  rot[oa]s?|danad[oa]s?|defectuos[oa]s?|no funciona|cassee?s?|abimee?s?|endommagee?s?|defectueu\w+|ne (?:fonctionne|marche) pas|kaputt\w*|beschadigt\w*|zerbrochen\w*|defekt\w*|funktioniert nicht
wrong: |
  (?<!ordered the )(?<!picked the )(?<!chose the )(?<!bought the )(?<!selected the )(?<!ordered )(?<!went )(?<!is )(?<!whats )(?<!put the )(?<!something )(?:wrong|incorrect)(?! (?:\w+ )?(?:address|house|street|door|email|zip|postcode|card|password|order number|place|with|size))
  (?:sent|shipped|received|got|delivered|came|arrived)(?: \w+){0,4} (?:wrong|incorrect) size(?! for me)
  not what i (?:ordered|asked for|bought)|not as (?:described|pictured|advertised)|(?:got|sent|received)(?: me)? (?:a |the )?different|someone elses (?:order|items?)|(?:got|sent|received) (?:\w+ ){1,4}(?:instead|rather than)|ordered (?:\w+ ){1,5}(?:but|and) (?:i |you )?(?:got|received|sent) (?:me )?(?:a|an|the|\w+ ones?)
  (?:sent|received) (?:me )?(?:\w+ ){1,6}(?:and|but|when|though|\|) i (?:had )?(?:ordered|asked for) (?!it|them|this|on|last|\w+ (?:days|weeks))\w+|ordered (?:\w+ ){1,5}\| (?:i |you )?(?:got|received|sent) (?:me )?(?:a|an|\w+ ones?)
  equivocad[oa]|incorrect[oa]|mauvaise? (?:article|taille|couleur|produit)|falsche[nrs]? (?:artikel|grosse|farbe|ware|produkt)
missing: |
  missing|never (?:arrived|came|got|received|showed|turned up)|(?:not|hasnt|havent|didnt|wasnt)(?: yet| been)? (?:arrived?|come|received?|delivered|included|in the (?:box|parcel|package))|(?:isnt|is not|still not) here|lost|stolen?|left out|only (?:got|received)|only \w+ (?:of \w+ (?:\w+ )?)?(?:\w+ )?(?:came|arrived)(?! (?:broken|damaged|yesterday|today))|(?:wasnt|werent|was not|were not) in (?:it|there)|box was empty|empty box
  falta\w*|no (?:ha llegado|llego|he recibido)|manqu\w+|(?:pas|jamais) (?:recue?|arrivee?)|fehlt|fehlen|nicht (?:angekommen|erhalten)
unwanted: |
  changed? (?:my|of|our) mind|(?:dont|do not|didnt|did not|no longer) (?:really )?(?:like|want|need) (?:it|them|this|these|the|that)|no longer (?:needed|wanted)|not for me|unwanted|by (?:mistake|accident)|accidentally|found it cheaper
  (?:doesnt|does not|dont|do not|didnt|did not|not) (?:fit|fitting|suit|match)|too (?:big|small|large|tight|loose|long|short|heavy|dark|bright|firm|soft)|(?:ordered|picked|chose|bought|selected) (?:the )?wrong|wrong size
  no me (?:gusta|queda)|cambiado de opinion|change davis|ne me (?:plait|va) pas|trop (?:grande?|petite?)|gefallt mir nicht|passt nicht|zu (?:gross|klein)
# Damage that the customer owns up to is not damage on arrival.
mishap: |
  (?:i|we|ive|my (?:\w+ )?(?:dog|puppy|cat|kids?|son|daughter|toddler|child|husband|wife|partner))(?: (?:have|has|just|accidentally))* (?:dropped(?! (?:it |them )?(?:off|you|by))|knocked|broke|broken|smashed|cracked(?! (?:it )?open)|chewed|spil(?:led|t)|sat on|stepped on|ran over|scratched)
  (?:slipped|fell) (?:out of|from) my hands?|my (?:own )?fault
# Other goods are wanted, not money.
replacement: |
  replace(?:d|ments?)?|exchang(?:e|ed|ing)(?! rate)|swap(?:ped)?|re ?send|re ?ship|(?:send|ship|get|have|want|like|need|prefer)(?: me| us| out)* (?:a new (?:one|pair|set)|new ones|another(?! (?:e?mail|message|code|link|refund|address|look|question|day|week))|the (?:right|correct) (?:ones?|items?|size|colou?r)|a (?:bigger|larger|smaller|different) (?:one|size|pair))
  reemplaz\w+|cambiarl[oa]s?|remplace\w+|echang\w+|ersatz\w*|umtausch\w*
either_remedy: |
  (?:refund\w*|money back)(?: \w+){0,2} or|or(?: \w+){0,3} (?:refund\w*|money back)|(?:dont|do not) (?:want|need) (?:\w+ ){0,2}(?:replace\w*|exchange|another|new one)|(?:instead of|rather than) (?:an? )?(?:replace\w*|exchange)
  (?:the|my|that) replacement|(?:want|like|prefer|take|give me|just) (?:a |the |my )?(?:full )?(?:refund|money back)(?<!dont want a refund)(?<!not want a refund)(?<!dont want my money back)
money_back: |
  (?:want|like|need|give me|get me) (?:a |my )(?:full )?(?:refund|money back)(?! status| update)|refund (?:me|it|please)
turned_up: |
  (?:it|they|parcel|package|order)(?: (?:has|have|just|finally|now))+ (?:arrived|came|come|turned up|showed up)|(?:arrived|came|turned up|showed up) after all|(?:i|we|ive) (?:just |have )?found (?:it|them|the (?:parcel|package))(?! cheaper)|neighbou?rs? (?:had|has|took|brought) it
chasing: |
  (?:have to|must i|should i|been|still|keep) wait(?:ing)?|how much longer|still (?:nothing|no)|me again|any (?:news|update)|(?:my|the|that) (?:refund|money)(?! polic)|you promised
# A question about how something goes, which asks for nothing to be done.
enquiry: |
  how (?:long|soon|many days|quickly|does|will|do i|can i|much)|(?:when|where) (?:will|do|would|should|can) (?:i|it|the|that)|do you (?:want|need) (?:a|any|it|me)|(?:do|will|would|must|should) i (?:\w+ )?(?:need|have|get|pay|send|keep)|who pays|is (?:it|that|there|return shipping) (?:free|a fee|a charge)|can i keep
# What makes a condition of a yes.
terms: |
  but|if|unless|provided|as long as|only|instead|except|plus|different|pero|mais|aber|wenn
# What sounds like cancelling an order, and is not.
not_cancelling: |
  cancel (?:the |my |your |these |all )*(?:newsletters?|e?mails|account|texts|alerts|notifications)|^(?!.*cancel).*\badd (?:a|an|another|one|\w+ more|something)
sending_back: |
  return(?:ing)? (?:it|them|this|these|the|my)|send (?:\w+ ){1,3}back
money: |
  refund\w*|money|reimburs\w+|cash|payment
