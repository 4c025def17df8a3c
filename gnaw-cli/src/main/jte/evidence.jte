@param Chapter chapter
!{Findings findings = chapter.findings();}
!{String victim = chapter.audit().audited();}
!{boolean attacked = !findings.threats().isEmpty();}
@if(attacked)
  <section>
    <h2>How does the harm to ${victim} grow with the budget?</h2>
    <p>The broad line is the worst case: the most harm that any attack did at that budget or a smaller one. Only the dots were measured.@if(chapter.audit().trials().size() > 1) Whiskers are 95% intervals over the trials.@endif</p>
    @template.charts(Curves.ofAttacks(findings))
  </section>
@endif
@for(Losses losses : Losses.of(findings).stream().toList())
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
    <code>nodes.csv</code> has the full list. ${String.join(" ", chapter.nodes().sampling())}
  </p>
  @template.table(chapter.nodes().table())
</section>
@for(Drawing drawing : Drawing.of(findings).stream().toList())
  @template.drawing(drawing)
@endfor
@if(attacked)
  !{Traces traces = new Traces(findings);}
  <section>
    <h2>Would you notice?</h2>
    <p>${traces.summary()}</p>
    @template.table(traces.table())
    <p class="note">
      A box spans the middle half of the values and its whisker 90% of them; the figure is the median.
      Degrees are those of the fakes or, where there are none, of the nodes whose edges changed.@if(chapter.audit().graph().hasFeatures()) Similarity is between the ends of each added edge.@endif
      The degree test is Nettack's, and strict: it asks whether the degrees follow the same power law as in the clean graph.
    </p>
  </section>
  @template.advice(chapter.audit())
  <section>
    <h2>Every attack on every victim</h2>
    @for(Table table : Grid.of(findings))
      @template.table(table)
    @endfor
  </section>
@endif
