description: Only a greeting.
intent: chat
labels: [greeting]
chases: true
steps:
  - say: chat.greeting
