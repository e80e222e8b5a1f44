description: Only thanks or a goodbye.
intent: chat
labels: [thanks]
steps:
  - {say: chat.thanks, end: close}
