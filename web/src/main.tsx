import { render } from "preact";
import { App } from "./App";
import { referee, solver } from "./engine/engine";
import { preference } from "./storage/preferences";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/home.css";
import "./styles/table.css";

document.documentElement.dataset.theme = preference("theme");
render(<App />, document.body);

// The workers start while the player chooses. A failure is reported by the first call that the player makes.
for (const engine of [referee, solver]) {
  engine.call("catalogue", {}).catch(() => undefined);
}
