import { explainPod, inventory } from "libquantity";

/** `append` makes text nodes of strings, so nothing that was pasted becomes markup. */
function element(tag, ...children) {
  const made = document.createElement(tag);
  for (const child of children) made.append(child);
  return made;
}

function note(severity, message, detail = "") {
  const paragraph = element("p", message, element("small", detail));
  paragraph.className = severity;
  return paragraph;
}

const findingNotes = (findings) =>
  findings.map(({ severity, message, code, path }) => note(severity, message, `${code} ${path}`));

function reason({ source, container, overhead, isBound }) {
  const origin = {
    "steady-state": "containers and sidecars",
    "init-container": `init container ${container}`,
    "pod-level": "the pod level",
  }[source];
  const parts = [origin, overhead && `${overhead} of overhead`].filter(Boolean).join(", plus ");
  return isBound === false ? "no bound: a container has none" : parts;
}

function cell(total) {
  if (!total) return element("td", "none");
  return element("td", total.amount.humanize({ places: 3 }), element("small", reason(total)));
}

/** Each column is a map from resource name to its total. */
function table(columns) {
  const maps = Object.values(columns);
  const names = [...new Set(maps.flatMap((map) => [...map.keys()]))].sort();
  const headings = ["Resource", ...Object.keys(columns)].map((text) => element("th", text));
  const rows = names.map((name) =>
    element("tr", element("td", name), ...maps.map((map) => cell(map.get(name)))),
  );
  return element("table", element("tr", ...headings), ...rows);
}

const mapOf = (object, convert = (value) => value) =>
  new Map(Object.entries(object).map(([name, value]) => [name, convert(value)]));

function report(pod, index) {
  const name = typeof pod?.metadata?.name === "string" ? pod.metadata.name : `Pod ${index + 1}`;
  try {
    const { qos, requests, limits, findings } = explainPod(pod);
    const totals = table({ Request: mapOf(requests), Limit: mapOf(limits) });
    return element("article", element("h2", `${name} (${qos})`), totals, ...findingNotes(findings));
  } catch (error) {
    if (error.code !== "object") throw error;
    return element("article", element("h2", name), ...findingNotes(error.findings));
  }
}

/** The total leaves out finished pods, and counts a pod that is listed twice once. */
function summary(items) {
  try {
    const { pods, requests } = inventory({ apiVersion: "v1", kind: "PodList", items }).total;
    const totals = table({ Request: mapOf(requests, (amount) => ({ amount })) });
    return element("article", element("h2", `Unfinished pods: ${pods}`), totals);
  } catch (error) {
    if (error.code !== "object") throw error;
    return note("error", "There is no total, since a pod cannot be read.", error.cause);
  }
}

function articles(text) {
  if (!text) return [];
  const parsed = JSON.parse(text);
  const pods = parsed?.items ?? parsed;
  return Array.isArray(pods) ? [summary(pods), ...pods.map(report)] : [report(parsed, 0)];
}

const input = document.querySelector("#input");
const output = document.querySelector("#output");

function update() {
  try {
    output.replaceChildren(...articles(input.value.trim()));
  } catch (error) {
    const message = error instanceof SyntaxError ? "This is not JSON." : "This cannot be totalled.";
    output.replaceChildren(note("error", message, error.message));
  }
}

input.addEventListener("input", update);
update();
