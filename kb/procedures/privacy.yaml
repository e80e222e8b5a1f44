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
  delete my account
  delete acount
  please remove my account permanently
  I want my account deleted
  how do I delete my account
  deactivate my profile and wipe my info
  erase everything you have about me
  erase my personal data
  forget me
  right to erasure
  under article 17 I ask you to delete my data
  this is a subject access request
  I'd like a copy of my personal data
  what information do you have on me
  what data do you store about me
  export my data
  download all my information
  CCPA request
  opt me out of data selling
  stop sharing my data with third parties
  who have you shared my details with
  I withdraw my consent to processing
  I object to you using my data for marketing
  stop tracking me
  remove my email and phone number from your database
  delete my chat history
  purge my records
  delete my saved card and personal details
  how did you get my email address, I never gave it to you
  I think my data has been leaked
  was my information in a data breach
  I want to contact your data protection officer
  correct the personal data you hold about me
  take me off all your systems
  I no longer wish to be a customer, so please remove all the information you keep about me and confirm when it is done
  data deletion request
  privacy request
