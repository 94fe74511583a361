"""Dates and times as customers give them. Every function here takes text from `spelling.plain`."""

from frontdesk_language.locales.en.when.finder import find_mentions
from frontdesk_language.locales.en.when.mention import Mention
from frontdesk_language.locales.en.when.wish import mentioned, wish

__all__ = ["Mention", "find_mentions", "mentioned", "wish"]
