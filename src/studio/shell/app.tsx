import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PageWorld } from "../../api/page.js";
import { LINK_KEYS } from "../lines/link.js";
import { LinesView } from "../lines/view.js";
import { NET_KEY } from "../net/link.js";
import type { NetSetup } from "../net/setup.js";
import { NetView } from "../net/view.js";
import { failureOf } from "../vocabulary.js";
import { Lane } from "../worker/lane.js";
import { WumpusView } from "../wumpus/view.js";
import { Segmented } from "./controls.js";
import { readFragment, writeFragment } from "./fragment.js";
import { DropVeil, type Opened, type Opener } from "./open-files.js";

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

const lane = new Lane();

export function App({ opening }: { opening: Opening }): JSX.Element {
  const [view, setView] = useState<View>(() => firstView(opening));
  // A view is built when it is first shown, and then kept, so that switching loses no edit and no game.
  const [built, setBuilt] = useState<View[]>([view]);
  const show = (next: View): void => {
    setView(next);
    setBuilt((before) => [...before, next]);
    writeFragment("view", next);
  };
  const [opened, setOpened] = useState<Partial<Record<View, Opened>>>({});
  const open: Opener = async (files, format) => {
    const read = await lane.run("openFiles", { files, format }).catch((error) => ({ fault: failureOf(error) }));
    const next = "net" in read || format === "net" ? "net" : "wumpus";
    setOpened((before) => ({ ...before, [next]: { files, format, ...read } }));
    if (next !== view) show(next);
  };
  const openNet: Opener = (files) => open(files, "net");
  const isOnWorld = view === "wumpus";
  return (
    <>
      <header class="masthead">
        <h1>
          netodds <span>studio</span>
        </h1>
        <nav>
          <Segmented
            label="Game"
            options={Object.keys(VIEWS) as View[]}
            wordsOf={(name) => VIEWS[name]}
            value={view}
            onPick={show}
          />
        </nav>
      </header>
      <main>
        <div hidden={!isOnWorld}>
          {built.includes("wumpus") && (
            <WumpusView opening={opening} active={isOnWorld} opened={opened.wumpus} onOpen={open} />
          )}
        </div>
        <div hidden={view !== "net"}>
          {built.includes("net") && <NetView own={opening.net} opened={opened.net} onOpen={openNet} />}
        </div>
        <div hidden={view !== "lines"}>{built.includes("lines") && <LinesView />}</div>
      </main>
      <DropVeil onOpen={isOnWorld ? open : openNet}>
        Drop {isOnWorld ? "a world or a net" : "a .cpn, .PNPRO or PNML file"} to open it
      </DropVeil>
    </>
  );
}
