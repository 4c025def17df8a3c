@import java.util.List
@param List<Chart> charts
<div class="pair">
  @for(Chart chart : charts)
    <figure>
      <figcaption>${chart.title()}</figcaption>
      <div class="chart" role="img" aria-label="${chart.yLabel()} against ${chart.xLabel()}" data-chart="${chart.json()}"></div>
      <ul class="legend">
        @for(Chart.Line line : chart.lines().stream().filter(each -> each.stroke() != Chart.Stroke.NAMED).toList())
          <li><i class="${line.stroke()}${line.points().size() == 1 ? " dot" : ""}" style="color:${line.colour()}"></i>${line.name()}</li>
        @endfor
      </ul>
    </figure>
  @endfor
</div>
