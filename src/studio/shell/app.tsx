import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PageWorld } from "../../api/page.js";
import { LINK_KEYS } from "../lines/link.js";
import { LinesView } from "../lines/view.js";
import { NET_KEY } from "../net/link.js";
import type { NetSetup } from "../net/setup.js";
import { NetView } from "../net/view.js";
import { WumpusView } from "../wumpus/view.js";
import { readFragment, writeFragment } from "./fragment.js";
import { DropVeil } from "./open-files.js";

/** What the command writes into the page. With a net, the page opens in that view. What the address holds goes first. */
type Opening = PageWorld & { net?: NetSetup };

const VIEWS = { wumpus: "Wumpus World", net: "Any net", lines: "Lines" };
type View = keyof typeof VIEWS;

/** A link that names no view opens the one whose state it holds. */
function firstView({ net }: Opening): View {
  const named = readFragment("view");
  if (named !== null && Object.hasOwn(VIEWS, named)) return named as View;
  if (readFragment("world") !== null) return "wumpus";
  if (LINK_KEYS.some((key) => readFragment(key) !== null)) return "lines";
  return net || readFragment(NET_KEY) !== null ? "net" : "wumpus";
}

export function App({ opening }: { opening: Opening }): JSX.Element {
  const [view, setView] = useState<View>(() => firstView(opening));
  // A view is built when it is first shown, and then kept, so that switching loses no edit and no game.
  const [built, setBuilt] = useState<View[]>([view]);
  const show = (next: View): void => {
    setView(next);
    setBuilt((before) => [...before, next]);
    writeFragment("view", next);
  };
  const [netFiles, setNetFiles] = useState<File[]>();
  const openNet = (files: File[]): void => {
    setNetFiles(files);
    show("net");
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
          {built.includes("wumpus") && <WumpusView opening={opening} active={view === "wumpus"} onNet={openNet} />}
        </div>
        <div hidden={view !== "net"}>{built.includes("net") && <NetView own={opening.net} files={netFiles} />}</div>
        <div hidden={view !== "lines"}>{built.includes("lines") && <LinesView />}</div>
      </main>
      {/* The view for worlds takes its own drops, and hands over those that are nets. */}
      {view !== "wumpus" && <DropVeil onOpen={openNet}>Drop a .cpn, .PNPRO or PNML file to open it</DropVeil>}
    </>
  );
}
