title:
  en: Something else
  es: Otra cosa
  fr: Autre chose
  de: Etwas anderes
description: The message has nothing to do with the shop.
intent: other
category: other
labels: [off_topic]
does: hand_over
