title:
  en: A spare part
  es: Una pieza de repuesto
  fr: Une pièce détachée
  de: Ein Ersatzteil
description: The customer needs a spare or missing part of one product.
intent: other
category: product
labels: [spare_part]
covers: [missing_order, faulty_goods, warranty]
topic: product
does: hand_over
