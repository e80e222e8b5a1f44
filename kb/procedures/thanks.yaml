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
