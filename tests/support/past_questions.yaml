# Model-written and model-labelled: questions with what staff answered, by the article that they call for.
# Many topics differ from another in a word or two. A topic with one question deserves no draft.
# The grouping was tuned on `coffee` and `bicycles`. `plants` was only measured.
coffee:
  australia:
    - Do you ship to Australia? | We ship to Australia for $24, and it takes about 12 days. Customs may open the box.
    - Hi, I'm moving to Sydney, can I still get your beans there? | Hi! We do send to Australia. Postage is $24 and takes around 12 days.
    - how much is postage to Melbourne | Postage to anywhere in Australia is a flat $24.
  canada:
    - Do you ship to Canada? | We ship to Canada for $11, with duties paid. It takes 5 to 7 days.
    - Would I pay duty on an order to Toronto? | Orders to Canada are sent with duties paid, so there is nothing to pay at the door.
    - what does delivery to Vancouver cost | Delivery to Canada costs $11.
  bundle_refund:
    - If I send back one bag from a bundle, how much do I get? | A bundle is refunded pro rata, so each bag is worth a third of the bundle price.
    - Can part of the tasting bundle be refunded? | Part of a bundle can be refunded. We refund its share of the bundle price.
    - How do refunds work on the three-bag set? I'm in Australia if that matters | Each bag in a bundle is refunded at a third of what the bundle cost.
  decaf:
    - How is your decaf made? | Our decaf is made with the Swiss Water process, with no solvents.
    - Do you use chemicals to take out the caffeine? | No solvents are used. All our decaf is Swiss Water processed.
    - is the decaf swiss water | Yes, our decaf is Swiss Water processed.
  caffeine:
    - How much caffeine is in a cup of the house blend? | A cup of the house blend has about 120 mg of caffeine.
    - Which coffee has the most caffeine? | Night Shift has the most caffeine, about 180 mg a cup. The others have about 120 mg.
  grind:
    - Can you grind the beans for a moka pot? | We grind to order for free. Choose "stovetop" for a moka pot.
    - I have no grinder. Do you sell it ground? | Every coffee can be ground for free. Pick the grind on the product page.
    - Which grind should I choose for a French press? | Choose the coarse grind for a French press. Grinding is free.
  storing:
    - Should I keep the beans in the freezer? | Keep beans sealed in a cupboard. Freeze them only if you will not open them for a month.
    - Best way to store coffee once opened? | Store coffee sealed, in a cool dark cupboard, and never in the fridge.
  freshness:
    - When are the beans roasted? | We roast on Mondays and Thursdays and post the next day.
    - Is there a roast date on the bag, how fresh is it when sent? | The roast date is on the base of every bag. Coffee is posted within two days of roasting.
  bags:
    - Are your bags recyclable? | Our bags are LDPE 4 and can be recycled with soft plastics.
    - Can I compost the packaging? | The bags are not compostable, but they can be recycled with soft plastics.
    - what bin does the empty coffee bag go in | Empty bags go in soft plastics recycling.
  pods:
    - Are the pods compostable? | Our pods are compostable in council food waste, though not at home.
    - Can used capsules go in food waste? | Used pods can go in council food waste.
  pod_fit:
    - Do your pods fit a Vertuo? | Our pods fit Nespresso Original machines only, not Vertuo.
    - Which machines take your capsules? | The capsules fit all Nespresso Original machines.
  gift_note:
    - Can I add a gift message? | A handwritten gift note is free. Type it in the box at checkout.
    - It's for my dad's birthday, could you put a card in? | We add a handwritten card for free if you write the message at checkout.
  gift_card:
    - Do gift cards expire? | Gift cards are valid for two years.
    - How long have I got to use a voucher I was given? | Gift cards last for two years from purchase.
  student:
    - Is there a student discount? | Students get 10% off through Student Beans.
    - I'm at uni, any money off? | There is 10% off for students with Student Beans.
  military:
    - Do you have a military discount? | Serving and former military get 15% off with ID.me.
    - Any discount for veterans? | Veterans get 15% off after verifying with ID.me.
  tours:
    - Can I visit the roastery? | Roastery tours run on Saturdays at 10 and cost $15.
    - Do you do tours or tastings? | We run a tour with a tasting every Saturday at 10, for $15.
  hours:
    - What time does your cafe open on Sunday? | The cafe is open from 9 to 3 on Sundays, and 7 to 5 on other days.
    - Is the coffee bar open at weekends? | The cafe opens 7 to 5 on Saturdays and 9 to 3 on Sundays.
  po_box:
    - Can you deliver to a PO box? | We deliver to PO boxes by USPS only.
  japan:
    - Do you ship to Japan? | We do not ship to Japan at the moment.
  kosher:
    - Is your coffee kosher? | All our unflavoured coffee is certified kosher by the OU.
  organic:
    - Is your coffee organic? | Only the Peru is certified organic.
  green:
    - Do you sell unroasted beans? | We do not sell green coffee.
  descale:
    - How do I descale the kettle you sell? | Boil the kettle with a spoon of citric acid and rinse twice.
  klarna:
    - Can I pay with Klarna? | Klarna is available on orders over $40.
  mug:
    - Can the mug go in the dishwasher? | The mugs are dishwasher safe on the top rack.
