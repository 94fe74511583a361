// Booking or moving an appointment: the free times, why another is not free, and the override.

import { Problem, nameOf, read, write } from "../api.js";
import { desk, providerName, serviceName } from "../desk.js";
import { h } from "../dom.js";
import { addDays, clockText, dateOf, isDate, longDay, minutesInto, momentAt, now, shortDay, shortMoment, timeOf, today, zoneName } from "../time.js";
import { button, checkbox, field, formDialog, input, loaded, select, toast } from "../ui.js";
import { dotted, priceOf } from "../words.js";
import { customerPicker } from "./customer-form.js";

const offering = (serviceId) => desk.business.providers.filter((provider) => provider.services.includes(serviceId));

function serviceSelect(providerId) {
  const options = desk.business.services.map((each) => [each.id, dotted(each.name, `${each.minutes} min`, priceOf(each))]);
  return select("service", options, desk.business.providers.find((each) => each.id === providerId)?.services[0]);
}

/** A day has dozens of free times, so the arrow keys move among them and Tab moves on. */
function oneTabStop(group) {
  const rest = (on) => [...group.children].forEach((each) => (each.tabIndex = each === on ? 0 : -1));
  group.addEventListener("focusin", (event) => rest(event.target));
  group.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    (step > 0 ? event.target.nextSibling : event.target.previousSibling)?.focus();
  });
  rest(group.firstChild);
  return group;
}

