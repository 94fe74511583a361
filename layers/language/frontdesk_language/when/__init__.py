"""Dates and times as customers give them. Every function here takes text from `spelling.plain`."""

from frontdesk_language.when.finder import find_mentions
from frontdesk_language.when.mention import Mention
from frontdesk_language.when.moves import split_move
from frontdesk_language.when.wish import mentioned, wish

__all__ = ["Mention", "find_mentions", "mentioned", "split_move", "wish"]
