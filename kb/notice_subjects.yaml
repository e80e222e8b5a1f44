# A temporary notice that uses one of a subject's words is shown to customers who ask something like its questions.
delivery:
  words: carrier courier delivery deliver shipping shipment dispatch parcel package warehouse postal UPS USPS FedEx DHL DPD
  questions:
    - Where is my order?
    - Where is my parcel?
    - Where is my item?
    - Where is my stuff?
    - Any news on it?
    - Any update on the item I bought?
    - What is the status of order 12345?
    - When will it arrive?
    - It still hasn't come
    - My package is late
    - Has it shipped yet?
    - Can I have the tracking number?
    - How long does delivery take?
refunds:
  words: refund
  questions:
    - Where is my refund?
    - When do I get my money back?
payment:
  words: payment checkout PayPal
  questions:
    - How can I pay?
    - My card was declined
    - Checkout is not working
website:
  words: website site login
  questions:
    - The website is not working
    - I can't log in
hours:
  words: closed office
  questions:
    - What are your opening hours?
    - Are you open today?
