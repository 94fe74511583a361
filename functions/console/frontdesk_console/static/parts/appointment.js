// One appointment, and what can be done with it.

import { contactOf, nameOf, phoneOf, write } from "../api.js";
import { desk, providerName, serviceName, serviceOf } from "../desk.js";
import { h, href } from "../dom.js";
import { MINUTE, dateOf, longDay, now, shortMoment, timeSpan } from "../time.js";
import { button, checkbox, dialog, facts, formDialog, lines, toast } from "../ui.js";
import { counted, dotted, priceOf } from "../words.js";
import { bookingDialog } from "./booking.js";

function cancel(appointment, changed) {
  const { customer_id: id, service_id: service, start } = appointment;
  const cutoff = desk.business.policy.change_cutoff_hours;
  const late = Date.parse(start) - now() < cutoff * 60 * MINUTE;
  const fields = [
    h("p", h("strong", nameOf(id)), `: ${serviceName(service)}, ${shortMoment(start)}.`),
    h("p.soft", contactOf(id)?.email ? "The customer is told by email." : "The customer has no email address, so tell them yourself."),
    late && h("p.notice.warn", `This is past the cut-off for changes, ${counted(cutoff, "hour")} before the start.`),
    checkbox("override", "Override the booking rules"),
  ];
  formDialog("Cancel this appointment?", fields, {
    submit: "Cancel appointment",
    kind: "danger",
    back: "Keep it",
    async action({ override }) {
      await write("cancel_appointment", { appointment_id: appointment.id, override: Boolean(override) });
      toast("The appointment was cancelled.");
      changed();
    },
  });
}

export function showAppointment(appointment, changed) {
  const { customer_id: id, service_id: service, start, status, trouble } = appointment;
  const room = desk.business.rooms.find((each) => each.id === appointment.room_id);
  dialog(serviceName(service), (close) => {
    const instead = (action) => () => {
      close();
      action();
    };
    return [
      trouble && h("p.notice.warn", trouble),
      facts(
        ["Customer", h("a", { href: href(["customers", id]), onclick: close }, nameOf(id))],
        appointment.for_name && ["For", h("span.written", appointment.for_name)],
        phoneOf(id) && ["Phone", phoneOf(id)],
        ["When", `${longDay(dateOf(start))}, ${timeSpan(appointment)}`],
        ["With", dotted(providerName(appointment.provider_id), room?.name)],
        priceOf(serviceOf(service)) && ["Price", priceOf(serviceOf(service))],
        appointment.note && ["Note", h("span.written", appointment.note)],
        status !== "booked" && ["Status", "Cancelled"],
      ),
      status === "booked" &&
        h(
          "div.buttons",
          button("Cancel appointment", instead(() => cancel(appointment, changed)), "risky"),
          button("Move", instead(() => bookingDialog({ moving: appointment }, changed)), "primary"),
        ),
    ];
  });
}

/** An appointment that time off or new rules stand in the way of, with the number to ring. */
export function affectedRow(appointment, changed) {
  const { customer_id: id, service_id: service, start, reason } = appointment;
  const who = dotted(nameOf(id), phoneOf(id));
  const open = changed && button("Move or cancel", () => showAppointment(appointment, changed), "small");
  return h("div.row.wraps", lines(who, dotted(shortMoment(start), serviceName(service), reason)), open);
}