/** `wish` may hold a customer, providerId, serviceId, date and time; or `moving`, an appointment. */
export function bookingDialog(wish, changed) {
  const { moving } = wish;
  if (!desk.business.services.length) throw new Problem("The business file has no services yet.");
  const picker = !moving && customerPicker(wish.customer, () => refresh());
  const service = serviceSelect(wish.providerId);
  const provider = select("provider", []);
  const firstDay = wish.date ?? (moving && dateOf(moving.start) > today() ? dateOf(moving.start) : today());
  const date = input("date", firstDay, { type: "date", required: true, min: "2000-01-01", max: "2999-12-31" });
  const time = input("time", wish.time ?? "", { type: "time", required: true });
  const serviceId = () => moving?.service_id ?? service.value;
  // A chosen slot keeps its own moment, since an hour comes twice when the clocks go back.
  let slot = null;
  const start = () => slot?.start ?? (isDate(date.value) && time.value ? momentAt(date.value, time.value) : undefined);
  const asked = () => ({ service_id: serviceId(), provider_id: provider.value || null, customer_id: picker.customer?.id, appointment_id: moving?.id });

  function listProviders(wanted) {
    const options = offering(serviceId()).map((each) => [each.id, each.name]);
    provider.replaceChildren(...select("", moving ? options : [["", "Anyone"], ...options]).children);
    if (options.some(([id]) => id === wanted)) provider.value = wanted;
    else provider.selectedIndex = 0;
  }

  function markChosen() {
    for (const chip of freeTimes.querySelectorAll(".times button")) chip.ariaPressed = Date.parse(chip.value) === Date.parse(start());
  }

  function choose(chosen) {
    [slot, date.value, time.value] = [chosen, dateOf(chosen.start), timeOf(chosen.start)];
    time.dispatchEvent(new Event("input", { bubbles: true }));
    markChosen();
    showVerdict();
  }

  const showVerdict = () => verdict.reload().then(() => verdict.firstChild?.scrollIntoView({ block: "nearest" }));

  /** For the whole day, or for the one `moment`. */
  async function joinWaitlist(moment) {
    if (!picker.customer) throw new Problem("Choose the customer first.");
    const latest = moment && time.value < "23:59" ? clockText(minutesInto(date.value, moment) + 1) : null;
    await write("join_waitlist", { ...asked(), date_from: date.value, date_to: date.value, earliest: moment && time.value, latest });
    const offer = picker.customer.email ? "" : " They have no email address, so any offer is sent to staff.";
    toast(`${picker.customer.name} is on the waitlist for ${moment ? shortMoment(moment) : shortDay(date.value)}.${offer}`);
    element.close();
    changed();
  }

  async function listFreeTimes() {
    const day = date.value;
    if (!isDate(day)) return null;
    const find = (from, to, limit) => read("find_slots", { ...asked(), date_from: from, date_to: to, one_per_time: true, limit });
    const { items } = await find(day, day, 300);
    const chip = (each) =>
      h("button", { type: "button", value: each.start, "aria-pressed": Date.parse(each.start) === Date.parse(start()), onclick: () => choose(each) }, timeOf(each.start));
    if (items.length) return [h("span.legend", `Free on ${longDay(day)}`), oneTabStop(h("div.times", { role: "toolbar", "aria-label": "Free times" }, items.map(chip)))];
    const [next] = (await find(day, addDays(day > today() ? day : today(), 60), 1)).items;
    const goToNext = () => {
      choose(next);
      freeTimes.reload();
    };
    return [
      h("span.legend", `Nothing is free on ${longDay(day)}`),
      h("div.toolbar", next && button(`Next free: ${shortMoment(next.start)}`, goToNext, "small"), !moving && day >= today() && button("Add to waitlist", () => joinWaitlist(), "small")),
    ];
  }

  async function judge() {
    const moment = start();
    if (moment === undefined) return null;
    if (moment === null) return h("p.notice.warn", "The clocks skip that time on that day.");
    const question = { ...asked(), start: moment };
    const { slot: free, message } = await read("check_time", question);
    if (free) return h("p.notice.good", `${shortMoment(free.start)} to ${timeOf(free.end)} is free with ${providerName(free.provider_id)}.`);
    // The explanation would count an appointment that is being moved as in its own way.
    const causes = moving ? [] : (await read("explain_time", question)).items;
    const reasons = new Set(causes.length ? causes.map((each) => each.reason) : [message]);
    const mayFreeUp = Date.parse(moment) > now() && causes.some((each) => each.code === "taken" || each.code === "buffer");
    const wait = mayFreeUp && button("Waitlist for this time", () => joinWaitlist(moment), "small");
    return h("div.notice.warn", h("strong", "Not available"), [...reasons].map((reason) => h("p", reason)), wait);
  }

  function refresh() {
    freeTimes.reload();
    verdict.reload();
  }

  async function submit({ override }) {
    if (!moving && !picker.customer) throw new Problem("Choose the customer first.");
    if (!start()) throw new Problem("Choose a date and time that exist.");
    const result = await write(moving ? "reschedule_appointment" : "book_appointment", { ...asked(), start: start(), override: Boolean(override) });
    toast(`${moving ? "Moved to" : "Booked for"} ${shortMoment(result.start)} with ${providerName(result.provider_id)}.`);
    changed(result);
  }

  if (wish.serviceId) service.value = wish.serviceId;
  listProviders(wish.providerId ?? moving?.provider_id);
  const freeTimes = loaded(listFreeTimes, "div.field.brief");
  const verdict = loaded(judge, "div.brief");
  verdict.setAttribute("role", "status");
  service.addEventListener("change", () => listProviders(provider.value));
  for (const control of [service, provider, date, time]) {
    control.addEventListener("change", () => {
      slot = null;
      markChosen();
      if (control === time) showVerdict();
      else refresh();
    });
  }
  const fields = [
    moving ? h("p", h("strong", nameOf(moving.customer_id)), `: ${serviceName(serviceId())}, now ${shortMoment(moving.start)}`) : picker,
    moving ? field("With", provider) : h("div.pair.roomy", field("Service", service), field("With", provider)),
    h("div.pair", field("Date", date), field("Time", time, zoneName())),
    freeTimes,
    verdict,
    checkbox("override", ["Override the booking rules", h("br"), h("small", "Skips hours, notice and cut-off. Never double-books.")]),
  ];
  const element = formDialog(moving ? "Move appointment" : "Book an appointment", fields, { submit: moving ? "Move" : "Book", back: moving ? "Keep it" : "Cancel", action: submit });
}
