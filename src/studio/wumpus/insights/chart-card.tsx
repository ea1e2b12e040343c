import type { ComponentChildren, JSX } from "preact";
import { SaveSvg } from "../../shell/save-svg.js";
import { useWidth } from "../use-width.js";

interface Chart {
  height: number;
  /** Drawing at the width that there is keeps text the same size on a phone. */
  draw(width: number): ComponentChildren;
}

interface Props {
  title: string;
  /** Or what stands in for it. */
  chart: Chart | JSX.Element;
  /** Whether the chart is still growing. */
  busy?: boolean;
  children: ComponentChildren;
}

export function ChartCard({ title, chart, busy, children }: Props): JSX.Element {
  const [frame, width] = useWidth();
  const isDrawn = "draw" in chart && width > 0;
  return (
    <section class="card chart" aria-label={title} aria-busy={busy}>
      <header>
        <h2>{title}</h2>
        <SaveSvg
          name={title.toLowerCase()}
          disabled={!isDrawn || busy}
          drawing={() => frame.current?.querySelector("svg")}
        />
      </header>
      <div class="chart-frame" ref={frame}>
        {isDrawn && (
          // biome-ignore lint/a11y/noSvgWithoutTitle: each plot in it has its own description.
          <svg class="plot" width={width} height={chart.height} viewBox={`0 0 ${width} ${chart.height}`}>
            <rect class="plot-paper" width={width} height={chart.height} />
            {chart.draw(width)}
          </svg>
        )}
        {!("draw" in chart) && chart}
      </div>
      {children}
    </section>
  );
}
