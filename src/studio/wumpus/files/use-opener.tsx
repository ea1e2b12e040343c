import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { mainOf } from "../../../api/page.js";
import type { Notice } from "../../../text/errors.js";
import { counted } from "../../../text/numbers.js";
import { shortened } from "../../../text/safe.js";
import { SelectField } from "../../shell/controls.js";
import type { FileProps } from "../../shell/open-files.js";
import type { OpenedWorld } from "../../shell/open-job.js";
import { Dismissible, Message, Warnings } from "../../shell/parts.js";
import { worldOf } from "../draft.js";
import { typedPlayer } from "../player.js";
import type { History } from "../use-history.js";

const NAME_CHARACTERS = 50;

/** What there is to say about where the world came from. */
export interface Origin {
  files?: File[];
  format?: string;
  /** Those to offer for a file that was not recognized. */
  formats?: readonly string[];
  worlds?: OpenedWorld[];
  chosen?: number;
  fault?: Notice;
  warnings?: Notice[];
}

interface Props {
  origin: Origin;
  choose(world: number): void;
  reopen(files: File[], format?: string): void;
  dismiss(): void;
}

function OriginReport({ origin, choose, reopen, dismiss }: Props): JSX.Element | null {
  const { files, format, formats = [], worlds = [], chosen, fault, warnings = [] } = origin;
  const name = files && mainOf(files).name;
  if (!files && !fault && warnings.length === 0) return null;
  const titleOf = (index: number): string => {
    const world = worlds[index];
    return `${index + 1}. ${"fault" in world ? "(can't be opened)" : shortened(world.scenario.name, NAME_CHARACTERS)}`;
  };
  return (
    <Dismissible class="world-origin" onDismiss={dismiss}>
      {files && !fault && (
        <p class="muted" role="status">
          Opened {name} ({format} format){worlds.length > 1 && `, which has ${counted(worlds.length, "world")}`}.
        </p>
      )}
      {worlds.length > 1 && (
        <SelectField
          label="Choose from the file"
          options={[...worlds.keys()]}
          wordsOf={titleOf}
          value={chosen}
          onPick={choose}
        />
      )}
      <Message of={fault} source={name} isFault isReply />
      {files && formats.length > 0 && (
        <SelectField
          label="Input format"
          options={["", ...formats]}
          wordsOf={(option) => option || "automatic"}
          value={format ?? ""}
          onPick={(option) => reopen(files, option || undefined)}
        />
      )}
      <Warnings of={warnings} source={name} />
    </Dismissible>
  );
}

/** Opening is an edit like any other, so it can be undone with its notices, and a file that fails changes nothing. */
export function useOpener(first: Origin, { draft, edit }: History, { opened, onOpen }: FileProps): JSX.Element | false {
  const [told, setTold] = useState<{ origin: Origin; opening?: symbol }>({ origin: first });
  const tell = (origin: Origin, opening = draft.opening): void => setTold({ origin, opening });

  const choose = ({ files, format, worlds = [] }: Origin, chosen: number): void => {
    const world = worlds[chosen];
    const origin = { files, format, worlds, chosen };
    if ("fault" in world) tell({ ...origin, ...world });
    else {
      const opening = Symbol();
      tell({ ...origin, warnings: world.warnings }, opening);
      edit(() => ({ ...worldOf(world.scenario), ...typedPlayer(world), opening }));
    }
  };

  useLayoutEffect(() => {
    if (opened && "worlds" in opened) choose(opened, 0);
    else if (opened) tell(opened);
  }, [opened]);
  return (
    told.opening === draft.opening && (
      <OriginReport
        origin={told.origin}
        choose={(chosen) => choose(told.origin, chosen)}
        reopen={onOpen}
        dismiss={() => tell({})}
      />
    )
  );
}
