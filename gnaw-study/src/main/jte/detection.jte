@import dev.gnaw.study.summary.*
@param Findings findings
!{DetectionTables tables = new DetectionTables(findings);}
!{String frauds = findings.design().positivesNoun();}
<section>
  <h2>What happens to the alarms?</h2>
  <p>The threshold of ${findings.audited()} is set on the clean graph, and stays there under attack. Fakes are not counted.@if(findings.design().trials() > 1) Each trial has its own threshold, and these are means over the trials.@endif</p>
  @template.table(tables.alarms())
</section>
!{HtmlTable escapes = tables.cheapestEscapes();}
@if(!escapes.rows().isEmpty())
<section>
  <h2>Which ${frauds} escape most cheaply?</h2>
  <p>
    Each was flagged on the clean graph, and was not after these edits of its own, with the attack's other edits in place.
    The score is the model's probability. They are from the first trial; <code>--save-graphs</code> keeps every edit.
  </p>
  @template.table(escapes)
</section>
@endif
!{HtmlTable covers = tables.covers();}
@if(!covers.rows().isEmpty())
<section>
  <h2>Which accounts serve as cover?</h2>
  <p>A link to one of these made the most ${frauds} look honest. A run of new links to them is worth an alert.</p>
  @template.table(covers)
</section>
@endif
!{HtmlTable fakes = tables.fakes();}
@if(!fakes.rows().isEmpty())
<section>
  <h2>Would the fakes pass a glance?</h2>
  <p>Fakes with the most harmful features tend to be alike, which gives them away. Fakes that copy real accounts are harder to tell.</p>
  @template.table(fakes)
  @template.table(tables.puppets())
</section>
@endif
