# Model-written and model-labelled: questions with what staff answered, by the article that they call for.
# Many topics differ from another in a word or two. A topic with one question deserves no draft.
# The grouping was tuned on all but `frames`, which was only measured.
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
music:
  left_handed:
    - Do you have left handed versions of your guitars? | Any of our own-brand guitars can be ordered left-handed at no extra cost. It adds about three weeks.
    - Hi, my son plays lefty. Can the acoustics be had the other way round? | Hi! Yes, we build left-handed guitars to order for the same price, in roughly three weeks.
    - are there lefthanded guitars | Left-handed guitars are made to order and cost the same.
  set_up:
    - Is a guitar set up before you send it? | Every guitar gets a free set-up in our workshop before dispatch, with the action and intonation adjusted.
    - Will the action be adjusted on a new guitar, or do I need to take it to a tech? | No need for a tech. We adjust the action and intonation on each guitar for free before it ships.
    - do guitars come set up and ready to play | They do. The workshop does a full set-up on each one, free of charge.
  piano_tuning:
    - Do you tune pianos? | Our tuner visits homes within 30 miles, and a piano tuning costs £70.
    - How much is it to have my upright piano tuned? | Tuning an upright piano is £70, if you live within 30 miles of the shop.
  piano_moving:
    - Can you move a piano for me? | We don't move pianos that were not bought from us, but a specialist removal firm will.
    - Do you do piano removals? I'm moving house | Sorry, we only move pianos that we have sold. Try a specialist removal firm.
  violin_rental:
    - Can I rent a violin for my daughter? | Violins can be rented for £12 a month, and you can swap up a size at any time.
    - How much is violin hire per month? | Violin hire is £12 a month, with free size swaps.
    - Do you rent out half size violins | We rent violins in every size from one eighth up, at £12 a month.
  cello_rental:
    - Can I rent a cello? | Cello rental is £28 a month, with a £100 deposit.
    - What does it cost to hire a cello? | A cello costs £28 a month to hire, plus a deposit of £100.
  rehair:
    - Do you rehair bows? | A bow rehair costs £55 and takes about a week.
    - My bow has lost half its hair, can you redo it? | We can rehair it for £55. Allow a week.
  lessons:
    - Do you offer lessons? | We don't teach, but we keep a list of local teachers at the counter.
    - Can you recommend a guitar teacher? | There is a list of local teachers at our counter, which we can also send by mail.
    - is there anyone at the shop who gives drum lessons | Nobody here teaches, though we have a list of local teachers.
  trade_in:
    - Can I trade in my old guitar? | We take part exchange on instruments in working order. Send photos for a valuation.
    - Do you buy used instruments or do part exchange? | We offer part exchange on working instruments, after a valuation from photos.
    - I have an old saxophone, would you take it against a new one? | Yes, working instruments can go in part exchange. We value them from photos.
  finance:
    - Can I pay in instalments? | Orders over £300 can be spread over ten months, interest free.
    - Do you offer finance on keyboards? | There is interest-free finance over ten months on anything above £300.
  school_discount:
    - Is there a discount for schools? | Schools get 15% off and can pay by purchase order.
    - I'm a head of music, do schools get special prices? | We give schools 15% off, and accept purchase orders.
  student_discount:
    - Is there a student discount? | Students get 5% off with a valid student card.
    - do uni students get money off | Show a student card and you get 5% off.
  norway:
    - Do you ship to Norway? | We ship to Norway for £24, and import VAT is paid on arrival.
    - Can you deliver a ukulele to Norway? | Delivery to Norway is £24. You pay import VAT when it arrives.
  japan:
    - Do you ship to Japan? | We ship to Japan for £48, in about ten days.
    - Is delivery to Japan possible? | Delivery to Japan costs £48 and takes around ten days.
  reeds_return:
    - Can I try reeds before buying a box? | Reeds are sold singly, so you can try a few strengths before buying a box.
    - Do you sell single clarinet reeds? | Yes, all our reeds can be bought singly as well as by the box.
  amp_voltage:
    - Will your amps work on 110 volts? | Our amps are 230 volt only, and need a step-up transformer on 110 volts.
    - Are the amplifiers dual voltage? | They are not. The amps run on 230 volts only, so elsewhere you need a transformer.
  amp_repair:
    - Do you repair valve amps? | Our workshop repairs valve amps, with a £35 bench fee that comes off the bill.
    - Can you fix an amplifier that hums? | We do repair amps. There is a £35 bench fee, which is taken off the repair.
  practice_room:
    - Do you have practice rooms? | We have two practice rooms at £8 an hour.
    - Can my band book a room to rehearse? | Our two practice rooms can be booked for £8 an hour.
  sheet_music:
    - Can you order in sheet music that you don't list? | We can order any sheet music that is in print, usually within five days.
    - I need a score that isn't on your site, can you get it? | Any score in print can be ordered in, and takes about five days.
  case_included:
    - Does a guitar come with a case? | Guitars over £400 come with a hard case, and the others with a gig bag.
    - Is a gig bag included with the guitars? | A gig bag is included, or a hard case if the guitar costs over £400.
  harps:
    - Do you sell harps? | We don't sell harps.
  bagpipes:
    - Do you sell bagpipes? | We don't sell bagpipes.
  insurance:
    - Do you offer instrument insurance? | We don't sell insurance, but can write a valuation for your insurer for £20.
  engraving:
    - Can a flute be engraved? | Flutes can be engraved on the head joint for £30.
  humidity:
    - What humidity should I keep an acoustic at? | Keep it between 45 and 55 percent humidity.
