import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { GRAPH_FORMATS, type GraphFormat } from "../../api/names.js";
import type { InputOf } from "../worker/lane.js";
import { useJob } from "../worker/use-job.js";
import { Action, Select, Switch } from "./controls.js";
import { download, fileName } from "./download.js";
import { Message } from "./parts.js";

type Game = InputOf<"graphFile">["of"];

/** A PRISM model is several files, and a page may offer only one at a time. */
const FORMATS = GRAPH_FORMATS.filter((format) => format !== "prism");

/** Whether a saved picture is to be bare, and the box that says so. */
export function useBare(): [isBare: boolean, control: JSX.Element] {
  const [isWhole, setWhole] = useState(true);
  const control = <Switch label="Save with title and legend" isOn={isWhole} onSwitch={setWhole} />;
  return [!isWhole, control];
}

/** `game` is whatever the graph is of, or null if there is none. A fault is shown until that changes. */
export function useGraphDownload(name: string, game: Game | null, usual: GraphFormat): JSX.Element {
  const [format, setFormat] = useState(usual);
  const [bare, bareControl] = useBare();
  const [asked, ask] = useState<InputOf<"graphFile"> | null>(null);
  const { output, running, failure } = useJob("graphFile", asked, asked && "file" in asked.of ? "net" : "world");
  useLayoutEffect(() => {
    if (asked && output) download(fileName(asked.name, "graph", asked.format), [output]);
  }, [output]);
  // The second click of a double click asks for nothing more.
  const start = ({ detail: clicks }: MouseEvent): void =>
    ask(game && clicks < 2 ? { of: game, name, format, bare } : asked);
  return (
    <>
      <div class="graph-download">
        {running ? (
          <Action aria-label="Cancel writing the graph" onClick={() => ask(null)}>
            Cancel
          </Action>
        ) : (
          <Select label="Graph format" options={FORMATS} value={format} onPick={setFormat} />
        )}
        <Action can={game !== null && !running} onClick={start}>
          Download graph
        </Action>
        {format === "svg" && bareControl}
      </div>
      <Message of={asked?.of === game ? failure : undefined} isFault />
    </>
  );
}
