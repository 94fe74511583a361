# Invented and model-labelled. Most `unanswerable` questions are on the subject of an article that does not answer them.
articles:
  - title: What time is check-in and check-out?
    answer: Rooms are ready from 3pm and must be left by 11am. A late check-out until 2pm costs £25.
    ask: [when is check in, what time do we have to be out of the room, can I get a late checkout, "Hi, we land at noon. From when can we check in?"]
  - title: Is breakfast included?
    answer: Breakfast is included in flexible rates, and otherwise costs £14. It is served from 7 to 10 in the conservatory.
    ask: [does the rate include breakfast, how much is breakfast, what time is breakfast served, do we get brekkie with the room]
  - title: Can I bring my dog?
    answer: Dogs are welcome in ground-floor rooms for £15 a night. They may not enter the restaurant.
    ask: [are dogs allowed, are you pet friendly, "We have a small spaniel, can she stay with us?", is there a charge for dogs]
  - title: Do you have a swimming pool?
    answer: Yes, a heated indoor pool, open from 6am to 9pm. Children under 14 need an adult with them.
    ask: [is there a pool, when does the pool close, can kids use the pool alone, can we go for a swim]
  - title: Can I cancel my reservation?
    answer: Flexible rates can be cancelled free until 6pm the day before. Saver rates are not refundable.
    ask: [cancel my reservation, I need to cancel our stay, what is the cancellation policy, is it free to cancel]
  - title: How do I get there from the airport?
    answer: Our shuttle leaves terminal 2 every half hour and is free. A taxi takes twenty minutes.
    ask: [is there an airport shuttle, do you do airport transfers, how long is the taxi from the airport]
  - title: Is there wifi in the rooms?
    answer: Yes, free throughout the hotel. Sign in with your room number and surname.
    ask: [do you have wifi, how do I log on to the internet, is the wi-fi free]
  - title: Can I leave my luggage?
    answer: Reception keeps bags for free on the day that you arrive or leave.
    ask: [can you store our suitcases after checkout, do you have luggage storage, somewhere to drop my bags]
  - title: Do you have cots for babies?
    answer: Travel cots and high chairs are free. Ask when you book, since we have only four.
    ask: [can we get a crib in the room, "I'm travelling with a baby, is there a cot?", do you have high chairs]
  - title: Is smoking allowed?
    answer: Only in the courtyard. Smoking or vaping in a room brings a £150 cleaning charge.
    ask: [can I smoke in my room, where can I vape, is there a smoking area]
  - title: Do you take a deposit?
    answer: We hold £50 on your card at arrival, and release it within five days of your leaving.
    ask: [is there a security deposit, when do I get my deposit back, why is there a £50 hold on my card]
unanswerable: [is the breakfast halal, how deep is the pool, do you give swimming lessons in the pool, is there a vet nearby for my dog, the wifi in my room keeps dropping and I am furious, you lost my luggage, is there a safe in the rooms, do the rooms have air conditioning, how do I get there from the train station, what time does the bar close, do you have a babysitter, my card was stolen from the room, can I add a night to my reservation, do you have a gym, can I check in online, the smoke alarm is beeping, I found a hair in my breakfast, is there a hot tub, do you take bitcoin, can I bring my own wine, someone's dog bit me in the lobby, what time is it, do you have a pool table, is there a kettle in the room]
