const PERSON = { label: "Talk to a person", text: "I'd like to talk to a person", picture: "person" };
const BOOKING_STARTERS = [
  { label: "Book an appointment", text: "I'd like to book an appointment", picture: "calendar" },
  { label: "My appointments", text: "Show my appointments", picture: "clock" },
  { label: "Services and prices", text: "What services do you offer?", picture: "price" },
  PERSON,
];
const OTHER_STARTERS = [
  { label: "Report a problem", text: "I'd like to report a problem", picture: "chat" },
  { label: "My account", text: "Show my account", picture: "source" },
  PERSON,
];
const OFFERED_TIME = /^(.+), (\d{1,2}[:.]\d\d(?:\s?[ap]\.?m\.?)?) with (.+)$/i;

function starterButtons(bookable, choose) {
  const starters = bookable ? BOOKING_STARTERS : OTHER_STARTERS;
  return element("div", { class: "starters" }, starters.map((each) => button("", () => choose(each), icon(each.picture), each.label)));
}

/** Offered times are set out under their day and provider. */
function optionButtons(options, choose) {
  const times = options.map(({ label }) => label.match(OFFERED_TIME));
  const days = [];
  const others = [];
  options.forEach((option, n) => {
    if (!times[n]) return others.push(button("chip", () => choose(option), option.label));
    const [label, day, time, provider] = times[n];
    if (days.at(-1)?.day !== day || days.at(-1).provider !== provider) days.push({ day, provider, chips: [] });
    const chip = button("chip", () => choose(option), time);
    chip.setAttribute("aria-label", label);
    days.at(-1).chips.push(chip);
  });
  const row = ({ day, provider, chips }) =>
    element("div", { class: chips.length > 2 ? "day full" : "day" }, element("p", {}, element("b", {}, day), provider), element("div", {}, chips));
  return days.length ? [element("div", { class: "times" }, days.map(row)), ...others] : others;
}

/** A reply may also list its options, since email has no buttons. The list is set apart so that it can be hidden. */
function withListApart(text, options) {
  const list = options.map(({ label }, n) => `\n${n + 1}. ${label}`).join("");
  const at = list ? text.indexOf(list) : -1;
  if (at < 0) return withLinks(text);
  return [...withLinks(text.slice(0, at)), element("span", { class: "listed" }, list), ...withLinks(text.slice(at + list.length))];
}
