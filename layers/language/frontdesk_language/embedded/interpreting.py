"""Turns the groups of a message into acts."""

from itertools import pairwise

from frontdesk_core.commands import Details
from frontdesk_core.dialogue.acts import (
    Act,
    Ask,
    AskStatus,
    Choose,
    Confirm,
    Deny,
    Drop,
    Handoff,
    Remark,
    Set,
    Start,
    Undo,
)
from frontdesk_core.dialogue.commands import merged
from frontdesk_core.dialogue.tasks import TASKS, Task
from frontdesk_language.embedded import slots
from frontdesk_language.embedded.grouping import Group, grouped
from frontdesk_language.embedded.labels import BOOKING, IMPLIES, REASONS, REMARK_OF, SCHEDULING, TASK_OF, TOPIC_OF
from frontdesk_language.embedded.likeness import Likeness
from frontdesk_language.embedded.message import Message, Time
from frontdesk_language.embedded.slots import LIMITS, Slots
from frontdesk_language.embedded.tagger import Part
from frontdesk_language.embedded.words import Word, spelled
from frontdesk_language.locales.en import cues
from frontdesk_language.locales.en.choice import find_choice, find_places
from frontdesk_language.locales.en.contact import customer_number, ticket_number
from frontdesk_language.matters import subject_words
from frontdesk_language.retrieval_words import terms

SURE_OF_A_WRITE, SURE_OF_A_DIGRESSION = 0.8, 0.93
"""Below these a write that needs no read-back gets one all the same. The second holds while other work is open."""
_WORTH_OFFERING = 0.12
_PLAIN: dict[str, type[Deny | Drop | Undo | AskStatus]] = {"no": Deny, "drop": Drop, "undo": Undo, "status": AskStatus}
_CONTEXT = (*REASONS, "me", "grief", "no", "doubt", "refrain", "greeting", "wait")
"""Parts that ask for nothing, but may hold a detail of the request beside them."""
_ABOUT_ONE_THEY_HAVE = ("cancel", "cancel.all", "list")


