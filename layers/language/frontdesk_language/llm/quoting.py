"""Finds what the model quotes in what was written."""

import re

from frontdesk_language.locales.en.contact import find_contacts
from frontdesk_language.retrieval_words import terms


class Unfounded(Exception):
    """The output is malformed, or states something the message does not. The text holds none of the customer's."""


def own_words(quote: str, text: str) -> str:
    """Staff read this as the customer's words, so the whole message stands in for a quote that is only close."""
    quote = quote.strip()
    if quote and quote in text:
        return quote
    if found := as_written(quote, text):
        return found
    quoted = set(terms(quote))
    if 2 * len(quoted & set(terms(text))) < len(quoted):
        raise Unfounded("quotes words that nobody wrote")
    return text


def as_written(value: str, text: str) -> str | None:
    """The stretch of `text` with these words, whatever the case and punctuation."""
    words = r"\W+".join(re.findall(r"\w+", value))
    # Whole, so that customer 5 is not found in 12345 or 5.50, nor Ann in ann@example.com.
    found = words and re.search(rf"(?<![\w@+])(?<!\w[.-]){words}(?![\w@]|[.-]\w)", text, re.IGNORECASE)
    return found[0] if found else None


def value_in(name: str, value: str, text: str) -> str | None:
    """The value to keep for a detail of this name, or None if the text does not hold it."""
    if name == "phone":
        runs = (re.sub(r"\D", "", run) for run in re.findall(r"\d[\d ().-]*\d", text))
        return value if re.sub(r"\D", "", value) in runs else None
    if name == "email":
        addresses = [address for *_, kind, address in find_contacts(text, expects_email=True) if kind == "email"]
        return value.lower() if value.lower() in addresses else None
    found = as_written(value, text)
    # The model's capitals are welcome in a name that was typed without any.
    return value if found and value.casefold() in text.casefold() else found
