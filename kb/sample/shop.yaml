# The sample shop. Its people are invented, and days count back from today.
name: Harbour & Pine

catalogue:
  Cast iron cookware set: "200.00"
  Waxed canvas jacket: "148.00"
  Merino blanket: "120.00"
  Two-person tent: "189.00"
  Chef's knife: "74.00"
  Brass reading light: "89.00"
  Walnut cutting board: "46.00"
  Stoneware bowl: "14.00"
  Enamel kettle: "42.00"
  Linen apron: "32.00"
  Steel flask: "28.00"
  Hiking socks: "16.00"

# Items are [name, quantity], and then a price if the catalogue has none.
orders:
  - {number: "1042", name: Maya Okafor, email: maya@example.com, placed: 24, shipped: 22, items: [[Cast iron cookware set, 1]]}
  - {number: "0977", name: Maya Okafor, email: maya@example.com, placed: 130, shipped: 129, delivered: 126, items: [[Linen apron, 1], [Stoneware bowl, 4]]}
  - {number: "1047", name: Tomas Lind, email: tomas@example.com, placed: 12, shipped: 11, delivered: 8, items: [[Waxed canvas jacket, 1]]}
  - {number: "1051", name: Priya Nair, email: priya@example.com, placed: 7, shipped: 6, delivered: 3, items: [[Stoneware bowl, 4], [Enamel kettle, 1]]}
  - {number: "1058", name: Priya Nair, email: priya@example.com, placed: 3, shipped: 2, items: [[Merino blanket, 1]]}
  - {number: "1060", name: Sam Whitaker, email: sam@example.com, placed: 0, items: [[Two-person tent, 1], [Steel flask, 2]]}
  - {number: "1003", name: Elena Ruiz, email: elena@example.com, placed: 62, shipped: 61, delivered: 57, items: [[Chef's knife, 1]]}

# Earlier conversations: [days ago, channel, author or null for the customer, text].
history:
  maya@example.com:
    - [14, chat, null, "Hi, order 1042 should have been here by now. Can you check?"]
    - [14, chat, Support, "Sorry about the wait. The carrier still has it, so please give it three more days."]
    - [10, email, null, "It has been four more days and there is still no sign of my cookware set."]
    - [10, email, Support, "We have asked the carrier to trace the parcel."]
    - [6, chat, null, "Third time asking about order 1042. It was meant to be a wedding present."]
    - [6, chat, Support, "I'm so sorry, Maya. I will refund the full $200 by tomorrow."]
  tomas@example.com:
    - [7, email, null, "The jacket from order 1047 came with a torn lining."]
    - [7, email, Support, "That should never have left the warehouse. We'll refund $148 to your card within two days."]

story:
  email: maya@example.com
  subject: Still waiting
  mail: |
    Hello,

    This is the fourth time I am writing. My order still has not arrived and I have not seen any money either.

    Maya
  chat: Hi, any news on my refund?
  # Left for the newcomer to decide.
  pending: {email: tomas@example.com, subject: My jacket, mail: "Hello, I am still waiting for my refund. Any news?"}

# The demo's second story, which brings its own customer, product and return instructions.
second_story:
  name: Ruth Adler
  email: ruth@example.com
  product:
    handle: fisherman-sweater
    title: Fisherman sweater
    type: Knitwear
    currency: USD
    description: A heavy rib knit in undyed lambswool. Wash it by hand in cool water and dry it flat.
    option_names: [Size]
    variants:
      - {options: [S], price: "96.00", in_stock: true}
      - {options: [M], price: "96.00", in_stock: true}
      - {options: [L], price: "96.00", in_stock: true}
      - {options: [XL], price: "96.00", in_stock: false}
  orders:
    - {number: "1049", placed: 9, shipped: 8, delivered: 5, items: [[Fisherman sweater - M, 1, "96.00"]]}
    - {number: "1059", placed: 2, shipped: 1, items: [[Steel flask, 1]]}
  return_instructions: Print a prepaid label at https://example.com/returns and drop the parcel at any UPS store.
  subject: Two things
  mail: |
    Hi,

    The sweater is lovely but too tight. Could I exchange it for a size L?

    Also, has my flask been sent yet?

    Ruth
  answer: Yes please.
  chat: ["Is the fisherman sweater in stock in XL?", "How do I wash the fisherman sweater?"]

# A month of conversations for the console's charts. ITEM is what the customer bought, and `first` what they asked days before.
first_names: [Ada, Bruno, Chloe, Dara, Emil, Farah, Goran, Hana, Ines, Jonas, Kofi, Lena, Marco, Noor, Oscar, Pia]
last_names: [Abara, Berg, Costa, Duval, Engel, Fraser, Gupta, Haddad, Ito, Jensen, Kim, Lopez]
conversations:
  - {weight: 9, status: shipped, says: ["Where is my order?", "Great, thanks!"]}
  - {weight: 6, status: shipped, says: ["Has my ITEM been sent yet?"]}
  - {weight: 3, status: shipped, first: "When will my order arrive?", says: ["Any news on my ITEM?"]}
  - {weight: 5, status: delivered, says: ["My ITEM arrived damaged, I would like a refund", "Yes please"]}
  - {weight: 4, status: delivered, says: ["I would like to return the ITEM", "Yes"]}
  - {weight: 2, status: paid, says: ["Please cancel my order", "Yes"]}
  - {weight: 4, status: delivered, says: ["How long do I have to return something?", "Thank you"]}
  - {weight: 3, status: delivered, says: ["Do you ship to Canada?"]}
  - {weight: 3, status: delivered, says: ["I forgot my password", "That worked, thanks"]}
  - {weight: 2, status: delivered, says: ["Can I speak to a person please?"], staff: "Of course. What can I do for you?"}
  - {weight: 1, status: shipped, says: ["This is a disgrace, you are useless. Worst shop ever!"], staff: "I am sorry. I have looked into it, and your parcel is on its way."}
  - {weight: 1, status: delivered, says: ["Can you sharpen my old knives?"], staff: "We do sharpen knives. Post them to our workshop in a padded box, and they come back within ten days for $8 each."}
  - {weight: 1, status: delivered, says: ["Do you offer a knife sharpening service?"], staff: "Yes, our workshop sharpens knives for $8 each. It takes up to ten days."}
