// The reports as elements.
import { Quantity } from "libquantity";

/** More of anything than this would stall the page at each keystroke. */
const MOST_SHOWN = 200;

/** `append` makes text nodes of strings, so nothing that was pasted becomes markup. */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children.filter(Boolean));
  return made;
}

export function note(className, message, detail) {
  return Object.assign(element("p", message, detail && element("small", detail)), { className });
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function titleOf({ kind, name, podGroup, namespace }) {
  return [[kind, name, podGroup].filter(Boolean).join("/"), namespace].filter(Boolean).join(" in ");
}

function first(items, show, noun) {
  const rest = items.length - MOST_SHOWN;
  const more = rest > 0 && note("hint", `And ${counted(rest, `more ${noun}`)}.`);
  return [...items.slice(0, MOST_SHOWN).map(show), more].filter(Boolean);
}

export function findingNotes(findings, severity) {
  const show = (finding) => {
    const where = [titleOf(finding), finding.path, finding.code].filter(Boolean);
    return note(severity, finding.message, where.join(" · "));
  };
  return first(findings, show, severity);
}

export function checkView({ findings, warnings }) {
  const errors = findings.length > 0 ? counted(findings.length, "error") : "No errors";
  const title = warnings.length > 0 ? `${errors}, ${counted(warnings.length, "warning")}` : errors;
  const notes = [...findingNotes(findings, "error"), ...findingNotes(warnings, "warning")];
  return element("article", element("h2", title), ...notes);
}

function reason({ source, containers, overhead }) {
  const names = containers.map((name) => name ?? "an unnamed container");
  const origin = {
    steadyState: names.join(" + "),
    initContainer: `while init container ${names.at(-1)} runs${
      names.length > 1 ? `, beside ${names.slice(0, -1).join(" + ")}` : ""}`,
    podLevel: "set for the whole pod",
  }[source];
  const extra = overhead && `${overhead} of overhead`;
  return [origin, extra].filter(Boolean).join(", plus ");
}

const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

/** `side` is "requests" or "limits", of a row or a total. */
function cell(amounts, side, name) {
  if (side === "limits" && amounts.unbounded.includes(name)) {
    return element("td", "unbounded", amounts.explain && element("small", "a container has no limit"));
  }
  const amount = own(amounts[side], name);
  if (amount === undefined) return element("td", "none");
  const why = own(amounts.explain?.[side], name);
  const readable = Quantity.parse(amount).humanize({ binary: /memory|storage|hugepages/.test(name) });
  const text = amounts.lowerBound ? `at least ${readable}` : readable;
  const shown = element("td", text, why && element("small", reason(why)));
  return Object.assign(shown, { title: amount });
}

/** Each column is a heading, what holds its amounts, and their side. */
function table(columns) {
  const names = new Set(columns.flatMap(([, amounts, side]) => Object.keys(amounts[side])));
  if (names.size === 0) return note("hint", "No requests or limits.");
  const headings = ["Resource", ...columns.map(([heading]) => heading)];
  const rows = [...names].sort().map((name) =>
    element("tr", element("td", name), ...columns.map(([, ...source]) => cell(...source, name))),
  );
  return element("table", element("tr", ...headings.map((text) => element("th", text))), ...rows);
}

function workloadView(row) {
  const remark = element("small", `${counted(row.replicas, "pod")}, ${row.qos}`);
  const columns = [["Request of each pod", row, "requests"], ["Limit of each pod", row, "limits"]];
  // Live pods count as they are, with injected sidecars for example.
  if (row.total) columns.push(["Requests of all its pods, as they are", row.total, "requests"]);
  return element("article", element("h2", titleOf(row), " ", remark), table(columns));
}

export function podsView({ workloads, total, peak }) {
  if (workloads.length === 0) return [note("hint", "Nothing here makes pods.")];
  const columns = [["Requests", total, "requests"], ["Limits", total, "limits"]];
  if (peak) columns.push([`Requests in a rollout, of ${counted(peak.pods, "pod")}`, peak, "requests"]);
  const heading = element("h2", `Total of ${counted(total.pods, "pod")}`);
  return [element("article", heading, table(columns)), ...first(workloads, workloadView, "workload")];
}
