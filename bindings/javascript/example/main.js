import { Inventory, QuantityError } from "libquantity";
import { parseDocuments } from "./documents.js";
import { checkView, findingNotes, note, podsView } from "./view.js";

/** Gives what `work` does; or, where that finds objects that cannot be read, the findings. */
function attempt(work) {
  try {
    return { answer: work(), unreadable: [] };
  } catch (error) {
    if (!(error instanceof QuantityError && error.code === "object")) throw error;
    return { unreadable: error.findings.filter(({ severity }) => severity === "fatal") };
  }
}

/** Both reports come from one inventory, so that they cannot disagree. */
function reports(documents) {
  const inventory = new Inventory();
  try {
    const added = attempt(() => inventory.add(documents));
    const check = attempt(() => inventory.reportCheck());
    if (added.unreadable.length === 0 && check.answer) {
      return [checkView(check.answer), ...podsView(inventory.reportPods({ explain: true }))];
    }
    // The check tells of a bad amount among its other errors, but not of a Status or the like.
    const isChecked = check.answer && added.unreadable.every(({ code }) => code === "invalid/quantity");
    const causes = added.unreadable.length > 0 ? added.unreadable : check.unreadable;
    return [
      ...(isChecked ? [checkView(check.answer)] : findingNotes(causes, "error")),
      note("hint", "There are no totals until every object can be read."),
    ];
  } finally {
    inventory.free();
  }
}

function contents(text) {
  let documents;
  try {
    documents = parseDocuments(text);
  } catch (error) {
    return [note("error", "These are no manifests in YAML or JSON.", error.message.split(":\n")[0])];
  }
  if (documents.length > 0) return reports(documents);
  return [note("hint", "Paste manifests, or the output of helm template or kubectl get -o yaml.")];
}

const input = document.querySelector("#input");
const output = document.querySelector("#output");

function update() {
  try {
    output.replaceChildren(...contents(input.value));
  } catch (error) {
    output.replaceChildren(note("error", "This cannot be totalled.", error.message));
  }
}

input.addEventListener("input", update);
// After Back, the browser puts the user's text in the box only once the page has loaded.
addEventListener("pageshow", () => setTimeout(update));
