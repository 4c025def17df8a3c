// Draws each element that has a data-chart attribute, which holds a Chart as JSON.
"use strict";

const MUTED = "#5b6675";
const RULE = "#e3e7ec";
const STROKES = {
  MEASURED: { symbol: "circle", symbolSize: 7, lineStyle: { width: 2 }, z: 4 },
  PUBLISHED: { symbol: "emptyCircle", symbolSize: 7, lineStyle: { width: 1.5, type: "dashed" }, z: 3 },
  ENVELOPE: { symbol: "none", lineStyle: { width: 10, opacity: 0.14, cap: "round", join: "round" }, z: 1 },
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

function whiskers(line) {
  return {
    type: "custom",
    silent: true,
    tooltip: { show: false },
    encode: { x: 0, y: [1, 2] },
    data: line.points.filter((point) => point.high > point.low).map((point) => [point.x, point.low, point.high]),
    renderItem(_, api) {
      const [x, low] = api.coord([api.value(0), api.value(1)]);
      const [, high] = api.coord([api.value(0), api.value(2)]);
      const points = [[x - 3, low], [x + 3, low], [x, low], [x, high], [x - 3, high], [x + 3, high]];
      return { type: "polyline", shape: { points }, style: { stroke: line.colour, fill: "none", opacity: 0.55 } };
    },
  };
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

function options(chart) {
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid: { left: 36, right: 16, top: 32, bottom: 44 },
    // Drawn as text inside the chart, so that no name is ever read as HTML.
    tooltip: { trigger: "axis", renderMode: "richText", confine: true, valueFormatter: (value) => value.toFixed(1) },
    xAxis: axis(chart.xLabel, { nameLocation: "middle", nameGap: 28, min: "dataMin", max: "dataMax" }),
    yAxis: axis(chart.yLabel, { scale: true }),
    series: [...chart.lines.map(curve), ...chart.lines.filter((line) => line.stroke === "MEASURED").map(whiskers)],
  };
}

for (const element of document.querySelectorAll("[data-chart]")) {
  const chart = echarts.init(element, null, { renderer: "svg" });
  chart.setOption(options(JSON.parse(element.dataset.chart)));
  // With a view box the style sheet can scale the chart to paper, where no script runs.
  const fit = () => {
    chart.resize();
    element.querySelector("svg").setAttribute("viewBox", `0 0 ${chart.getWidth()} ${chart.getHeight()}`);
  };
  fit();
  addEventListener("resize", fit);
}