class Interpreter:
    def __init__(self, message: Message, likeness: Likeness) -> None:
        self._message, self._likeness, self._situation = message, likeness, message.situation
        self._groups = grouped(message)
        asking = [part for group in self._groups if group.label not in _CONTEXT for part in group.parts]
        self._context = [part for part in message.parts if part not in asking]
        self._scheduling = [group for group in self._groups if group.label in (*SCHEDULING, "set", "choose")]
        self.times_meant: list[Time] = []
        """The mentions that some act took, which leaves out those that are only story."""

    def acts(self) -> list[Act]:
        found = [act for group in self._groups for act in self._acts_of(group)]
        if not self._scheduling and self._situation.flow in ("book", "reschedule", "join_waitlist"):
            aside = Group("set", [])
            self._scheduling = [aside]
            if (details := Details(**self._visit(aside)[0])).given():
                found.append(Set(details=details))
        bookings = [act for act in found if isinstance(act, Start) and TASKS[act.task].skill == "book"]
        for first, other in pairwise(bookings):
            other.also = True
            _share(first.details, other.details)
        found = [each for act in found for each in _one_for_each_person(act)]
        return self._with_prices_in_context(found) + self._introduction(found)

    def _with_prices_in_context(self, acts: list[Act]) -> list[Act]:
        """ "A trim on Saturday, how much?" asks the price of that, and for a time."""
        named = next((act.details for act in acts if act.details.service_id or act.details.service_ids), Details())
        for act in acts[:]:
            if isinstance(act, Start) and act.task == "list_services" and not act.details.unknown_name:
                details = act.details
                if not (details.service_id or details.service_ids) and not act.says_more:
                    details.service_id, details.service_ids = named.service_id, named.service_ids
                    details.refers_back |= self._situation.flow == "book" and self._situation.expecting != "service"
                if details.when and details.when.days and not self._scheduling:
                    acts.append(Start(task="check_availability", text=act.text, details=details, says_more=False))
        return acts

    def _acts_of(self, group: Group) -> list[Act]:
        label, text = group.label, self._message.said(group.parts)
        implied = IMPLIES.get(label)
        if label in TASK_OF:
            return [*self._starts(group, text)]
        if label in TOPIC_OF:
            return [self._question(group, text)]
        if (
            label == "help"
            and (number := customer_number(self._message.text)) is not None
            and len(self._scheduling) == 0
        ):
            return [Start(task="view_account", text=text, details=Details(customer_id=number), says_more=False)]
        if label in REMARK_OF:
            return [self._remark(group, text)]
        if label in _PLAIN:
            return [_PLAIN[label](text=text)]
        if label in ("human", "angry"):
            return [Handoff(text=text, reason="asked" if label == "human" else "angry")]
        if label == "yes":
            return [Confirm(text=text, details=Details(**self._visit(group)[0]))]
        if label in ("choose", "choose.all"):
            return [self._choice(group, text)]
        if label == "set":
            first, *others = (Details(**each) for each in self._visit(group))
            more = [Start(task="book", text=text, details=each, also=True, says_more=False) for each in others]
            return [Set(text=text, details=first), *more]
        return [Set(text=text, details=implied)] if implied else []

    def _starts(self, group: Group, text: str) -> list[Start]:
        task = TASKS[TASK_OF[group.label]]
        if task.skill == "request":  # staff read this, so nothing is cut from its middle
            text = self._message.typed(_words(group.parts))
        filled = self._visit(group) if task.needs_services else [self._account(group, task, text)]
        if filled[0].get("field") == "billing" and task.name == "update_account":
            task = TASKS["update_billing"]
        elif task.name == "update_account" and cues.is_a_postal_address(group.text):
            filled[0]["answers"] = {"field": "other"}
        needed = SURE_OF_A_DIGRESSION if self._situation.flow not in (None, task.skill, "offer") else SURE_OF_A_WRITE
        return [
            Start(
                task=task.name,
                text=text,
                details=merged(Details(**each | self._whose(task)), IMPLIES.get(group.label)),
                also=group.label == "book.also",
                sure=group.confidence >= needed or self._situation.is_staff or bool(cues.WAITLIST.search(group.text)),
                says_more=task.skill == "request" or self._says_more(group, task),
            )
            for each in filled
        ]

    def _visit(self, group: Group) -> list[Slots]:
        """The slots of a request about appointments, once for each service that it lists."""
        message, label = self._message, group.label
        leads = bool(self._scheduling) and group is self._scheduling[0]
        words, around = _words(group.parts), _words(self._context) if leads else []
        if label == "cancel":
            words = _without_those_kept(words)
        flow = self._situation.flow
        picks = (flow == "reschedule" and self._situation.expecting == "choice") or (
            flow == "cancel_appointment"
            and (self._situation.expecting == "choice" or bool(cues.KEEPS.match(group.text)))
        )
        existing = label in _ABOUT_ONE_THEY_HAVE or (picks and label != "move")
        named = [word for word in around if word.role in ("v", "x")]
        found = slots.people_named(message, named) | slots.people_named(message, words, existing=existing)
        found |= self._times(group, words, existing=existing, leads=leads)
        whom = slots.person(message, [*(word for word in around if not word.mark), *words], "f")
        found["for_name"] = whom or (None if self._situation.is_staff else slots.person(message, words, "o"))
        task = TASKS[TASK_OF.get(label, "book")]
        flags = {slot.name for slot in task.slots} & cues.FLAGS.keys() - (set() if label == "move" else {"every"})
        found |= {name: True for name in flags if cues.FLAGS[name].search(group.text)}
        if label == "set" and self._situation.flow == "cancel_appointment" and cues.KEEPS.match(group.text):
            found |= {
                "keep_named": True,
                "choice": next(iter(find_places(group.text, 9)), None) if not found["current"] else None,
            }
        if self._situation.is_staff and label == "list":
            found["refers_back"] = cues.THIRD_PERSON.search(group.text) is not None
        if label in ("cancel", "move") and (picked := find_choice(group.text, self._situation)):
            found["choice"] = picked.number
        services = slots.services_named(message, words, self._likeness) if words else []
        if label == "move":
            named_ids = [min(word.values) for word in words if word.mark == "service" and len(word.values) == 1]
            if len(set(named_ids)) > 1:
                services = [{"service_id": named_ids[0], "new_service_id": named_ids[-1]}]
        if label == "yes" or existing:
            services = [each for each in services if "unknown_name" not in each]
        several = label in (*BOOKING, "set", "cancel", "services")
        return [found | each for each in (services if several else services[:1])] or [found]

    def _times(self, group: Group, words: list[Word], *, existing: bool, leads: bool) -> Slots:
        own = [time for time in self._message.times if any(time.word is word for word in words)]
        meant = [time for time in own if time.role != "s"]
        if not meant and group.label == "set" and len(_words(group.parts)) <= 4:
            meant = own  # so short an answer holds no story
        beside = [time for time in self._message.times if leads and not any(time is each for each in meant)]
        around = [
            time for time in beside if time.part in self._context or time.mention.zone or time.mention.unknown_zone
        ]
        meant += [time for time in around if _bears_on_the_visit(time, group, alone=not meant)]
        meant.sort(key=lambda time: time.mention.start)
        self.times_meant += meant
        if existing and not (self._situation.is_staff and group.label == "list"):
            told = [time for time in meant if time in own or time.role == "e"]
            return {"current": slots.existing_time(self._message, told or [time for time in meant if time.role == "x"])}
        moving = group.label == "move"
        current = [time for time in meant if time.role == "e" and not existing]
        towards = (
            at
            for at, time in enumerate(current)
            if at and cues.TOWARDS.search(self._message.masked, 0, time.mention.start)
        )
        current = current[: next(towards, None)] if moving and len(current) == len(meant) else current
        wanted = [time for time in meant if not any(time is each for each in current)]
        when = slots.wanted_time(self._message, wanted, moving=moving) if wanted or group.parts else None
        points_at_one = moving or self._situation.flow in ("reschedule", "cancel_appointment")
        return {"when": when, "current": slots.existing_time(self._message, current) if points_at_one else None}

    def _account(self, group: Group, task: Task, text: str) -> Slots:
        message, said, words = self._message, group.text, _words(group.parts)
        takes = {slot.name for slot in task.slots}
        found: Slots = {"ticket_id": ticket_number(message.text) if "ticket_id" in takes else None}
        found |= {name: True for name in takes & cues.FLAGS.keys() if cues.FLAGS[name].search(said)}
        if "field" in takes:
            found["field"] = cues.field_of(said)
        if task.name == "update_account":
            found |= slots.contact_given(message.words)
            # "I'm Mara, change my phone" introduces her. It does not rename her.
            name = slots.person(message, message.words if found["field"] == "name" else words, "n")
            found |= {"person_name": name, "field": found["field"] or ("name" if name else None)}
        if task.skill == "request":
            everything = message.masked
            found |= {
                "urgency": cues.urgency_of(everything),
                "refund": "refund" in takes and cues.wants_a_refund(everything),
            }
            found["tier"] = cues.wanted_tier(said) if "tier" in takes else None
            is_told = (
                found["ticket_id"]
                or group.label == "late"
                or subject_words(message.said([*group.parts, *self._context]))
            )
            found["answers"] = {"problem": text} if "problem" in takes and is_told else {}
        if task.name == "ticket_status":
            found["ticket_id"] = found["ticket_id"] or (cues.record_number(said) if "#" in said else None)
        if task.name == "report":
            found |= {"report": cues.report_of(said), "refers_back": cues.narrows_a_report(said)}
        if task.name == "view_account" and self._situation.is_staff:
            found |= {"customer_id": cues.record_number(said), **slots.contact_given(words)}
        return found

    def _whose(self, task: Task) -> Slots:
        """Who is meant holds for every request in the message."""
        message, found = self._message, {"customer_id": customer_number(self._message.text)}
        other = slots.person(message, message.words, "o")
        named: Slots = {}
        if self._situation.is_staff and task.name != "update_account":
            name = other or slots.person(message, message.words, "f") or slots.person(message, message.words, "n")
            named = {"person_name": name, "email": slots.contact_given(message.words).get("email"), "for_name": None}
        elif any(slot.name == "other_person" for slot in task.slots):
            named = {"other_person": other}
        return named | {name: value for name, value in found.items() if value is not None}

    def _says_more(self, group: Group, task: Task) -> bool:
        taken = [time.mention for time in self._message.times if time.part in group.parts]
        unmarked = " ".join(
            word.text for word in _words(group.parts) if not (word.mark or word.role in ("u", "v", "n"))
        )
        timed = " ".join(self._message.masked[mention.start : mention.end] for mention in taken)
        usual = terms(" ".join([task.description, *task.examples, timed, "appointment book customer id help"]))
        return any(term not in usual and not term.isdigit() for term in terms(unmarked))

    def _question(self, group: Group, text: str) -> Ask:
        message, topic = self._message, TOPIC_OF[group.label]
        at = message.parts.index(group.parts[0])
        if (
            topic is None
            and at
            and message.parts[at - 1].label in REASONS
            and "yes" not in (g.label for g in self._groups)
        ):
            text = message.said([message.parts[at - 1], *group.parts])  # "I'm pregnant. Is that a problem?"
        if topic is None:
            return Ask(text=text)
        words = _words(group.parts)
        times = [time for time in message.times if time.part in group.parts and time.role in ("", "a", "b")]
        self.times_meant += times
        found = slots.people_named(message, words) | {"when": slots.wanted_time(message, times) if times else None}
        found |= next(iter(slots.services_named(message, words, self._likeness)), {})
        refers_back = cues.FLAGS["refers_back"].search(group.text) is not None
        return Ask(text=text, details=Details(**found | {"topic": topic, "refers_back": refers_back}))

    def _remark(self, group: Group, text: str) -> Remark:
        kind, words, business = REMARK_OF[group.label], _words(group.parts), self._situation.business
        if kind == "unclear":
            odds = group.parts[0].odds
            likely = sorted(
                (label for label in TASK_OF if odds[label] >= _WORTH_OFFERING), key=lambda each: -odds[each]
            )
            return Remark(kind=kind, text=text, maybe=list(dict.fromkeys(TASK_OF[label] for label in likely))[:3])
        if kind not in ("symptom", "note", "story") or business is None:
            return Remark(kind=kind, text=text)
        suited = sorted({name for word in words if word.mark == "service" and word.role != "s" for name in word.values})
        if not suited and kind == "symptom":
            suited = self._likeness.services_for(text, business.services)
        if group.confidence < SURE_OF_A_WRITE and any(each.label == "yes" for each in self._groups):
            return Remark(kind="doubt", text=text)  # what is not plainly harmless beside a yes may be an objection
        whom = slots.person(self._message, [w for w in words if not w.mark], "f")
        whom = None if any(each.label == "yes" for each in self._groups) else whom
        if kind == "story":
            return Remark(kind=kind, text=text)
        return Remark(kind=kind, text=text, details=Details(suited_ids=suited, for_name=whom))

    def _choice(self, group: Group, text: str) -> Choose | Set:
        situation = self._situation
        if group.label == "choose.all":
            keeps = cues.FLAGS["keep_named"].search(group.text) is not None
            return Choose(text=text, details=Details(**self._visit(group)[0] | {"every": True, "keep_named": keeps}))
        own = Group("choose", [part for part in group.parts if part.label == "choose"] or group.parts)
        if any(time.part in own.parts and time.mention.clock and time.mention.clock[1] for time in self._message.times):
            return Set(text=text, details=Details(**self._visit(group)[0]))  # "half one" is no place in a list
        places, picked = find_places(own.text, len(situation.options)), find_choice(own.text, situation)
        if len(places) > 1 and situation.expecting == "choice":
            return Choose(text=text, details=Details(choices=places))
        rest = Group("set", [part for part in group.parts if part not in own.parts])
        if place := picked.number if picked else next(iter(places), None):
            self._scheduling = [rest if each is group else each for each in self._scheduling]
            return Choose(text=text, details=Details(**self._visit(rest)[0] | {"choice": place}))
        return Set(text=text, details=Details(**self._visit(group)[0]))

    def _introduction(self, acts: list[Act]) -> list[Act]:
        """What the writer says of themselves, wherever in the message it stands."""
        message, situation = self._message, self._situation
        if any(isinstance(act, Start) and (situation.is_staff or act.task == "update_account") for act in acts):
            return []
        own = [part for group in self._groups if group.label == "me" for part in group.parts]
        found = slots.contact_given(message.words) | {"person_name": slots.person(message, message.words, "n")}
        if own and not any(isinstance(act, Start) for act in acts):
            found |= {"customer_id": customer_number(message.text), "ticket_id": ticket_number(message.text)}
            found["person_name"] = found["person_name"] or slots.person(message, _words(own), "o")
        found["broken_email"] = (
            "@" in message.text and "email" not in found and situation.expecting in ("email", "contact")
        )
        details = Details(**found)
        if details.given():
            return [Set(text=message.said(own), details=details)]
        return [Remark(kind="thanks", text=message.said(own))] if own and not acts else []


