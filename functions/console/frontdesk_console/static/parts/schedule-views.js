// The schedule's two drawings: columns on a time axis, and a week's table of providers.
// Both take cells: one provider on one date, with the shifts, events and appointments that touch it.

import { nameOf } from "../api.js";
import { desk, providerName, serviceName } from "../desk.js";
import { h, href, icon } from "../dom.js";
import { clockText, minutesInto, now, shortDay, timeOf, timeSpan, today } from "../time.js";
import { counted, dotted, forWhom } from "../words.js";

const DAY_MINUTES = 1440;
const HUES = [168, 215, 32, 280, 345, 95, 190, 55];
const ABSENCES = { closed: "Closed", time_off: "Time off" };
const MOST_IN_A_TABLE_CELL = 8;

const hueOf = (serviceId) => HUES[Math.max(0, desk.business.services.findIndex((each) => each.id === serviceId)) % HUES.length];
const whose = (each) => dotted(nameOf(each.customer_id), forWhom(each));
const described = (each) => dotted(timeSpan(each), whose(each), serviceName(each.service_id), each.trouble, each.note);
const awayText = (cell) => ABSENCES[cell.absence] ?? (cell.shifts.length ? "" : "Not working");

/** The parts of `spans` that fall on `date`, each with `from` and `to` in minutes. */
export function clipped(spans, date) {
  const placed = spans.map((span) => {
    const [from, to] = [span.start, span.end].map((moment) => minutesInto(date, moment));
    // When the clocks go back, the wall clock can show the end before the start.
    return { ...span, from: Math.max(from, 0), to: Math.min(to > from ? to : from + 15, DAY_MINUTES) };
  });
  return placed.filter(({ from, to }) => from < to);
}

function hoursShown(cells) {
  const spans = cells.flatMap((cell) => [...cell.shifts, ...cell.appointments]);
  if (!spans.length) return [9 * 60, 17 * 60];
  return [60 * Math.floor(Math.min(...spans.map((span) => span.from)) / 60), 60 * Math.ceil(Math.max(...spans.map((span) => span.to)) / 60)];
}

/** `actions` has `book(cell, time)`, `move(appointment, cell, time)`, `open(appointment)` and `openEvent(event)`. */
export function timeGrid(cells, title, actions) {
  const [first, last] = hoursShown(cells);
  const place = ({ from, to }) => ({ "--from": Math.max(from, first) - first, "--length": Math.min(to, last) - Math.max(from, first) });
  let dragged = null;

  /** Steps count from the opening of the shift, as they do in the booking rule. */
  function timeAt(cell, column, y) {
    const box = column.getBoundingClientRect();
    const minute = first + Math.max(0, ((y - box.top) / box.height) * (last - first));
    const [opening, step] = [cell.shifts.find(({ from, to }) => from <= minute && minute < to)?.from ?? first, desk.business.policy.slot_step_minutes];
    return clockText(opening + step * Math.floor((minute - opening) / step));
  }

  function visit(appointment) {
    const ondragstart = (event) => {
      dragged = { appointment, grip: event.clientY - event.currentTarget.getBoundingClientRect().top };
      event.dataTransfer.setData("text/plain", appointment.id);
    };
    const style = { ...place(appointment), "--hue": hueOf(appointment.service_id) };
    // Not a button element, which Firefox does not let people drag.
    return h(
      `div.block.visit${appointment.trouble ? ".troubled" : ""}`,
      {
        role: "button",
        tabindex: 0,
        draggable: "true",
        title: described(appointment),
        style,
        ondragstart,
        ondragend: () => (dragged = null),
        onclick: () => actions.open(appointment),
        onkeydown(event) {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          actions.open(appointment);
        },
      },
      h("strong", appointment.trouble && icon("warning"), whose(appointment)),
      h("span", dotted(timeOf(appointment.start), serviceName(appointment.service_id), appointment.note)),
    );
  }

  function column(cell) {
    const events = cell.events.filter(({ from, to }) => from < last && to > first);
    const minute = minutesInto(cell.date, now());
    const element = h(
      "div.grid-column",
      {
        role: "group",
        "aria-label": title(cell),
        onclick: (event) => event.target === element && actions.book(cell, timeAt(cell, element, event.clientY)),
        onpointermove: (event) => (element.title = event.target === element ? `Book at ${timeAt(cell, element, event.clientY)}` : ""),
        ondragover: (event) => dragged && event.preventDefault(),
        ondrop(event) {
          event.preventDefault();
          if (dragged) actions.move(dragged.appointment, cell, timeAt(cell, element, event.clientY - dragged.grip + 6));
        },
      },
      cell.shifts.map((shift) => h("div.shift", { style: place(shift) })),
      events.map((each) => h("button.block.away", { type: "button", style: place(each), onclick: () => actions.openEvent(each) }, h("strong", each.summary || "Busy"))),
      cell.appointments.map(visit),
      minute > first && minute < last && h("div.now", { style: { "--from": minute - first } }),
    );
    return element;
  }

  const head = (cell) =>
    h("div.grid-head", h("strong", title(cell)), h("small", cell.appointments.length ? counted(cell.appointments.length, "booking") : awayText(cell) || "No bookings"));
  const hours = Array.from({ length: (last - first) / 60 }, (_, n) => h("span", clockText(first + 60 * n)));
  const style = { "--columns": cells.length, "--minutes": last - first };
  return h("div.grid", { style }, h("div.grid-head.corner"), cells.map(head), h("div.hours", { "aria-hidden": true }, hours), cells.map(column));
}

/** `weeks` holds seven cells for each provider. */
export function weekTable(weeks, actions) {
  const dayLink = (date, text, provider) => h("a", { href: href(["schedule"], { date, provider }) }, text);
  const chip = (each) =>
    h(
      `button.chip.visit${each.trouble ? ".troubled" : ""}`,
      { type: "button", title: described(each), style: { "--hue": hueOf(each.service_id) }, onclick: () => actions.open(each) },
      h("strong", each.trouble && icon("warning"), timeOf(each.start)),
      " ",
      h("span", whose(each)),
      each.note && h("span", each.note),
    );

  function day(cell) {
    const hidden = cell.appointments.length - MOST_IN_A_TABLE_CELL;
    const event = (each) => h("button.chip.away", { type: "button", onclick: () => actions.openEvent(each) }, each.from > 0 && `${timeOf(each.start)} `, each.summary || "Busy");
    return h(
      awayText(cell) ? "td.off" : "td",
      awayText(cell) && h("small", awayText(cell)),
      [...cell.events, ...cell.appointments.slice(0, MOST_IN_A_TABLE_CELL)].sort((a, b) => a.from - b.from).map((each) => ("busy" in each ? event(each) : chip(each))),
      hidden > 0 && dayLink(cell.date, `${hidden} more`, cell.providerId),
    );
  }

  const provider = ({ providerId, date }) => h("a", { href: href(["schedule"], { view: "week", date, provider: providerId }) }, providerName(providerId));
  return h(
    "table.week",
    h("thead", h("tr", h("th", "Provider"), weeks[0].map(({ date }) => h(date === today() ? "th.today" : "th", dayLink(date, shortDay(date)))))),
    h("tbody", weeks.map((week) => h("tr", h("th", { scope: "row" }, provider(week[0])), week.map(day)))),
  );
}
