# Invented and model-labelled, after every constant was fixed. Choose nothing by its scores.
articles:
  - title: Do I need to book a climbing session?
    answer: Not if you have climbed with us before. Beginners must book an induction, which takes 45 minutes.
    ask: [can I just turn up, do I have to book in advance, "I've never climbed before, what do I need to do?", how long is the induction]
  - title: Can I hire shoes and a harness?
    answer: Shoes are £4 and harnesses £3. Chalk is free.
    ask: [do you rent climbing shoes, how much is harness hire, "I don't have any gear, can I borrow some?"]
  - title: What is the minimum age?
    answer: Children can climb from five, with an adult watching. From fourteen they may come alone after passing a test.
    ask: [how old do you have to be, can my 6 year old climb, can teenagers come on their own]
  - title: How do I freeze my membership?
    answer: Email us before the 25th. A freeze costs £5 a month, or nothing if you are injured.
    ask: [freeze my membership, "I broke my ankle, can I suspend my membership?", how much does it cost to pause]
  - title: How do I end my membership?
    answer: Give thirty days' notice through the members' page. There is no leaving fee.
    ask: [I want to cancel my membership, what is the notice period, is there a fee for quitting]
  - title: Are there showers and lockers?
    answer: Both changing rooms have showers. Lockers take your own padlock.
    ask: [can I shower afterwards, do I need a padlock, where can I keep my valuables]
  - title: Do you host birthday parties?
    answer: Yes, for up to twelve children at weekends. Ninety minutes with an instructor costs £160.
    ask: [can my daughter have her party there, how much is a birthday party, do you do kids parties]
  - title: How often are the routes changed?
    answer: We reset one wall every Tuesday, so the whole centre is new every eight weeks.
    ask: [when do you set new problems, how often do you reset the walls, are there new routes this week]
  - title: When is it quietest?
    answer: Weekday mornings. We are busiest from 6 to 8 in the evening.
    ask: [when is it least busy, is it crowded in the evening, best time to avoid the crowds]
  - title: I left something behind
    answer: Lost property is kept at the desk for a month, and then given to charity.
    ask: [do you have a lost and found, I think I left my hoodie there yesterday, how long do you keep lost property]
unanswerable: [do you resole shoes, how high are the walls, is there a weight limit, the showers were freezing today, how much is membership, someone broke into my locker, do you run yoga classes, is there a cafe, can I climb while pregnant, do you do outdoor trips, you billed me after I left and I want my money, can I transfer my membership to a friend, do you host competitions, is there parking, how do I become an instructor, what is the square root of 81]
