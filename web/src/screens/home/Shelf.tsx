// The list of stored games and drafts.

import { Check, PenLine, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { useListener } from "../../components/useListener";
import { openEntry, type Screen } from "../../opening";
import { type Content, type Entry, findEntry, listEntries, Slot, storeFault } from "../../storage/shelf";
import { useTasks } from "../../tasks";
import { clockText } from "../../words";

function Badge({ content }: { content: Content }) {
  const percent = "draft" in content ? 0 : Math.floor((100 * content.filled) / Math.max(content.blanks, 1));
  return (
    <span class="badge" style={{ "--done": `${percent}%` }}>
      {"draft" in content ? <PenLine /> : content.isWon ? <Check /> : `${percent}%`}
    </span>
  );
}

function details({ content, modified }: Entry): string {
  const day = new Date(modified).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const state = "draft" in content ? "draft" : `${content.isWon ? "solved in " : ""}${clockText(content.seconds)}`;
  return [content.kind, state, day].join(" · ");
}

export function Shelf({ enter }: { enter(screen: Screen): void }) {
  const tasks = useTasks();
  const [entries, setEntries] = useState<Entry[]>([]);
  const [fault, setFault] = useState<string>();
  const [doomed, setDoomed] = useState<Entry>();

  function refresh(): void {
    listEntries().then(setEntries, (error) => setFault(storeFault(error)));
  }
  useEffect(refresh, []);
  useListener(document, "visibilitychange", refresh);

  function open(listed: Entry): void {
    tasks.run("Opening your game", async () => enter(await openEntry((await findEntry(listed.id)) ?? listed)));
  }

  function remove(entry: Entry): void {
    setDoomed(undefined);
    new Slot(entry).clear().then(refresh, (error) => setFault(storeFault(error)));
  }

  return (
    <section class="shelf">
      {entries.length > 0 && <h2>Your games</h2>}
      <p class="fault-text" role="alert">
        {fault}
      </p>
      <ul>
        {entries.map((entry) => (
          <li key={entry.id}>
            <button type="button" class="entry" onClick={() => open(entry)}>
              <Badge content={entry.content} />
              <b>{entry.content.title}</b> <span>{details(entry)}</span>
            </button>
            <IconButton icon={Trash2} label="Delete" onClick={() => setDoomed(entry)} />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Delete this game?" onClose={() => setDoomed(undefined)}>
          <p>{doomed.content.title} cannot be brought back.</p>
          <button type="button" class="button danger" onClick={() => remove(doomed)}>
            Delete for good
          </button>
        </Dialog>
      )}
    </section>
  );
}
