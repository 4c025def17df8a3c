@import dev.gnaw.study.summary.*
@param Findings findings
!{String victim = findings.audited();}
!{boolean attacked = !findings.scenarios().isEmpty();}
@if(attacked)
  <section>
    <h2>@if(findings.design().positive().isPresent())How does the recall of ${victim} fall with the cost?@else How does the harm to ${victim} grow with the budget?@endif</h2>
    <p>The broad line is the most harm that any attack did at that budget or a smaller one. Only the dots were measured.@if(findings.design().trials() > 1) Whiskers are 95% intervals over the trials.@endif</p>
    @template.charts(Curves.ofAttacks(findings))
  </section>
@endif
@if(findings.design().positive().isPresent())
@template.detection(findings)
@endif
@for(LossBreakdown losses : LossBreakdown.of(findings).stream().toList())
  <section>
    <h2>Who bears the worst loss?</h2>
    <p>${losses.summary()}</p>
    <div class="pair">
      @template.table(losses.byClass())
      @template.table(losses.byDegree())
    </div>
  </section>
@endfor
<section>
  <h2>Which nodes are most exposed?</h2>
  <p>
    These test nodes were classified correctly by ${victim} in every trial that tested them, and fell most often to the attacks on the whole graph.
    The margin is the lead of the true class in probability. A flip adds or removes one edge, and the search for the fewest covers only the first trial's test nodes.
    <code>nodes.csv</code> has the full list. ${String.join(" ", findings.nodes().sampling())}
  </p>
  @template.table(NodeTable.shown(findings))
</section>
@for(Drawing drawing : Drawing.of(findings).stream().toList())
  @template.drawing(drawing)
@endfor
@if(attacked)
  !{Visibilities traces = new Visibilities(findings);}
  <section>
    <h2>Would you notice?</h2>
    <p>${traces.summary()}</p>
    @template.table(traces.table())
    <p class="note">
      A box spans the middle half of the values and its whisker 90% of them; the figure is the median.
      Degrees are those of the fakes or, where there are none, of the nodes whose edges changed.@if(traces.hasSimilarity()) Similarity is between the ends of each added edge.@endif
      The degree test is Nettack's, and strict: it asks whether the degrees follow the same power law as in the clean graph.
    </p>
  </section>
  @template.advice(findings)
  <section>
    <h2>Every attack on every victim</h2>
    @for(HtmlTable table : ResultGrid.of(findings))
      @template.table(table)
    @endfor
  </section>
@endif
