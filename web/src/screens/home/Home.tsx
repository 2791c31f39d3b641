import {
  Camera,
  ClipboardPaste,
  FolderOpen,
  type LucideIcon,
  Moon,
  PenLine,
  Sparkles,
  Sun,
  SunMoon,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../components/buttons";
import type { Screen } from "../../opening";
import { prefer, preference, type Theme } from "../../storage/preferences";
import { DrawDialog, NewGameDialog, PasteDialog } from "./HomeDialogs";
import { Shelf } from "./Shelf";

interface Props {
  enter(screen: Screen): void;
  open(file: Blob): void;
}

const THEMES: Record<Theme, { icon: LucideIcon; next: Theme }> = {
  system: { icon: SunMoon, next: "dark" },
  dark: { icon: Moon, next: "light" },
  light: { icon: Sun, next: "system" },
};

function ThemeButton() {
  const [theme, setTheme] = useState(preference("theme"));
  const { icon, next } = THEMES[theme];
  function change(): void {
    document.documentElement.dataset.theme = next;
    prefer("theme", next);
    setTheme(next);
  }
  return <IconButton icon={icon} label={`Theme: ${theme}`} onClick={change} />;
}

function Way({ icon: Icon, title, text }: { icon: LucideIcon; title: string; text: string }) {
  return (
    <>
      <Icon />
      <b>{title}</b> <span>{text}</span>
    </>
  );
}

export function Home({ enter, open }: Props) {
  const [dialog, setDialog] = useState<"new" | "paste" | "draw">();
  const onClose = () => setDialog(undefined);

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const file = input.files?.[0];
    // Picking the same file again must be a change too.
    input.value = "";
    if (file) {
      open(file);
    }
  }

  return (
    <main class="home">
      <header>
        <img src="./icon.svg" alt="" width="44" height="44" />
        <div>
          <h1>sumoku</h1>
          <p>Killer Sudoku, explained</p>
        </div>
        <ThemeButton />
      </header>
      <div class="ways">
        <label class="way main">
          <Way icon={Camera} title="Take a photo" text="Of a newspaper or a book, even half solved" />
          <input type="file" accept="image/*" capture="environment" onChange={pick} />
        </label>
        <button type="button" class="way" onClick={() => setDialog("new")}>
          <Way icon={Sparkles} title="New puzzle" text="By kind and difficulty" />
        </button>
        <label class="way">
          <Way icon={FolderOpen} title="Open a file" text="Picture, puzzle or save" />
          <input type="file" onChange={pick} />
        </label>
        <button type="button" class="way" onClick={() => setDialog("paste")}>
          <Way icon={ClipboardPaste} title="Paste" text="Digits, cages or a link" />
        </button>
        <button type="button" class="way" onClick={() => setDialog("draw")}>
          <Way icon={PenLine} title="Draw" text="Drag cages, type sums" />
        </button>
      </div>
      <Shelf enter={enter} />
      <footer>It works offline, and nothing leaves this device.</footer>
      {dialog === "new" && <NewGameDialog enter={enter} onClose={onClose} />}
      {dialog === "paste" && <PasteDialog enter={enter} onClose={onClose} />}
      {dialog === "draw" && <DrawDialog enter={enter} onClose={onClose} />}
    </main>
  );
}
