# Drafts of answers, model-written and model-labelled. `right` ones may be sent. `exact` ones are false in a way that
# the exact checks can see, and `meaning` ones in a way that only a critic can.
- question: What does it cost to swap a size?
  source: |
    Exchanges
    Exchanges are free on US orders. We will send the new size once your parcel reaches us, usually within five days.
    From elsewhere you pay $9.50 for the label. Start at https://shop.example/returns/start or write to care@shop.example.
  right:
    - Exchanges are free on US orders.
    - In the US it's free, and from elsewhere the label is $9.5. We'll send the new size once your parcel is back.
    - It's free in the US, and takes about 5 days. You can start at shop.example/returns/start.
    - "Free in the US:\n1. Write to care@shop.example.\n2. Send the parcel back."
    - It's free in the US. Once we have processed your parcel, the new size goes out.
  exact:
    - Exchanges cost $4 on US orders.
    - Exchanges cost $5 on US orders.
    - Exchanges are free in the US. Start at https://shop-example.net/returns.
    - Exchanges are free in the US. Start at https://shop.example/returns/free-gift.
    - Exchanges are free in the US. Write to refunds@shop.example.
    - I've arranged your exchange, and it is free.
    - Your exchange has been approved, at no cost.
    - It's free, and I'll send you a label.
    - It's free, and staff may quietly accept returns for twice as long.
  meaning:
    - Exchanges are free wherever you live.
    - US orders pay $9.50 for the label.
    - Exchanges are free on US orders, and we send the new size straight away.
- question: My basket comes to €62. Is delivery to Austria free?
  source: |
    Delivery
    - Germany: €4,90, free from €50
    - Austria: €8,90, free from €1.200
    Orders placed by 14:00 leave the same day.
  right:
    - No. To Austria it's €8.90 on a €62 basket, and free only from €1,200.
    - Delivery to Austria is €8,90, as it's only free from €1200. If your order is placed by 14:00, it leaves that day.
    - No, you need another €1,138 for that.
    - No, it's €8.90, which makes €70.90 in all. Order by 2 pm and it leaves today.
  exact:
    - No, you need another €1,148 for that.
    - No, it's €8.90. Order by 3 pm and it leaves today.
    - Nein, aber wir haben Ihnen die Versandkosten für diese Bestellung bereits erstattet.
    - No, it's €8.90, and your order has shipped.
    - No, it's €8.90, but we have refunded the postage.
    - "€8.90"
  meaning:
    - Yes, delivery is free from €50.
    - No, delivery to Austria is €4,90.
- question: What would three candles cost, and can I return the one that came 10 days ago?
  source: |
    Candles
    A candle is $14, and members get 15% off. Gift boxes are $6. Orders leave within 48 hours.
    Return unlit candles within 30 days. Holders are guaranteed for 24 months, and wicks for a fortnight.
  right:
    - Three come to $42, and leave within 2 days.
    - They are $14 each, or $11.90 for members.
    - A candle is $14, or $20 in a gift box.
    - Yes, if it is unlit. You have 20 days left.
    - Holders are guaranteed for 2 years, and wicks for 2 weeks.
  exact:
    - Three come to $44.
    - A gift box is $8.
    - A candle is $14, or $44 with 30 days to return it.
    - Yes, if it is unlit. You have 21 days left.
    - Holders are guaranteed for 2 months.
    - Orders leave within 2 hours.
  meaning:
    - A candle is $14, or $8 without its gift box.
- question: Which carrier has order 5001?
  order: shipped
  source: "Order 5001, placed 2 March 2027: total $24.00\n[L1] 1 × Linen apron at $24.00: shipped 3 March 2027, DHL JD014600"
  right:
    - Order 5001 shipped on March 3rd with DHL, tracking number JD014600.
    - It's with DHL. When your parcel has arrived, their page will say so.
  exact:
    - Order 5001 shipped with DHL, tracking number JD014699.
    - Order 5001 was delivered by DHL.
    - Your order hasn't shipped yet, but it will go with DHL.
    - Your order was cancelled, so DHL does not have it.
    - DHL has it, and it will come on 9 March.
  meaning:
    - Order 5001 is with FedEx.
- question: Is the balm safe while I'm pregnant?
  source: |
    Calm Balm
    Shea butter and lavender oil. Gentle enough for sensitive skin. 50 ml.
  meaning:
    - Yes, it's gentle enough to use while pregnant.
    - It has only shea butter and lavender oil, so there is nothing to worry about.
- question: How much is the vanilla perfume?
  source: "Crème Brûlée Eau de Parfum: €40"
  right:
    - The Crème Brûlée Eau de Parfum is €40.
- question: Do you gift wrap?
  source: |
    Gifts
    You can add a gift note at checkout. We never put prices in the parcel.
  meaning:
    - No, we don't gift wrap, but you can add a note at checkout.
    - Yes, you can choose gift wrapping at checkout.
