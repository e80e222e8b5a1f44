title:
  en: A repair or a warranty claim
  es: Una reparación o la garantía
  fr: Une réparation ou la garantie
  de: Eine Reparatur oder ein Garantiefall
description: Goods failed after some use, or the customer damaged them.
intent: other
category: product
labels: [own_damage]
topic: returns
steps:
  - {if: reason != 'own_damage', quote: "Is there a warranty if it develops a fault?"}
  - hand_over: warranty