bicycles:
  ireland:
    - Do you deliver to Ireland? | We deliver to Ireland for £30, with VAT included.
    - What's the shipping to Dublin on a bike? | Shipping a bike to Ireland costs £30.
    - Hello, can you send to Cork and will there be import VAT? | Hello! We send to all of Ireland, and Irish VAT is already included in the price.
  norway:
    - Do you deliver to Norway? | We deliver to Norway for £85. Import tax is paid to the carrier on arrival.
    - Can I get a frame sent to Oslo? | Frames and bikes go to Norway for £85, plus import tax on arrival.
  assembly:
    - Does the bike come assembled? | Bikes arrive 90% built. You fit the pedals and turn the handlebar.
    - How much building do I need to do when it arrives? | You only fit the pedals and straighten the handlebar, and the tools are in the box.
    - will i need a mechanic to put it together | No mechanic is needed. Fitting the pedals and handlebar takes ten minutes.
  test_ride:
    - Can I test ride one first? | Test rides are free at our Leeds shop. Bring photo ID.
    - Is there somewhere I can try the bike before buying? | You can try any bike at the Leeds shop, with photo ID.
  cycle_scheme:
    - Do you accept Cycle to Work vouchers? | We accept Cyclescheme and Green Commute vouchers.
    - My employer uses Cyclescheme, can I buy through that? | We take Cyclescheme. Enter the voucher code at checkout.
    - can i use the bike to work scheme | Cycle to Work is accepted through Cyclescheme and Green Commute.
  finance:
    - Can I pay monthly? | Bikes over £500 can be paid in 12 monthly instalments at 0%.
    - Do you offer interest free credit? | We offer 0% finance over 12 months on orders above £500.
  battery_range:
    - How far does the e-bike go on a charge? | The battery lasts about 60 miles in eco mode and 30 in turbo.
    - What range does the battery have? | Range is 30 to 60 miles, depending on the mode.
  battery_charge:
    - How long does the battery take to charge? | A full charge takes four hours from any socket.
    - Can I charge it indoors, and is it quick? | The battery lifts out for charging indoors, which takes four hours.
  battery_plane:
    - Can I take the battery on a plane? | Airlines do not allow e-bike batteries, as they are over 160 Wh.
    - Flying to Spain with my e-bike, is the battery allowed? | The battery is 400 Wh, which is too large for any passenger flight.
  weight_limit:
    - What is the maximum rider weight? | Our frames are rated for 125 kg, rider and luggage together.
    - I weigh 115kg, will the frame take me? | The frames carry up to 125 kg including luggage.
  bike_weight:
    - How heavy is the Commuter? | The Commuter weighs 11.5 kg in medium.
    - What does the commuter bike weigh? I have stairs | A medium Commuter is 11.5 kg.
  child_seat:
    - Can I fit a child seat? | Frame-mounted child seats fit all our alloy bikes, but not the carbon ones.
    - Will a Hamax toddler seat go on the back? | Hamax seats fit our alloy frames. Never clamp one to carbon.
  mudguards:
    - Can I fit mudguards? | All our bikes have eyelets for full mudguards up to 45 mm.
    - Are there mounts for fenders? | Every frame has mudguard eyelets.
  paint:
    - Do you sell touch-up paint? | Touch-up paint costs £6 a pot in every current colour.
    - Where can I get paint to cover a chip? | We sell touch-up pots for £6.
  custom_colour:
    - Can I order a frame in a custom colour? | Any RAL colour is possible for £150 and adds three weeks.
    - Would you paint one pink for me? | We paint frames in any RAL colour for £150.
  trade_in:
    - Do you take old bikes in part exchange? | We take our own bikes in part exchange, for up to 40% of the original price.
    - Can I trade in my current bike? | Trade-ins are accepted for our own brand only.
  second_owner:
    - Does the warranty pass to a second owner? | The frame warranty covers only the first owner.
    - Bought one of yours used, is it still under guarantee? | The warranty is not transferable to a new owner.
  jersey:
    - Do you deliver to Jersey? | We deliver to the Channel Islands for £40.
  insurance:
    - Do you sell bike insurance? | We do not sell insurance.
  hire:
    - Can I hire a bike for a weekend? | We do not hire out bikes.
  tubeless:
    - Are the wheels tubeless ready? | All our rims are tubeless ready.
  trainer:
    - Can I use it on a turbo trainer? | Our frames are approved for direct-drive trainers.
  serial:
    - Where is the frame number? | The frame number is under the bottom bracket.
  key:
    - Can I get a spare key for the battery? | Spare battery keys are ordered from Abus with the code on the key.
  crypto:
    - Can I pay in bitcoin? | We do not accept cryptocurrency.
