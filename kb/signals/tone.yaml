angry: |
  this is ridiculous, I have been waiting for weeks
  worst service I have ever had
  why does nobody ever answer
  I am really unhappy with how this was handled
calm: |
  thanks for the quick help
  could you check on my parcel please
  the mug arrived cracked, could I get a refund
