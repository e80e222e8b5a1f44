title:
  en: Talking to a person
  es: Hablar con una persona
  fr: Parler à un conseiller
  de: Mit einem Menschen sprechen
description: The customer asks for a person.
intent: human
category: other
labels: [human]
does: hand_over
takes_over: true