def _words(parts: list[Part]) -> list[Word]:
    return [word for part in parts for word in part.words]


def _one_for_each_person(act: Act) -> list[Act]:
    books = isinstance(act, Set) or (isinstance(act, Start) and TASKS[act.task].skill == "book")
    first, *others = (act.details.for_name or "").split(" and ") if books else [""]
    if not others:
        return [act]
    act.details.for_name, act.details.group = first, False
    again = act.details.model_copy(update={"when": None, "after_last": True})
    more = (again.model_copy(update={"for_name": name}) for name in others)
    return [
        act,
        *(Start(task="book", text=str(each.for_name), details=each, also=True, says_more=False) for each in more),
    ]


def _without_those_kept(words: list[Word]) -> list[Word]:
    text, starts = spelled(words)
    kept = [range(*found.span()) for found in cues.KEEPS.finditer(text)]
    return [
        word
        for word, start in zip(words, starts, strict=True)
        if word.role != "x" and not any(start in each for each in kept)
    ]


def _bears_on_the_visit(time: Time, request: Group, *, alone: bool) -> bool:
    """Whether a time said beside a request belongs to it. `alone` means that the request names none itself."""
    if time.mention.soonest or time.mention.shift:  # "right now" and "later" are in many a story
        return False
    if (
        time.role in (*LIMITS, "e")
        or time.mention.zone
        or time.mention.unknown_zone
        or cues.POINTS_BACK.search(request.text)
    ):
        return True
    return not time.role and (
        time.part.label == "me"
        or time.part.label == "remark"
        or (alone and time.part.share("set", *BOOKING) > _WORTH_OFFERING)
    )


def _share(first: Details, other: Details) -> None:
    """ "A cut and a massage for Kim on Saturday" says the day and the person once, for both."""
    if other.when and other.when.days and first.when is None:
        first.when, other.when = other.when, other.when.model_copy(update={"time": None, "either_time": []})
    elif first.when and first.when == other.when:
        other.when = other.when.model_copy(update={"time": None, "either_time": []})
    elif first.when and other.when and not (other.when.days or other.when.either_day):
        other.when.days = first.when.days
    if other.service_id or other.service_ids:
        other.for_name = other.for_name or first.for_name
    elif other.unknown_name is None:
        other.service_id, other.service_ids = first.service_id, first.service_ids
    if not (first.service_id or first.service_ids or first.unknown_name):
        first.service_id, first.service_ids = other.service_id, other.service_ids
