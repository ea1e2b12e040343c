import type { ComponentChildren, JSX } from "preact";

export const MARGIN = { top: 26, right: 18, bottom: 40, left: 56 };

export interface Axis {
  scale(value: number): number;
  ticks: number[];
  format(value: number): string;
  title?: string;
}

interface PlotProps {
  /** Where it is in its chart. */
  top?: number;
  width: number;
  height: number;
  x: Axis;
  y: Axis;
  /** The text alternative. */
  description: string;
  children: ComponentChildren;
}

export function Plot({ top = 0, width, height, x, y, description, children }: PlotProps): JSX.Element {
  const [right, floor] = [width - MARGIN.right, height - MARGIN.bottom];
  return (
    // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: a group of shapes is not interactive.
    <g transform={`translate(0 ${top})`} role="img" aria-label={description}>
      {y.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y.scale(tick)})`}>
          <line class="plot-grid" x1={MARGIN.left} x2={right} />
          <text x={MARGIN.left - 6} dy="0.35em" text-anchor="end">
            {y.format(tick)}
          </text>
        </g>
      ))}
      {x.ticks.map((tick) => (
        <g key={tick} transform={`translate(${x.scale(tick)} ${floor})`}>
          <line class="plot-axis" y2={4} />
          <text y={17} text-anchor="middle">
            {x.format(tick)}
          </text>
        </g>
      ))}
      <text class="plot-title" x={2} y={13}>
        {y.title}
      </text>
      <text x={(MARGIN.left + right) / 2} y={height - 7} text-anchor="middle">
        {x.title}
      </text>
      {children}
      <line class="plot-axis" x1={MARGIN.left} x2={right} y1={floor} y2={floor} />
    </g>
  );
}
