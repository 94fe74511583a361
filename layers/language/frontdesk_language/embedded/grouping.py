"""Settles each part's label, and joins the parts that make one request."""

from dataclasses import dataclass

from frontdesk_language.embedded.labels import BOOKING, KIN, REASONS, SCHEDULING, TASK_OF, TOPIC_OF
from frontdesk_language.embedded.likeness import services_holding, services_sharing_most
from frontdesk_language.embedded.message import Message
from frontdesk_language.embedded.tagger import Part
from frontdesk_language.embedded.words import spelled
from frontdesk_language.locales.en import cues
from frontdesk_language.locales.en.choice import find_choice

SURE = 0.5
"""Below this a part asks for nothing, and a message gets a question back."""
SURE_OF_A_VISIT = 0.4
"""A wrong guess about an appointment costs little, as it is read back."""
SURE_OF_A_PERSON = 0.65
WORTH_NOTING = 0.25
"""An allergy that is lost costs more than chatter that is kept."""
_ARRANGING = ("book", "reschedule", "join_waitlist")


@dataclass
class Group:
    label: str
    parts: list[Part]

    @property
    def confidence(self) -> float:
        return max(_pooled(part, self.label) for part in self.parts)

    @property
    def text(self) -> str:
        return spelled([word for part in self.parts for word in part.words])[0]

    @property
    def services(self) -> set[frozenset[str]]:
        return {word.values for part in self.parts for word in part.words if word.mark == "service"}


def grouped(message: Message) -> list[Group]:
    groups: list[Group] = []
    for part in message.parts:
        group = Group(_label(message, part), [part])
        for earlier in reversed(groups):
            if label := _as_one(message, earlier, group, adjacent=earlier is groups[-1]):
                earlier.label = label
                earlier.parts.append(part)
                break
        else:
            groups.append(group)
    substantial = [group for group in groups if group.label not in ("off_topic", "unclear", "greeting", "thanks")]
    return [group for group in groups if group.label not in ("off_topic", "unclear") or not substantial]


def _pooled(part: Part, label: str) -> float:
    return max([part.share(label), *(part.share(*kin) for kin in KIN if label in kin)])


def _has_details(message: Message, part: Part) -> bool:
    named = any(
        word.mark in ("service", "provider", "location") and word.role in ("", "u", "v", "x") for word in part.words
    )
    return named or any(time.part is part and time.role != "s" for time in message.times)


def _is_only_a_time(message: Message, part: Part) -> bool:
    times = [time.mention for time in message.times if time.part is part and (time.role != "s" or time.mention.zone)]
    return bool(times) and sum(len(message.masked[each.start : each.end].split()) for each in times) >= len(part.words)


