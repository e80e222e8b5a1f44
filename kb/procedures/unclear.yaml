description: The customer wants help and does not say with what.
intent: other
labels: [unclear]
chases: true
steps:
  - {say: chat.unclear, end: ask}
