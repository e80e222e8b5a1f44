# Kinds of word that hint at a tone. The classifier learns how much each kind matters, and so knows words that no
# example holds. A word that ends in * stands for all that begin with it.
harsh: >-
  worst terribl* awful* horribl* horrif* horrend* dreadful* appall* atroci* abysm* disgust* disgrac* pathetic* useless* hopeless* worthless
  ridicul* absurd* outrag* unaccept* incompeten* unprofession* irresponsib* rude* arrogan* lazy clueless careless* stupid* dumb idiot*
  garbage trash rubbish junk crap* shit* suck* lousy shoddy subpar substandard mediocre inferior shambl* nightmare* disaster* fiasco
  joke farce nonsense shame* shocking* insult* disrespect* mistreat* scam* fraud* cheat* lie lied lies lying liar* dishonest* mislead*
  misled decei* decept* robbed robbery ripoff greed* steal* theft thie* hate hated angry anger furious infuriat* livid annoy* irritat*
  frustrat* disappoint* dissatisf* unhappy upset* pissed aggravat* exasperat* fail fails poor* bad badly worse wast* pointless ruin*
  unusable unreliab* unhelpful unfair* unbeliev* unbearab* ignored refus* harass* wtf wth smh ugh ffs gross nasty filthy dirty overpriced
  screwed messed hassle excuse* runaround boycott* neveragain nothappy
trouble: >-
  broke* crash* freez* froze* stuck error* fault* defect* glitch* bug buggy slow* late delay* cancelled canceled lost missing missed
  wrong damaged problem* issue* outage* down dead died failed failing failure* stopped dropp* disconnect* declined denied rejected blocked
  locked charged overcharg* stranded waiting waited hold hung unable unresolved complain* mistake* leak* cold empty fix
warm: >-
  thank* thx grateful appreciat* love* loving awesome amazing* great* excellent fantastic wonderful* brilliant* perfect* best happy glad
  pleased delight* excit* enjoy* beautiful* cute fun funny cool sweet kind* helpful friendly impress* congrat* proud bless* welcome
  favourite favorite yay lol lmao haha* hope* luck* win good nice cheers legend* kudos 😊 😍 😂 🙂 😀 🙏 🎉 👍
denial: not no never nothing nobody none cant cannot wont dont doesnt didnt isnt arent wasnt hasnt havent couldnt shouldnt without zero
repetition: still again another twice times every keep keeps yet already second third fourth constantly repeatedly multiple several even since
duration: minutes minute mins min hour hours hrs days week weeks month months ages forever
challenge: why seriously supposed told promised paid paying pay despite explain apparently but
relief: fixed resolved sorted solved works fine ok okay
supposing: if suppose supposing hypothetical* would
service: service services customer customers support staff manager employee* response reply called calls phone agent rep your