plants:
  highlands:
    - Do you deliver to the Scottish Highlands? | We deliver to the Highlands for £12, in three days.
    - Is there a surcharge for Inverness and further north? | Delivery to the Highlands costs £12.
  northern_ireland:
    - Can you send plants to Belfast? | We cannot send plants to Northern Ireland, because of plant health rules.
    - Do you deliver to Northern Ireland? | Live plants cannot go to Northern Ireland. Pots and tools can.
  cold:
    - Will the plant survive the van in January? | In frosty weeks every box gets a free heat pack and wool lining.
    - Is it too cold to post houseplants now? | We post all winter, with a heat pack in the box.
    - do you protect them from frost in transit | Boxes are lined with wool and get a heat pack when frost is forecast.
  pot_included:
    - Does it come with the pot in the photo? | Plants come in a plastic nursery pot. The decorative pots are sold separately.
    - Is the ceramic pot included in the price? | Ceramic pots are sold separately, and the plant arrives in its nursery pot.
  pot_size:
    - What size pot do I need for a 17cm plant? | Choose a pot 1 to 2 cm wider than the nursery pot.
    - How do I know which pot will fit? | A pot fits if it is at least 1 cm wider than the nursery pot size on the page.
  drainage:
    - Do your pots have drainage holes? | Indoor pots have no drainage hole. Outdoor pots all have one.
    - Is there a hole in the bottom of the planters? | Only the outdoor planters have a hole.
  peat:
    - Is your compost peat free? | All our compost is peat free, made from coir and bark.
    - Hi, do you grow in peat? | Hi! We have been peat free since 2021, and grow in coir.
    - what's in the soil mix, any peat | The mix is coir, bark and perlite, with no peat.
  pesticide:
    - Do you spray with pesticides? | We use no pesticides, only predatory mites.
    - Are the plants treated with neonicotinoids? | No pesticides are used at the nursery.
  repot:
    - Should I repot it when it arrives? | Leave a new plant for six weeks before repotting, ideally until spring.
    - When does a new plant need a bigger pot? | Repot in spring, and not within six weeks of delivery.
  height:
    - Does the height include the pot? | Heights are measured from the base of the pot to the top leaf.
    - How do you measure how tall a plant is? | We measure from the bottom of the pot to the highest leaf.
  office:
    - Do you look after office plants? | Our office service visits fortnightly in London, from £90 a month.
    - Can you supply and maintain plants for our workplace? | We supply and maintain office plants in London from £90 a month.
  workshop:
    - Do you run terrarium classes? | Terrarium workshops are on the first Sunday of the month and cost £45.
    - Any workshops coming up? | There is a terrarium workshop on the first Sunday of each month.
  seeds:
    - Do you sell seeds? | We do not sell seeds.
    - Can I buy monstera seeds from you? | We sell grown plants only, and no seeds.
  box:
    - Can the box be recycled? | The box and its paper padding can go in household recycling.
    - Is the packaging plastic free? | Packaging is all cardboard and paper, and can be recycled at home.
  nursery_pots:
    - Will you take back the plastic pots? | Empty nursery pots can be dropped at our shop, where we reuse them.
    - What do I do with old nursery pots? | We reuse nursery pots. Bring them to the shop.
  artificial:
    - Do you sell artificial plants? | We do not sell artificial plants.
  flowers:
    - Do you do cut flowers? | We do not sell cut flowers.
  trees:
    - Do you deliver Christmas trees? | We deliver potted Christmas trees from late November.
  france:
    - Do you deliver to France? | We do not deliver outside the UK.
  sitting:
    - Can you water my plants while I am on holiday? | We do not offer plant sitting.
  amex:
    - Do you take Amex? | We accept American Express.
  light:
    - Which plant is best for a dark room? | The ZZ plant copes best with low light.
  choose:
    - Can I choose the exact plant from a photo? | We cannot send photos of single plants before dispatch.
