import type { ComponentChildren, JSX } from "preact";
import { type Chart, paintCharts } from "../../../draw/chart.js";
import { svgDocument } from "../../../draw/svg.js";
import { chartsHtml } from "../../../report/html.js";
import { useWidth } from "../../shell/browser.js";
import { SaveSvg } from "../../shell/download.js";

/** Several charts share the card's height, as far as they can. */
const HEIGHT = { card: 290, least: 170 };

interface Props {
  title: string;
  charts: Chart[];
  /** Shown while there are none. */
  standIn: JSX.Element;
  /** Whether the chart is still growing. */
  busy?: boolean;
  children: ComponentChildren;
}

export function ChartCard({ title, charts, standIn, busy, children }: Props): JSX.Element {
  const [frame, width] = useWidth();
  const svg = width > 0 && chartsHtml(charts, width, Math.max(HEIGHT.least, HEIGHT.card / charts.length));
  return (
    <section class="card chart" aria-label={title} aria-busy={busy}>
      <header>
        <h2>{title}</h2>
        <SaveSvg
          name={title.toLowerCase()}
          disabled={!svg || busy}
          drawing={() => svgDocument("", [], paintCharts(charts))}
        />
      </header>
      <div class="chart-frame" ref={frame}>
        {svg ? <div dangerouslySetInnerHTML={{ __html: svg }} /> : standIn}
      </div>
      {children}
    </section>
  );
}
