# Invented conversations with the invented business in coffee; the expectations are model-labelled.
now: 2027-03-02T09:00:00-05:00
data:
  business: coffee/business.yaml
  customers: coffee/customers.csv
  knowledge: coffee/knowledge.md
  tickets: coffee/tickets.csv
conversations:
  - name: wants no more mail, which is not the subscription
    turns:
      - say: stop sending me emails
        cites: How do I unsubscribe from marketing emails?
        reply_lacks: subscription
  - name: wants to be unsubscribed, which cancels nothing unasked
    as: 1
    turns:
      - say: just unsubscribe me
        cites: How do I unsubscribe from marketing emails?
        reply_lacks: ticket
  - name: says hello
    turns:
      - {say: hi, reply: Northwind Coffee Co., reply_lacks: [appointment, Co..]}
  - name: cancels an order
    turns:
      - {say: cancel my order, cites: "Can I cancel an order?", reply_lacks: appointment}
  - name: asks the hours
    turns:
      - {say: "What are your hours?", reply: "9:00 AM to 5:00 PM", reply_lacks: [password, appointment]}
  - name: wants money back for damaged goods, which is not a billing fault
    as: 3
    turns:
      - {say: "my grinder arrived broken, I want my money back", actions: ticket_created, reply_lacks: [your bill, billing]}
