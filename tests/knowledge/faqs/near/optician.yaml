# Invented and model-labelled. Most `unanswerable` questions are on the subject of an article that does not answer them.
articles:
  - title: How much is an eye test for a child?
    answer: Tests are free for under-16s, and for students under 19.
    ask: [do kids pay for eye tests, what does a sight test cost for my 8 year old, are children's eye tests free]
  - title: Can I wear contact lenses if I have astigmatism?
    answer: Yes. Toric lenses correct most astigmatism, and we fit both daily and monthly ones.
    ask: ["I've got astigmatism, can I have contacts?", do you do toric lenses, contacts for astigmatism]
  - title: Can I drive after dilating drops?
    answer: No. Your sight stays blurred for about four hours, so arrange a lift and bring sunglasses.
    ask: [am I ok to drive home after the drops, how long do the eye drops blur your vision, "I'm having my pupils dilated, can I drive?"]
  - title: How long do new glasses take?
    answer: Single-vision glasses take a week and varifocals two. We text you when they are ready.
    ask: [when will my specs be ready, how long for varifocals, what's the wait for new glasses]
  - title: Do you repair frames?
    answer: We replace screws and nose pads for free while you wait. Soldering costs £25 and takes five days.
    ask: [can you fix my glasses, a screw fell out of my frames, how much is a frame repair]
  - title: Can I have a copy of my prescription?
    answer: You get one after every test. Ask at the desk for another; there is no charge.
    ask: [I lost my prescription can I get another, I need a copy of my prescription, do you charge for a duplicate prescription]
  - title: Where can I park?
    answer: The multi-storey on Mill Lane is two minutes away and costs £1.50 an hour. We have one disabled bay at the rear.
    ask: [is there parking, how much is the car park, do you have disabled parking]
  - title: How often should I have an eye test?
    answer: Every two years, or every year if you have diabetes or are over 70.
    ask: [how regularly do eyes need checking, "I'm diabetic, how often do I need a test?", is every two years enough]
  - title: Can you put new lenses in my own frames?
    answer: Usually, for £30 plus the lenses, at your own risk.
    ask: [can I reuse my old frames, do you reglaze, new lenses in existing glasses]
  - title: What if I am late?
    answer: We can wait ten minutes. After that we have to rebook you.
    ask: [what happens if I arrive late, "I'm running 5 minutes late, is that ok?", is there a grace period for lateness]
unanswerable: [is there a height limit in the multi-storey, can I park a bicycle there, I got a parking ticket because you ran late, can I swim in contact lenses, how much are contact lenses, how long does an eye test take, do you sell eye drops, my new glasses give me headaches, do you stock Ray-Ban frames, do you repair hearing aids, how much is a hearing test, my prescription is wrong and I want to complain, can I drive with one eye, do you do laser eye surgery, are you open late, what causes astigmatism, do you have frames for toddlers, which tram stops near you, my eye is red and painful, do you sell sunglasses, can I pay for glasses monthly, do you test for colour blindness]
