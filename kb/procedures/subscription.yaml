intent: other
category: billing
does: hand_over
covers: [cancel_order, refund]
examples: |
  cancel my subscription
  pause my monthly box
  I want to change my plan
  stop the auto renewal
  skip next month's delivery
  end my membership
  upgrade my subscription
  cancel subscription
  cancle my subscripton
  I want to stop my subscription
  unsubscribe me from the monthly plan
  stop sending me boxes every month
  stop my recurring order
  turn off auto renew
  don't renew my membership
  cancel my premium membership
  I'd like to pause my subscription for two months
  put my plan on hold
  skip my next box
  resume my subscription
  reactivate my membership
  downgrade my plan
  switch me to the annual plan
  change my deliveries to every six weeks
  move my renewal date
  swap the coffee in my subscription
  change the card for my subscription
  my subscription renewed and I didn't want it
  refund my subscription renewal
  I never signed up for a subscription
  is my subscription still active
  when is my subscription payment due
  I need to pay my subscription bill
  can I get an extension on my membership fee
  add a service to my plan
  remove the add-on from my subscription
  end my free trial before it bills
  I've enjoyed the monthly deliveries but would like to bring my subscription to an end
