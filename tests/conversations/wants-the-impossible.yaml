# Invented conversations with the demo business; the expectations are model-labelled.
now: 2027-03-02T09:00:00-05:00
data: demo
conversations:
  - name: a time inside another's buffer
    as: 7
    turns:
      - {say: I need a consultation at 10:45 on 4 March, reply: [gap between appointments, "Mar 4, 11:00 AM"]}
  - name: a day that the provider does not work
    as: 7
    turns:
      - {say: book a haircut for Monday, reply: ["works on Monday, March 8", "Tue, Mar 9"]}
  - name: a closed day
    as: 7
    turns:
      - {say: haircut on March 26, reply: "closed on Friday, March 26"}
  - name: the provider's time off
    as: 7
    turns:
      - {say: haircut on March 18 at 11, reply: "Mar 17, 11:00 AM", reply_lacks: Shall I}
  - name: the past
    as: 7
    turns:
      - {say: haircut yesterday at 3, reply: already passed}
  - name: beyond the horizon
    as: 7
    turns:
      - {say: haircut on September 14, reply: 60 days ahead}
  - name: too soon
    as: 7
    turns:
      - {say: massage today at 9:30, reply: an hour's notice}
  - name: an hour that the clocks skip
    as: 7
    turns:
      - {say: massage on March 14 at 2:30am, reply: clocks go forward}
  - name: two places at once
    as: 2
    turns:
      - {say: haircut on Friday at 2:30pm, reply: already have an appointment}
  - name: a service that is not offered
    as: 7
    turns:
      - {say: I'd like to come in for a facial, reply: [don't list "facial", Which service]}
  - name: a provider who does not offer it
    as: 2
    turns:
      - {say: move my massage to Luis, reply: doesn't offer Massage, reply_lacks: already at that time}
  - name: a cancellation inside the cut-off
    as: 6
    turns:
      - {say: cancel today's haircut, actions: ticket_created, reply: [24 hours' notice, still stands]}
  - name: a cancellation of nothing
    as: 7
    turns:
      - {say: cancel my appointment, reply: can't find any upcoming}
  - name: a booking on a disabled account
    as: 3
    turns:
      - {say: book me a haircut please, reply: disabled}
      - {say: yes, handoff: true}
  - name: a held time that is not held
    as: 7
    turns:
      - {say: Book the time held for me, reply: No time is being held}
  - name: wants a repeating booking
    as: 7
    turns:
      - {say: haircut every other friday at 4, reply: [one visit at a time, Shall I book it]}
  - name: books for two
    as: 7
    turns:
      - {say: book a massage for me and my husband on thursday at 2, reply: come to that next}
      - {say: yes, actions: appointment_booked, starts: 2027-03-04 14:00, reply: for your husband}
      - {say: yes, actions: appointment_booked, starts: 2027-03-04 15:00}
