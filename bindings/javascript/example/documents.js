import { parseAllDocuments } from "yaml";

/** Kubernetes reads YAML 1.1, and keeps its timestamps as text. */
const AS_KUBERNETES = {
  version: "1.1",
  intAsBigInt: true,
  customTags: (tags) =>
    tags.filter(({ tag, format }) => !tag.endsWith("timestamp") && format !== "TIME"),
};

function parseYaml(text) {
  return parseAllDocuments(text, AS_KUBERNETES).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS();
  });
}

/** The documents in YAML or JSON, without empty ones. Throws for any other text. */
export function parseDocuments(text) {
  let documents;
  try {
    // JSON is YAML too, but this is much faster on a whole cluster's pods.
    documents = [JSON.parse(text)];
  } catch {
    documents = parseYaml(text);
  }
  if (documents.some((document) => typeof document !== "object")) throw new Error("It is only text.");
  return documents.filter((document) => document !== null);
}
