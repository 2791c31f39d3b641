import { ArrowLeft } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "./buttons";

interface Props {
  title: string;
  subtitle: string;
  children: ComponentChildren;
}

export function TopBar({ title, subtitle, children }: Props) {
  const isRepeated = subtitle.startsWith(title);
  return (
    <header class="top-bar">
      <IconButton icon={ArrowLeft} label="Home" onClick={() => history.back()} />
      <div class="titles">
        <h1>{isRepeated ? subtitle : title}</h1>
        {!isRepeated && <p>{subtitle}</p>}
      </div>
      {children}
    </header>
  );
}
