// Who is waiting for a time to free up.

import { contactOf, nameOf, phoneOf, read, write } from "../api.js";
import { providerName, serviceName } from "../desk.js";
import { h } from "../dom.js";
import { MINUTE, addDays, dateOf, recentMoment, shortDay, shortMoment, timeOf, today } from "../time.js";
import { button, dialog, empty, formDialog, loaded, pagedList, toast } from "../ui.js";
import { dotted } from "../words.js";
import { bookingDialog } from "./booking.js";

function wishText({ service_id: service, provider_id: provider, date_from: from, date_to: to, earliest, latest }) {
  const days = from === to ? shortDay(from) : `${shortDay(from)} to ${shortDay(to)}`;
  const [first, last] = [earliest, latest].map((time) => time?.slice(0, 5));
  const isOneTime = Date.parse(`${from}T${last}Z`) - Date.parse(`${from}T${first}Z`) === MINUTE;
  const hours = isOneTime ? [`at ${first}`] : [first && `from ${first}`, last && `before ${last}`];
  return dotted(serviceName(service), provider && providerName(provider), days, ...hours);
}

export function waitlistDialog(changed) {
  const refresh = () => Promise.all([list.reload(), changed()]);

  async function book({ customer_id: id, appointment_id: movingId, service_id: serviceId, provider_id: providerId, date_from: from, offer }) {
    const when = offer ? { providerId: offer.provider_id, date: dateOf(offer.start), time: timeOf(offer.start) } : { providerId, date: from > today() ? from : today() };
    const theirs = movingId ? (await read("list_appointments", { customer_id: id, status: "booked", date_from: addDays(today(), -1), limit: 1000 })).items : [];
    bookingDialog({ customer: contactOf(id), moving: theirs.find((each) => each.id === movingId), serviceId, ...when }, refresh);
  }

  function remove(entry) {
    formDialog("Take off the waitlist?", h("p", h("strong", nameOf(entry.customer_id)), " loses their place in the queue."), {
      submit: "Remove",
      kind: "danger",
      async action() {
        await write("leave_waitlist", { entry_id: entry.id });
        toast("Taken off the waitlist.");
        refresh();
      },
    });
  }

  const row = (entry) =>
    h(
      "div.row.wraps",
      h(
        "span.lines",
        h("span.first", dotted(nameOf(entry.customer_id), phoneOf(entry.customer_id))),
        h("span.second", dotted(wishText(entry), entry.appointment_id && "to move an appointment")),
        entry.offer && h("span.offer", `Offered ${shortMoment(entry.offer.start)}, held until ${recentMoment(entry.offer_until)}`),
      ),
      h("div.buttons", button(entry.appointment_id ? "Move" : "Book", () => book(entry), "small"), button("Remove", () => remove(entry), "small.quiet")),
    );
  const nothing = empty("schedule", "Nobody is on the waitlist", "To add someone, choose Book and a time that is taken. If it frees up, the first in line is offered it by email.");
  const list = loaded(() => pagedList((cursor) => read("list_waitlist", { cursor }), row, nothing), "div.card");
  dialog("Waitlist", () => list);
}
