# Invented and model-labelled. Most `unanswerable` questions are on the subject of an article that does not answer them.
articles:
  - title: How long does delivery take?
    answer: Plants leave the nursery on Mondays and Wednesdays, and reach you two days later. We do not dispatch in a hard frost.
    ask: [how long is shipping, how many days until it arrives, delivery time, what days do you dispatch]
  - title: How much is delivery?
    answer: It is £6, or free when you spend £50. Trees travel on a pallet for £30.
    ask: [what does shipping cost, do you do free delivery, postage charges]
  - title: What is your returns policy?
    answer: Pots and tools can be returned unused within 28 days for a refund. Living plants cannot be returned.
    ask: [can I return a pot, how long do I have to send something back, do you give refunds, I want to return some shears]
  - title: My plant arrived damaged
    answer: Send us a photo within 48 hours and we will replace it. Keep the box until you hear from us.
    ask: [the fern came with snapped stems, my plant was broken in the post, what if it turns up damaged]
  - title: How do I change my delivery address?
    answer: Open Account, then Addresses. For an order already placed, write to us before it is packed.
    ask: [change my address, "I've moved, how do I update my address?", I put the wrong address on my order]
  - title: How do I turn off text notifications?
    answer: Reply STOP to any message, or untick SMS under Account, then Preferences. Promotions end within two days.
    ask: [quit texting me, I don't want any more sms from you, opt out of texts, turn off notifications]
  - title: Can I pause my plant club subscription?
    answer: Yes, for up to three months, from the Club page of your account. You are not billed while it is paused.
    ask: [pause my subscription, can I skip a month of plant club, put my membership on hold]
  - title: I forgot my password
    answer: Use the link under the sign-in form. The email arrives in a few minutes and is valid for 24 hours.
    ask: [reset password, "can't remember my password", how do I get a new password, "I can't log in"]
  - title: Are your plants safe for cats?
    answer: Each plant's page says whether it is toxic to pets. Lilies are deadly to cats, so we mark them in red.
    ask: [which plants are pet safe, "I have a kitten, are lilies ok?", is it poisonous to cats]
  - title: Can I add a gift message?
    answer: Yes, up to 200 characters at checkout. We leave the prices off the packing slip.
    ask: [can you include a note with a present, will the price show if it's a gift, add a gift note]
  - title: How do I use a discount code?
    answer: Enter it in the basket before paying. Only one code works on an order, and none on sale items.
    ask: [where do I put my promo code, can I use two codes, does my coupon work on sale items]
  - title: Do you ship abroad?
    answer: No. Plant health rules limit us to mainland Britain.
    ask: [do you deliver to France, international shipping, can you send to Ireland]
  - title: Is your compost peat free?
    answer: Yes. We grow everything in coir and composted bark.
    ask: [do you use peat, what is your compost made of]
unanswerable: [you took the money from my account three times and I want it back now, my refund still hasn't arrived after a month, the delivery driver damaged my gate, how do I change my email address, what is your address, do you sell gift cards, is there a discount for pensioners, how often should I water my plant, my plant has aphids, how much is the plant club, someone hacked my account, delete my account, do you sell cat grass, how much is a bag of compost, which courier do you use, what is your privacy policy, how long do orchids flower, can I collect my order, when are you open, the discount you advertised is a scam, can I pay on delivery, do you gift wrap, I got somebody else's order, how much is a lemon tree]
