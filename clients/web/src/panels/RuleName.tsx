import { useState } from "react";
import { useScreen } from "../match/screen";
import { every, type View } from "../match/view";

const glossaries = new WeakMap<View["entities"], Map<string, string>>();

/** Every explanation that the view holds, by name. */
function glossary(view: View): Map<string, string> {
  const known = glossaries.get(view.entities);
  if (known) return known;
  const notes = [
    ...every(view, "card").flatMap(({ sections }) => sections.flatMap(({ notes }) => notes)),
    ...every(view, "force").flatMap(({ notes }) => notes),
    ...every(view, "piece").flatMap(({ badges }) => badges),
  ];
  const made = new Map(notes.map(({ label, detail }) => [label, detail]));
  glossaries.set(view.entities, made);
  return made;
}

/** A name in running text, which opens its explanation if a card or a badge has one. */
export function RuleName({ name }: { name: string }) {
  const detail = glossary(useScreen().view).get(name);
  const [opened, setOpened] = useState(false);
  if (!detail) return name;
  return (
    <>
      <button
        type="button"
        className="rule-name"
        aria-expanded={opened}
        onClick={() => setOpened(!opened)}
      >
        {name}
      </button>
      {opened && <i> ({detail})</i>}
    </>
  );
}
