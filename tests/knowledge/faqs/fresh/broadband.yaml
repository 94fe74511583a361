# Invented and model-labelled, after every constant was fixed. Choose nothing by its scores.
articles:
  - title: How long does installation take?
    answer: An engineer comes within ten working days and needs about two hours. Somebody over 18 must be at home.
    ask: [how soon can I get connected, do I need to be in for the engineer, how long will the install be]
  - title: How do I change my wifi password?
    answer: Open the app, choose Network and then Edit. Every device will need the new password.
    ask: [change wifi password, I want a different wireless key, where do I edit the network password]
  - title: My connection is slow
    answer: Restart the router and test with a cable. If you get under half your plan's speed, we send an engineer free.
    ask: [internet is really slow, videos keep buffering, "I'm not getting the speed I pay for"]
  - title: Can I use my own router?
    answer: Yes, if it supports PPPoE. The login details are in your welcome email.
    ask: [do I have to use your router, where are my pppoe details, will a third party router work]
  - title: When is my bill due?
    answer: We collect by direct debit on the first of each month. You can pick another date in the app.
    ask: [what day do you take payment, can I move my billing date, when does the direct debit go out]
  - title: I am moving house
    answer: Tell us three weeks ahead and we move your service for free. If we do not cover the new address, you can leave without a fee.
    ask: [can I take my broadband to my new flat, "we're relocating next month, what do I do?", is there a charge for moving home]
  - title: Is there a data cap?
    answer: No. Every plan is unlimited, and we never throttle.
    ask: [is it unlimited, is there a download limit, do you throttle heavy users]
  - title: Can I have a static IP address?
    answer: Yes, for £5 a month. Order it in the app.
    ask: [do you offer fixed ip, how much is a static ip, I need a static IP for work]
  - title: Is there a fee for leaving early?
    answer: You pay £10 for each month left on your contract.
    ask: [what is the early termination charge, what does it cost to get out of my contract, do I pay if I leave early]
  - title: How do I block adult sites?
    answer: Turn on Family Filter in the app. It covers every device in the home.
    ask: [do you have parental controls, stop my kids seeing porn, how do I turn on the family filter]
  - title: Can I keep my landline number?
    answer: Yes, with the £7 phone add-on. Moving a number takes five days.
    ask: [can I port my home phone number, will I lose my landline number, how long does a number transfer take]
unanswerable: [my bill is wrong, the engineer never showed up, do you support IPv6, do you sell mobile plans, my router is on fire, how do I change my account name, do you offer TV packages, how do I block nuisance calls, is there a student discount, can I get a paper bill, is there an outage in Leeds, the engineer drilled through my pipe, what is your postal address, can I get a second router, who owns the company, how long is the contract]
