intent: question
category: product
does: answer
examples: |
  what is your return policy
  do you ship to Canada
  how do I reset my password
  how long does delivery take
  if it breaks, could I get a refund?
  what payment methods do you take
  my discount code doesn't work
  is this dishwasher safe
  how much is shipping
  do you have gift cards
  I can't log in
  is there a warranty
  how many days do I have to return something
  when will it be back in stock
  what are your opening hours
  how do refunds work
  do you ship abroad
  I forgot my password
  return policy
  returns policy?
  refund policy
  what's your refund policy
  cancellation policy
  exchange policy
  how do returns work
  how long is the return window
  are returns free
  who pays for return shipping
  do you accept returns on sale items
  can opened items be returned
  do I need the original packaging for returns
  do you do exchanges
  can gifts be returned
  is there a restocking fee
  can online orders be returned in store
  what can't be returned
  how long do refunds usually take
  do you refund to the original payment method
  do you offer refunds or only store credit
  is there a money back guarantee
  is there a free trial period
  how does the trial work
  if I don't like it can I send it back
  if it doesn't fit, can I exchange it
  what if it arrives damaged
  what happens if my parcel gets lost
  would I get my money back if it was faulty
  suppose I change my mind after ordering, can I cancel
  if I order today can I cancel later
  before I buy, can I return it if the colour is off
  I'm thinking of buying boots, would I be able to return them
  in case the size is wrong is replacement possible
  hypothetically could I get a refund after 30 days
  what would happen if nobody is home
  can orders be cancelled after they're placed
  is it possible to change an address after ordering, in general
  is there a charge for cancelling
  just curious how cancellations work
  I haven't ordered yet, just asking about returns
  what do you do about items broken in transit
  if I order now will it come by Christmas
  if I order today when would I get it
  shipping cost
  delivery charges
  is shipping free
  what's the minimum for free delivery
  what shipping options do you have
  do you have express delivery
  do you offer next day shipping
  how many days for delivery
  usual delivery time
  how long does shipping take to Australia
  do you deliver to Ireland
  international shipping?
  can you ship overseas
  which countries do you deliver to
  do you deliver to PO boxes
  is delivery available in my area
  do you deliver to pincode 560034
  which carriers do you use
  do you deliver on weekends
  will I have to pay customs
  are duties included
  can I collect in person
  do I need to sign for deliveries
  where do you ship from
  do orders come with tracking
  can I choose a delivery date
  is the packaging discreet
  do you gift wrap
  can I add a gift message
  reset password
  forgot password
  pasword reset link not coming
  I'm locked out of my account
  I can't get into my account
  login not working
  it says my password is incorrect
  I don't remember my username
  I lost my login details and need to sign in
  can't sign in, the password has slipped my mind
  I need help recovering my account
  I lost the phone I use for two-factor codes
  not getting the OTP
  how do I change my password
  how do I change my email address
  update the phone number on my account
  I want to change the name on my profile
  how do I create an account
  do I need an account to order
  how do I manage my saved addresses
  how do I update my saved card
  where can I see my order history
  how do I unsubscribe from the newsletter
  how do I sign up for emails
  I'm having trouble accessing my account
  I'd like to check my order but I've forgotten my password
  do you take PayPal
  can I pay with Apple Pay
  is cash on delivery available
  COD?
  EMI options
  can I pay in instalments
  do you accept Amex
  is it safe to pay on your site
  my card was declined
  payment failed at checkout
  why won't my card go through
  when do you charge my card
  do prices include VAT
  do you charge sales tax
  can I pay in euros
  how do I get an invoice
  I need a VAT receipt
  how do I use a gift card
  do gift cards expire
  check my gift card balance
  can I split payment between two cards
  any discounts
  any offers going on
  do you have a coupon for first orders
  promo code invalid
  my voucher says expired
  the code from your email isn't being accepted
  where do I enter the promo code
  can I use two codes together
  how long are promo codes valid
  I forgot to apply my discount
  student discount?
  do you price match
  the price dropped after I bought it
  when is your next sale
  why are your prices so high
  do you have a loyalty programme
  how do I redeem my points
  how does the referral scheme work
  do you do bulk pricing
  wholesale enquiry
  what are the membership levels
  what do premium members get
  do you offer subscriptions
  how does the subscription work
  how much is the subscription
  can subscriptions be paused
  is there a minimum term on the membership
  what is it made of
  is the jacket waterproof
  what sizes do you have
  size chart
  do your shoes run small
  which size should I get
  what are the dimensions of the desk
  how much does it weigh
  does it come in black
  price of the queen size
  how much is the wool throw
  cost?
  is this in stock
  the one I want is sold out
  will you restock the green one
  can you notify me when it's available
  how do I wash this sweater
  can it go in the microwave
  care instructions
  how do I get a stain out of the shirt I bought from you
  will the jeans shrink
  is it vegan
  does it contain nuts
  what are the ingredients
  is it safe for children
  is it safe for sensitive skin
  are batteries included
  does the lamp come with a bulb
  does it need assembly
  how do I set it up
  where's the manual
  is it compatible with my phone
  what's the difference between the two models
  which one do you recommend
  which is best for back pain
  can I get a custom size
  do you sell spare parts
  do you sell pillows
  I want to buy a sofa
  show me your products
  I have a question about a product's material
  I'd like more information on your boots
  tell me about this product
  are your products genuine
  where are your products made
  do you test on animals
  is your packaging recyclable
  how long is the warranty
  what does the guarantee cover
  how do I register my warranty
  do you do repairs
  can I get a sample
  how long are the sleeves
  your website is very slow
  the site keeps crashing
  checkout page won't load
  I can't add anything to my cart
  my basket keeps emptying
  the search on your site shows nothing
  I get an error when I try to pay
  the app won't open
  pictures aren't loading on the product page
  how do I place an order
  can I order by phone
  do you have an app
  do you have a physical store
  where is your nearest showroom
  store timings
  are you open on Sundays
  what's your phone number
  how can I contact you
  when is support available
  where are you based
  how do I leave a review
  are you hiring
  do you have an affiliate programme
  I want to become a dealer
  where is your privacy policy
  do you use cookies
  where are your terms and conditions
  can I add an item to an order after placing it
  I'm planning to order a few things for my daughter who lives in Spain, and wondered whether you deliver there and what it costs
  I was browsing your site and couldn't find anything on how long I'd have to send something back
  I have a question about your shipping policy
  question about a promo code
  do you sell a {item}
  how much is the {item}
  is the {item} in stock
  what is the {item} made of
  how do I clean the {item}
  does the {item} have a warranty
  where is the {item} made
  if the {item} breaks, would you refund it
  if I buy a {item} and don't like it, can I return it
  what colours does the {item} come in
  how long do I have to return the {item}
  how long have I got to send it back
  if an item turns up damaged, do I get my money back?
  if you send the wrong thing, who pays to return it
  if my order is late, can I cancel it?
  what should I do if a parcel doesn't arrive
  can you deliver to my address
  does your courier cover my town
  which postcodes do you serve
  how many days does a refund take to reach a card
  what's the usual wait for a refund
  what would you do if my {item} came damaged
  what happens if the {item} gets lost on the way
  would I be refunded if it turned out to be faulty
  can I get my money back if it doesn't work out
  could I exchange the {item} if it's the wrong size
  supposing it arrived cracked, would you replace it
  do you give refunds if something is broken
  how do I stop your marketing emails
  I'd like to unsubscribe from your mailing list
  I need an invoice for my company
  will you post to New Zealand
  can you send orders to South Africa
  can I get things mailed to a military base
  is it possible to put one more {item} in the order I just placed
  I forgot something, can it be added to my order
  could you add another item before it ships
  can I increase the quantity on my order
