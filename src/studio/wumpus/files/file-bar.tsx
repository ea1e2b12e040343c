import type { JSX } from "preact";
import { toScenario, toYaml } from "../../../api/world-parts.js";
import { TextField } from "../../shell/controls.js";
import { download, fileName } from "../../shell/download.js";
import { useGraphDownload } from "../../shell/graph-download.js";
import { type FileProps, OpenButton } from "../../shell/open-files.js";
import { type Draft, emptyPlan } from "../draft.js";
import type { Subject } from "../player.js";
import type { History } from "../use-history.js";
import { type Origin, useOpener } from "./use-opener.js";

/** A file for which the command gives the page's odds. */
function worldYaml(
  { scenario, rules, agent, weights, pitChance }: Subject,
  { name, description, require }: Draft,
): string {
  const named = (rules && !rules.module) || agent !== "random" ? agent : undefined;
  return toYaml(toScenario({ ...scenario, name, description, require, rules, agent: named, weights, pitChance }));
}

interface Props extends FileProps {
  history: History;
  subject: Subject | null;
  /** Whether the page can play it, and not only save it. */
  isPlayable: boolean;
  origin: Origin;
}

export function FileBar({ history, subject, isPlayable, origin, ...files }: Props): JSX.Element {
  const { draft, edit } = history;
  const report = useOpener(origin, history, files);
  const graphDownload = useGraphDownload(draft.name || "Untitled", isPlayable ? subject : null, "svg");
  const clear = (): void =>
    edit(({ plan, rules }) => ({
      name: "",
      description: undefined,
      require: undefined,
      // A module's next level needs its kinds of mark.
      plan: emptyPlan(plan.size, rules?.module ? plan.marks : []),
      opening: Symbol(),
    }));
  const save = (): void => {
    if (subject) download(fileName(draft.name, "", "yaml"), [worldYaml(subject, draft)]);
  };

  return (
    <section class="card world-files" aria-label="File">
      <div class="row">
        <TextField
          label="Name"
          placeholder="Untitled"
          value={draft.name}
          onType={(name) => edit(() => ({ name }), "name")}
        />
        <label class="field world-description">
          <span>Description</span>
          <textarea
            rows={1}
            value={draft.description ?? ""}
            onInput={({ currentTarget: { value } }) => edit(() => ({ description: value || undefined }), "description")}
          />
        </label>
        <div class="world-actions">
          <button type="button" title="An empty world of this size. Undo brings this one back" onClick={clear}>
            New
          </button>
          <OpenButton onOpen={files.onOpen}>Open…</OpenButton>
          <button type="button" disabled={!subject} onClick={save}>
            Save YAML
          </button>
        </div>
        {graphDownload}
      </div>
      {draft.require && !isPlayable && (
        <p class="muted">Its file requires {draft.require.join(" and ")}, which the command checks.</p>
      )}
      {report}
    </section>
  );
}
