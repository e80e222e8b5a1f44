intent: privacy
category: account
does: hand_over
examples: |
  delete my data
  please erase my account and personal information
  send me all the data you hold on me
  GDPR request
  remove my details from your systems
  do not sell my personal information
  close my account for good
  I want to be forgotten
