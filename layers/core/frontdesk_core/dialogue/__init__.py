"""Tasks, the acts that a message is read as, and the pure engine that carries a conversation on."""
