description: Praise or a remark that asks for nothing.
intent: chat
labels: [context, box_damaged]
chases: true
steps:
  - say: chat.remark