def _label(message: Message, part: Part) -> str:
    label, situation = part.label, message.situation
    text = spelled(part.words)[0]
    is_arranging = (
        situation.flow in _ARRANGING if situation.flow else situation.expecting in ("date_time", "confirmation")
    )
    if situation.expecting == "description" and (label in (*REASONS, "off_topic", "set") or label in TOPIC_OF):
        return "problem"
    if len(message.parts) > 1 and label in (*TOPIC_OF, *REASONS) and _is_only_a_time(message, part):
        return "set"  # the end of a request, cut off from it
    is_short = len(part.words) <= 4 and label in (*REASONS, "me", "off_topic", "services") and "?" not in text
    if (
        situation.expecting == "service"
        and is_short
        and situation.business
        and services_holding(text, situation.business.services)
    ):
        return "set"
    after_a_yes = message.parts[0].label == "yes" and part is not message.parts[0] and situation.flow == "book"
    if label == "set" and after_a_yes and cues.ADDS.match(text) and any(w.role in ("u", "v", "f") for w in part.words):
        for word in part.words:  # "yes, and Maya at 3.50"
            word.role = "f" if word.role == "v" and not word.mark else word.role
        return "book.also"
    if (
        label == "me"
        and is_arranging
        and not any(word.role == "n" or word.mark for word in part.words)
        and len(part.words) > 2
    ):
        return "note"
    if label == "remark" and part.share("note", "symptom") >= WORTH_NOTING:
        return "note"
    names_one = _has_details(message, part) or find_choice(text, situation)
    if situation.flow == "cancel_appointment" and text.startswith("keep ") and names_one and " it " not in f"{text} ":
        return "set"  # one of several that were read back
    if label == "refrain" and situation.last == "ticket" and not situation.flow and len(message.parts) == 1:
        return "undo"
    if label not in ("human", *TASK_OF) and is_arranging and cues.FLAGS["other_provider"].search(text):
        return "set"
    if label == "drop" and cues.WAITLIST.search(text) and situation.flow != "join_waitlist":
        return "no"  # it turns down only the waitlist
    if label == "move" and is_arranging and situation.flow != "reschedule":
        means_another = cues.AN_EXISTING_ONE.search(message.masked) or any(word.role == "e" for word in part.words)
        return label if means_another and situation.flow else "set"
    if label == "report" and (
        " my " in f" {text} " if not situation.is_staff else any(w.role == "o" for w in part.words)
    ):
        return "ticket.status"
    if (
        label == "off_topic"
        and situation.expecting == "date_time"
        and len(part.words) < 6
        and _has_details(message, part)
    ):
        return "set"
    if (
        label == "off_topic"
        and "?" not in text
        and sum(w.text.strip(".,!") in message.known_words for w in part.words) < 2
    ):
        return "unclear"
    needed = SURE_OF_A_PERSON if label in ("human", "angry") else SURE_OF_A_VISIT if label in SCHEDULING else SURE
    if _pooled(part, label) >= needed and (needed >= SURE or part.share("off_topic") < SURE_OF_A_VISIT / 2):
        return label
    if (
        situation.expecting == "service"
        and situation.business
        and services_sharing_most(text, situation.business.services)
    ):
        return "set"
    if _has_details(message, part) and (is_arranging or label in (*BOOKING, "set")):
        return "set"
    return "question" if part.share(*TOPIC_OF) >= SURE / 2 else "remark" if label in REASONS else "unclear"


def _as_one(message: Message, one: Group, other: Group, *, adjacent: bool) -> str | None:
    """The label that two groups share, if they are one request."""
    labels = {one.label, other.label}
    different_services = bool(one.services and other.services) and not any(
        mine & theirs for mine in one.services for theirs in other.services
    )
    if other.label == "book.also":
        # A service may have "and" in its name.
        is_same = one.services and one.services == other.services and len(other.parts[0].words) <= 4
        return one.label if is_same and adjacent and not any(w.role == "f" for w in other.parts[0].words) else None
    if "set" in labels and labels & {*SCHEDULING, "choose"}:
        return (labels - {"set"}).pop()
    if labels <= {*SCHEDULING} and different_services:
        return None
    if labels <= {*BOOKING}:
        return min(labels, key=("book.also", "book.held", "book.again", "book", "times", "more").index)
    if labels <= {*SCHEDULING} and cues.SECOND_THOUGHTS.match(other.text):
        return other.label  # the request taken back still says which appointment "it" is
    if (one.label, other.label) == ("book", "move") and not cues.AN_EXISTING_ONE.search(other.text):
        return "book"  # "... actually, make that Thursday"
    if (one.label, other.label) == ("no", "set") and one.text == "no" and other.parts[0].words[0].text.endswith("er"):
        return "set"  # "no earlier than 11"
    if "move" in labels and labels & {*BOOKING} and not cues.ANOTHER.search(other.text):
        return "move"
    if one.label == "move" and other.label in ("cancel", "cancel.all"):  # "I can't make Friday, please cancel it"
        wants_a_time = any(time.part in one.parts and time.role == "" for time in message.times)
        return None if wants_a_time and len(message.times) > 1 else other.label
    if labels == {"cancel", "cancel.all"}:
        return "cancel.all"
    if "ticket.status" in labels and labels & {"problem", "billing"} and not cues.ANOTHER.search(other.text):
        return "ticket.status"  # the problem only says which ticket
    if labels == {"problem", "billing"}:
        return "billing"
    if len(labels) > 1:
        return None
    if one.label == "cancel":
        dated = [group for group in (one, other) if any(time.part in group.parts for time in message.times)]
        return None if len(dated) == 2 else one.label
    if one.label in TOPIC_OF or one.label == "services":
        leads_in = (
            one.text[-1] != "?" and not cues.OPENS_A_QUESTION.match(one.text) and not cues.ANOTHER.search(other.text)
        )
        return (
            one.label if adjacent and (leads_in or len(other.parts[0].words) < 3) and not different_services else None
        )
    return one.label if adjacent or one.label in TASK_OF or one.label in ("set", "me", "human") else None