frames:
  glass:
    - Is the glass in your frames UV protective? | Standard frames have clear glass. UV glass is an extra $15 and blocks 99% of the light that fades prints.
    - Will my photo fade behind your glass? It hangs in the sun | Choose UV glass for $15 more, which stops nearly all fading.
    - do you have uv glass | Yes, UV glass can be added to any frame for $15.
  acrylic:
    - Can I have acrylic instead of glass? | Acrylic is available on every frame at no charge, and is what we use above 24 inches.
    - Is there a shatterproof option for a child's room? | We can fit acrylic in place of glass for free. It does not shatter.
  jerseys:
    - Can you frame a football jersey? | We frame jerseys in a shadow box from $180, pinned and never glued.
    - How much to frame a signed shirt? | A shirt in a shadow box starts at $180.
    - Hello, do you do framing for hockey jerseys | Hello! Jersey framing starts at $180, in a deep shadow box.
  medals:
    - Can you frame medals? | Medals are mounted on velvet in a box frame, from $95.
    - I'd like my grandfather's war medals framed, is that possible? | We mount medals on velvet, with prices from $95.
  canvas_stretching:
    - Do you stretch canvases? | We stretch a rolled canvas on pine bars for $40.
    - I bought a rolled painting on holiday, can you put it on a stretcher? | Stretching a rolled canvas costs $40, on pine bars.
  canvas_printing:
    - Can you print my photo on canvas? | We print photos on canvas from $55. The file should be at least 2000 pixels wide.
    - Do you do canvas prints? | Canvas prints start at $55, from a file of 2000 pixels or more.
  mats:
    - Can I buy just a mat without a frame? | Mats are cut to any size and sold alone, from $9.
    - do you cut mounts only | We do cut mats on their own, starting at $9.
    - Do you sell mat board cut to size? | Yes, we cut mats to size from $9.
  mirrors:
    - Can you make a framed mirror? | Any of our mouldings can be made up as a mirror, plain or bevelled.
    - Do you do custom mirrors? | We make mirrors to size in any moulding, with plain or bevelled glass.
  hanging:
    - Do frames come with hanging hardware? | Every frame comes with a wire and a wall hook fitted.
    - Is there a hook included to hang it? | A wall hook and hanging wire are included with each frame.
  hanging_service:
    - Can someone come and hang my pictures? | Our installer hangs pictures in the metro area for $75 an hour.
    - Do you offer an installation service for a gallery wall? | Installation is $75 an hour, within the metro area.
  samples:
    - Can I get moulding samples? | We post up to five corner samples for free.
    - Could you send a sample so I can check the colour of the oak? | You can order five free corner samples from any product page.
  artists:
    - Do artists get a discount? | Working artists get 20% off once they register with us.
    - I'm a painter framing a whole show, any artist pricing? | Register as an artist and you get 20% off all framing.
  seniors:
    - Do you have a senior discount? | Customers over 65 get 10% off on Tuesdays.
    - is there a discount for pensioners | On Tuesdays, anyone over 65 has 10% off.
  rush:
    - Can I get a frame made by Friday? | Rush framing takes two working days and adds $25.
    - Do you have a rush service? | For $25 extra we finish a frame in two working days.
    - whats the fastest you can turn a frame around | Two working days with the rush option, which is $25.
  largest:
    - What is the largest frame you make? | The largest frame that we can ship is 40 by 60 inches.
    - Can you do a really big frame, about 4 by 6 feet? | We go up to 40 by 60 inches, as carriers take nothing larger.
  hawaii:
    - Do you ship to Hawaii? | We ship to Hawaii for $45, with acrylic only.
    - How much is shipping to Maui? | Shipping anywhere in Hawaii is $45, and we use acrylic.
  mexico:
    - Do you ship to Mexico? | We don't ship to Mexico at present.
    - can you send a frame to Mexico City | Sorry, we can't deliver to Mexico.
  photo_restoration:
    - Can you restore an old torn photograph? | We restore photographs digitally from $60, and the original is not touched.
    - Do you repair damaged photos? | Digital photo restoration starts at $60.
  frame_repair:
    - Can you repair an old frame? | We rejoin and touch up old frames, from $30 after we have seen them.
    - The corner of my antique frame has come apart, do you fix those? | We can rejoin a corner, with repairs starting at $30.
  replacement_glass:
    - Can you replace the broken glass in a frame I already have? | Bring the frame in and we cut new glass while you wait, from $12.
    - Do you cut replacement glass? | Replacement glass is cut while you wait, and starts at $12.
  easels:
    - Do you sell easels? | We don't sell easels.
  albums:
    - Do you sell photo albums? | We don't sell albums.
  oval:
    - Do you make oval frames? | We only make square and rectangular frames.
  classes:
    - Do you run framing classes? | There is a framing class on the first Saturday of each month, for $85.
