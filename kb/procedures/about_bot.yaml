description: Whether this is a robot, or what it can do.
intent: chat
labels: [about_bot]
steps:
  - say: chat.about
