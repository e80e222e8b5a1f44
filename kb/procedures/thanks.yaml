intent: chat
category: other
does: reply
template: chat.thanks
examples: |
  thanks
  thank you so much
  great, thanks
  bye
  that's all, cheers
  have a nice day
  perfect, that helps
  ok thanks
  thank you
  thx
  ty
  thanx
  thank u
  many thanks
  thanks a lot
  thanks for your help
  thanks for the update
  cheers
  much appreciated
  appreciate it
  brilliant, thank you
  awesome
  great
  perfect
  cool
  got it
  got it, thanks
  understood
  good to know
  makes sense, thanks
  that answers my question
  that's all I needed
  nothing else
  no that's everything, thanks
  all good now
  you've been very helpful
  thank you for sorting it so quickly
  it arrived, thanks
  my order came today and I love it
  the parcel turned up after all
  never mind, I found it
  got the refund, thank you
  the money is back in my account, thanks
  it works now
  problem solved
  great service
  love your products
  just wanted to say the mugs are beautiful
  everything arrived safely
  goodbye
  bye bye
  see you
  good night
  take care
  talk later
  have a good weekend
  you too
  ok I'll wait
  alright, I'll keep an eye out
  thanks in advance
  thank you for your time
  I look forward to hearing from you
  gracias
  merci
  danke
  the {item} is beautiful, I love it
  only writing to say how pleased I am with the {item}
  got my {item} today and it's perfect
  my {item} turned up, all good now
  really happy with the {item}, great quality
