// Shows one screen at a time, and takes in whatever is linked, dropped or pasted.

import { useEffect, useState } from "preact/hooks";
import { useTaskRunner } from "./components/TaskRunner";
import { useListener } from "./components/useListener";
import { openEntry, openFile, type Screen } from "./opening";
import { Editor } from "./screens/editor/Editor";
import { Game } from "./screens/game/Game";
import { Home } from "./screens/home/Home";
import { findEntry } from "./storage/shelf";
import { TasksContext } from "./tasks";

const HOME: Screen = { name: "home" };

function transferred(data: DataTransfer | null): Blob | undefined {
  const text = data?.getData("text/plain");
  return data?.files[0] ?? (text ? new Blob([text]) : undefined);
}

export function App() {
  // The count gives each screen that is opened a state of its own.
  const [{ screen, count }, setShown] = useState({ screen: HOME, count: 0 });
  const { tasks, overlay } = useTaskRunner();
  const show = (next: Screen) => setShown((shown) => ({ screen: next, count: shown.count + 1 }));

  /** The browser's history has the home screen, and at most one entry over it. */
  function enter(next: Screen): void {
    const state = "slot" in next ? next.slot.id : null;
    if (history.state === null) {
      history.pushState(state, "");
    } else {
      history.replaceState(state, "");
    }
    show(next);
  }

  function open(file: Blob): void {
    tasks.run("Reading the puzzle", async (signal) => enter(await openFile(file, signal)));
  }

  function followHistory(): void {
    const id: unknown = history.state;
    if (location.hash.length > 1) {
      const link = location.href;
      history.replaceState(null, "", location.pathname + location.search);
      show(HOME);
      open(new Blob([link]));
    } else if (typeof id === "string") {
      tasks.run("Opening your game", async () => {
        const entry = await findEntry(id).catch(() => undefined);
        show(entry ? await openEntry(entry) : HOME);
      });
    } else {
      show(HOME);
    }
  }

  function receive(event: Event, data: DataTransfer | null): void {
    const file = transferred(data);
    const isTyping = event.target instanceof HTMLTextAreaElement && data?.files.length === 0;
    if (file && !isTyping) {
      event.preventDefault();
      open(file);
    }
  }

  useEffect(followHistory, []);
  useListener(window, "popstate", followHistory);
  useListener(window, "paste", (event) => receive(event, event.clipboardData));
  useListener(window, "drop", (event) => receive(event, event.dataTransfer));
  useListener(window, "dragover", (event) => event.preventDefault());

  return (
    <TasksContext.Provider value={tasks}>
      {screen.name === "home" && <Home key={count} enter={enter} open={open} />}
      {screen.name === "editor" && <Editor key={count} screen={screen} enter={enter} />}
      {screen.name === "game" && <Game key={count} screen={screen} enter={enter} />}
      {overlay}
    </TasksContext.Provider>
  );
}
