import type { ComponentChildren, JSX } from "preact";
import { counted } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { Action, Select } from "../shell/controls.js";
import { type FileProps, OpenButton } from "../shell/open-files.js";
import { Dismissible, Message, Warnings } from "../shell/parts.js";
import type { EarlierNet } from "./earlier.js";
import { EXAMPLE } from "./example.js";
import { ParametersForm } from "./parameters-form.js";
import type { NetSetup } from "./setup.js";
import { useNet } from "./use-net.js";
import { Workbench } from "./workbench.js";

const NAME_CHARACTERS = 24;

const NOT_IN_LINK = {
  tab: "This net is too large for an address, so the link doesn't carry it. This tab keeps it through a reload.",
  nowhere:
    "This net is too large for an address, and this tab has no room for it. After a reload, open its file again.",
};

interface Props extends FileProps {
  /** The net that the command put in the page. */
  own?: NetSetup;
}

function Welcome({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <section class="card anynet-welcome">
      <h2>Play a Petri net, and read its odds</h2>
      <p>
        Drop a <code>.cpn</code> file from CPN Tools here, a <code>.PNPRO</code> from GreatSPN, or a PNML file. You see
        the net as it was drawn and can fire its transitions. Name the outcomes that matter, and read their exact odds,
        the state space and the reachability graph.
      </p>
      <div class="anynet-actions">{children}</div>
      <p class="muted">
        The file stays on this computer. If a <code>.cpn</code> uses <code>.sml</code> files, open them together with
        it.
      </p>
    </section>
  );
}

function WayBack({ nets, onPick }: { nets: readonly EarlierNet[]; onPick(net: EarlierNet): void }): JSX.Element | null {
  const short = (name: string): string => shortened(name, NAME_CHARACTERS);
  if (nets.length === 0) return null;
  return (
    <>
      <Action onClick={() => onPick(nets[0])}>Back to {short(nets[0].name)}</Action>
      {nets.length > 1 && (
        <Select
          label="Earlier nets"
          options={[...nets.keys()]}
          wordsOf={(index) => (index === 0 ? "Earlier…" : short(nets[index].fileName))}
          value={0}
          onPick={(index) => onPick(nets[index])}
        />
      )}
    </>
  );
}

export function NetView({ own, opened, onOpen }: Props): JSX.Element {
  const { net, waiting, earlier, isOpening, fault, open, goBack, change, supply, setRun, dismiss } = useNet(
    own,
    opened,
  );
  const refusal = (
    <>
      {fault && (
        <Dismissible onDismiss={dismiss}>
          <Message of={fault} source={fault.source} isFault isReply />
        </Dismissible>
      )}
      {waiting && !fault && (
        <ParametersForm
          key={waiting.setup.file.name}
          parameters={waiting.setup.parameters}
          constants={waiting.names.map((name) => [name, ""])}
          action="Open"
          onApply={supply}
        >
          <Dismissible word="Cancel" onDismiss={dismiss}>
            <Message of={waiting.fault} source={waiting.setup.file.name} isFault isReply />
          </Dismissible>
        </ParametersForm>
      )}
    </>
  );
  const opening = (
    <span class="muted" role="status">
      {isOpening && "Opening…"}
    </span>
  );
  if (!net) {
    return (
      <div class="anynet">
        {refusal}
        <Welcome>
          <OpenButton onOpen={onOpen} class="primary">
            Open a net…
          </OpenButton>
          <Action onClick={() => open(EXAMPLE)}>Try an example</Action>
          <WayBack nets={earlier} onPick={goBack} />
          {opening}
        </Welcome>
      </div>
    );
  }
  const { setup, packed, description, serial } = net;
  return (
    <div class="anynet anynet-open">
      <div class="anynet-head">
        <div class="anynet-file">
          <h2 title={setup.file.name}>
            {description.name}{" "}
            <span class="muted">
              {counted(description.placeNames.length, "place")},{" "}
              {counted(description.transitionNames.length, "transition")}
            </span>
          </h2>
          {opening}
          <WayBack nets={earlier} onPick={goBack} />
          <OpenButton onOpen={onOpen}>Open a net…</OpenButton>
        </div>
        {refusal}
        {packed.keptIn !== "link" && <p class="notice">{NOT_IN_LINK[packed.keptIn]}</p>}
        <Warnings of={description.warnings} />
      </div>
      <Workbench key={serial} net={net} change={change} setRun={setRun} />
    </div>
  );
}
