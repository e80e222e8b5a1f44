intent: change_address
category: delivery
does: act
action: change_address
ask_for: [order, address]
requires: [not_cancelled, not_shipped]
template: address.offer
examples: |
  I need to change my delivery address
  I put the wrong address on my order
  can you send it to my office instead
  change the address on order 4471 to 18 Birch Road, Leeds LS6 2AB
  I've moved, please ship it to my new place
  update shipping address
  typo in my street name
  please deliver to 90 Canal Street, Albany NY 12207 instead
  wrong zip code on my order
  change address
  change my address
  chnage adress
  address change
  wrong address
  update my delivery address
  edit the shipping address on my order
  I entered the wrong shipping address
  I gave you my old address
  it's going to my old flat
  the order is going to the wrong place
  I forgot the apartment number
  please add flat 3B to my address
  the house number should be 41 not 14
  my postcode is wrong on the order
  the street is misspelt
  can you correct my address
  fix the address before it ships
  can you deliver to a different address
  ship it somewhere else
  can I have it sent to my work
  send it to my mum's instead
  please redirect my parcel
  reroute my order to another address
  I'm moving on Friday so it needs to go to the new house
  I won't be home, can it go to my sister's address
  we have shifted to a new house, kindly update the address
  please change delivery location
  need to change the pin code and address for my order
  address badalna hai
  how do I change the address on my order
  is it too late to change where my order goes
  can I still change the delivery address for #6678
  new address for order 2054
  the address on order 8316 is wrong
  my new address is 7 Orchard Close, Bristol BS5 8QT
  please send order 3729 to 310 Pine Avenue, Apt 6, Denver CO 80203
  ship it to 55 Harbour Road, Cork instead
  change it to 1400 Lakeview Drive, Austin TX 78703
  the correct address is 28 King Street, Perth WA 6000
  deliver to Flat 12, 4 Station Road, Pune 411001 please
  it should go to 63 Maple Lane, not 36
  can the lamp go to another address
  I've just noticed that the confirmation shows my previous address. Would you be able to update it before the parcel goes out
  autofill put in my billing address as the shipping address
  I used the wrong delivery details
  I just want to change the address
  change the recipient address
  switch the destination of my package
  send the {item} to a different address
  change the delivery address for my {item}
  can the {item} go to my office instead
  ship to 9 Quarry Lane, Derby DE1 3QT
  send it to Lindenweg 8, 50667 Cologne
  deliver it to 14 rue Pasteur, 69007 Lyon
