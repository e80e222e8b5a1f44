intent: human
category: other
does: hand_over
examples: |
  I want to talk to a human
  agent please
  get me a real person
  can I speak to a manager
  connect me to customer service
  please have someone call me
  representative
  I don't want to talk to a bot
  put me through to your staff
