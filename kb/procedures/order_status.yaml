intent: order_status
category: delivery
does: report_order
ask_for: [order]
examples: |
  Where is my order?
  where's my parcel
  has order 4821 shipped yet
  when will my package arrive
  any update?
  still nothing
  can I have the tracking number
  what's the status of #5530
  is my lamp on its way
  track my order
  has it been sent yet
  any news on my delivery
  when do I get my stuff
  I ordered last week, when is it coming
