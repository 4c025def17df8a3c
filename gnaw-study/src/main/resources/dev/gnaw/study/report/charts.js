// Draws each element that has a data-chart attribute, which holds a Chart as JSON.
"use strict";

const MUTED = "#5b6675";
const RULE = "#e3e7ec";
const STROKES = {
  MEASURED: { symbol: "circle", symbolSize: 7, lineStyle: { width: 2 }, z: 4 },
  PUBLISHED: { symbol: "emptyCircle", symbolSize: 7, lineStyle: { width: 1.5, type: "dashed" }, z: 3 },
  ENVELOPE: { symbol: "none", lineStyle: { width: 10, opacity: 0.14, cap: "round", join: "round" }, z: 1 },
  PROVED: { symbol: "triangle", symbolSize: 7, lineStyle: { width: 2, type: "dotted" }, z: 3 },
  NAMED: { symbol: "circle", symbolSize: 9, label: { show: true, position: "left", formatter: (point) => point.seriesName }, labelLayout: { moveOverlap: "shiftY" }, z: 4 },
  REFERENCE: { symbol: "none", lineStyle: { width: 1.5, type: "dashed" }, z: 2 },
};

function curve(line) {
  return {
    type: "line",
    name: line.name,
    color: line.colour,
    data: line.points.map((point) => [point.x, point.y]),
    ...STROKES[line.stroke],
  };
}

// A logarithmic axis has no zero, so a whisker ends at its foot.
function whiskers(line, foot) {
  return {
    type: "custom",
    silent: true,
    clip: true,
    tooltip: { show: false },
    encode: { x: 0, y: [1, 2] },
    data: line.points
      .filter((point) => point.high > point.low)
      .map((point) => [point.x, Math.max(foot, point.low), point.high]),
    renderItem(_, api) {
      const [x, low] = api.coord([api.value(0), api.value(1)]);
      const [, high] = api.coord([api.value(0), api.value(2)]);
      const points = [[x - 3, low], [x + 3, low], [x, low], [x, high], [x - 3, high], [x + 3, high]];
      return { type: "polyline", shape: { points }, style: { stroke: line.colour, fill: "none", opacity: 0.55 } };
    },
  };
}

// Round limits that hold every mean. The wide intervals of a few trials may run off the chart, but cannot flatten it.
function limits(charts) {
  const points = charts.flatMap((chart) => chart.lines.flatMap((line) => line.points));
  const least = (key) => points.reduce((bound, point) => Math.min(bound, point[key]), Infinity);
  const most = (key) => points.reduce((bound, point) => Math.max(bound, point[key]), -Infinity);
  // Measured and published times differ by powers of ten, and a linear axis would draw the smaller as zero.
  if (least("y") > 0 && most("y") > 1000 * least("y")) {
    return { type: "log", min: 10 ** Math.floor(Math.log10(least("y"))), max: 10 ** Math.ceil(Math.log10(most("y"))) };
  }
  const room = (most("y") - least("y")) / 5;
  const low = Math.max(least("low"), least("y") - room);
  const high = Math.min(most("high"), most("y") + room, most("y") <= 1 ? 1 : Infinity);
  if (high <= low) {
    return { scale: true };
  }
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6));
  const interval = [1, 2, 5, 10].map((factor) => factor * unit).find((step) => (high - low) / step <= 6.001);
  const round = (value) => Number(value.toPrecision(12));
  return { interval, min: round(Math.floor(low / interval) * interval), max: round(Math.ceil(high / interval) * interval) };
}

function axis(name, more) {
  return {
    type: "value",
    name,
    nameTextStyle: { color: MUTED, align: more.nameLocation ? "center" : "left" },
    axisLabel: { color: MUTED },
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: RULE } },
    ...more,
  };
}

function options(chart, alike) {
  const scale = limits(alike);
  const measured = chart.lines.filter((line) => line.stroke === "MEASURED");
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid: { left: 4, right: 16, top: 32, bottom: 26, containLabel: true },
    // Drawn as text inside the chart, so that no name is ever read as HTML.
    tooltip: { trigger: "axis", renderMode: "richText", confine: true, valueFormatter: (value) => value.toPrecision(3) },
    xAxis: axis(chart.xLabel, { nameLocation: "middle", nameGap: 28, min: "dataMin", max: "dataMax" }),
    yAxis: axis(chart.yLabel, scale),
    series: [...chart.lines.map(curve), ...measured.map((line) => whiskers(line, scale.type === "log" ? scale.min : 0))],
  };
}

const specification = (element) => JSON.parse(element.dataset.chart);

for (const element of document.querySelectorAll("[data-chart]")) {
  const chart = echarts.init(element, null, { renderer: "svg" });
  const own = specification(element);
  const alike = [...element.closest(".pair").querySelectorAll("[data-chart]")]
    .map(specification)
    .filter((other) => other.yLabel === own.yLabel);
  chart.setOption(options(own, alike));
  // With a view box the style sheet can scale the chart to paper, where no script runs.
  const fit = () => {
    chart.resize();
    element.querySelector("svg").setAttribute("viewBox", `0 0 ${chart.getWidth()} ${chart.getHeight()}`);
  };
  fit();
  addEventListener("resize", fit);
}
