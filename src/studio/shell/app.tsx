import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LinesView } from "../lines/view.js";
import type { Opening } from "../opening.js";
import { WumpusView } from "../wumpus/view.js";
import { readFragment, writeFragment } from "./fragment.js";

const VIEWS = { wumpus: "Wumpus World", lines: "Lines" };
type View = keyof typeof VIEWS;

/** A link that names no view opens the one whose state it holds. */
function firstView(): View {
  const named = readFragment("view");
  if (named !== null && Object.hasOwn(VIEWS, named)) return named as View;
  const holdsLines = ["lines1", "lines2"].some((key) => readFragment(key) !== null);
  return holdsLines && readFragment("world") === null ? "lines" : "wumpus";
}

export function App({ opening }: { opening: Opening }): JSX.Element {
  const [view, setView] = useState<View>(firstView);
  // A view is built when it is first shown, and then kept, so that switching loses no edit and no game.
  const [built, setBuilt] = useState<View[]>([view]);
  const show = (next: View): void => {
    setView(next);
    setBuilt([...built, next]);
    writeFragment("view", next);
  };
  return (
    <>
      <header class="masthead">
        <h1>
          netodds <span>studio</span>
        </h1>
        <nav class="segmented" aria-label="Game">
          {(Object.keys(VIEWS) as View[]).map((name) => (
            <button key={name} type="button" aria-pressed={name === view} onClick={() => show(name)}>
              {VIEWS[name]}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <div hidden={view !== "wumpus"}>
          {built.includes("wumpus") && <WumpusView opening={opening} active={view === "wumpus"} />}
        </div>
        <div hidden={view !== "lines"}>{built.includes("lines") && <LinesView />}</div>
      </main>
    </>
  );
}
