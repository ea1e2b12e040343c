import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { GRAPH_FORMATS, type GraphFormat } from "../../api/names.js";
import type { Notice } from "../../text/errors.js";
import type { JobError } from "../vocabulary.js";
import { type InputOf, Lane } from "../worker/lane.js";
import { Action, Select, Switch } from "./controls.js";
import { download, fileName } from "./download.js";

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
export function useGraphDownload(
  name: string,
  game: Game | null,
  usual: GraphFormat,
): { controls: JSX.Element; fault?: Notice } {
  const [lane] = useState(() => new Lane());
  const [format, setFormat] = useState(usual);
  const [bare, bareControl] = useBare();
  const [{ isWriting, fault, of }, setState] = useState<{ isWriting?: boolean; fault?: Notice; of?: Game }>({});
  const cancel = (): void => {
    lane.cancel();
    setState({});
  };
  useLayoutEffect(() => () => lane.cancel(), []);
  const start = ({ detail: clicks }: MouseEvent): void => {
    // The second click of a double click asks for nothing more.
    if (game === null || clicks > 1) return;
    setState({ isWriting: true });
    const named = "scenario" in game ? { ...game, scenario: { ...game.scenario, name } } : game;
    lane.run("graphFile", { of: named, format, bare }).then(
      (file) => {
        download(fileName(name, "graph", format), [file]);
        setState({});
      },
      (error: JobError) => setState({ fault: error.notice, of: game }),
    );
  };
  const controls = (
    <div class="graph-download">
      {isWriting ? (
        <Action aria-label="Cancel writing the graph" onClick={cancel}>
          Cancel
        </Action>
      ) : (
        <Select label="Graph format" options={FORMATS} value={format} onPick={setFormat} />
      )}
      <Action can={game !== null && !isWriting} onClick={start}>
        Download graph
      </Action>
      {format === "svg" && bareControl}
    </div>
  );
  return { controls, fault: of === game ? fault : undefined };
}
