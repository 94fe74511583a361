"""The default reader: no key, no network, and the same answer every time."""
