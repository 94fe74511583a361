"""What is particular to one language: spelling, dates, names, consent and the plainest emergencies."""
