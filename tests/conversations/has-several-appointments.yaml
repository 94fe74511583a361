# Invented conversations with the business in two-studios; the expectations are model-labelled.
now: 2027-03-02T09:00:00-05:00
data: {business: two-studios/business.yaml, customers: two-studios/customers.csv, appointments: two-studios/appointments.csv}
conversations:
  - name: cancels everything, after hearing it all read back
    as: 1
    turns:
      - {say: cancel everything, reply: [March 4, March 9, March 16, "Shall I cancel all 3?"]}
      - {say: yes, actions: [appointment_cancelled, appointment_cancelled, appointment_cancelled]}
  - name: thinks better of cancelling both
    as: 2
    turns:
      - {say: please cancel both my appointments, reply: Shall I cancel both}
      - {say: no, reply: were not cancelled}
  - name: cancels all but one
    as: 1
    turns:
      - {say: cancel everything except thursday, reply: [March 9, March 16], reply_lacks: Thursday}
  - name: names the one to keep at the read-back
    as: 1
    turns:
      - say: cancel all of my appointments
      - {say: keep the first one, reply: Shall I cancel both, reply_lacks: Thursday}
      - {say: yes, actions: [appointment_cancelled, appointment_cancelled], reply_lacks: Thursday}
  - name: picks two by number
    as: 1
    turns:
      - {say: cancel my appointment, reply: Which appointment}
      - {say: 1 and 3, reply: [March 4, March 16], reply_lacks: March 9}
  - name: widens one to all
    as: 1
    turns:
      - {say: cancel thursday, reply: Shall I cancel it}
      - {say: "no, all of them", reply: Shall I cancel all 3}
  - name: cancels two, of which one is inside the cut-off
    as: 4
    turns:
      - {say: cancel all my bookings, reply: too close for me to cancel}
      - {say: yes, actions: [ticket_created, appointment_cancelled], reply: still stands}
  - name: moves the next one
    as: 1
    turns:
      - {say: move my next appointment to friday, reply: ["from Thursday, March 4", Shall I move it]}
  - name: wants to move both
    as: 2
    turns:
      - {say: move both to next week, reply: [one appointment at a time, Which appointment]}
  - name: wants another service in place of one
    as: 2
    turns:
      - {say: change my deep tissue to a sports massage, reply: can't change the service}
