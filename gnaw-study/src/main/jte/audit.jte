@import dev.gnaw.study.summary.*
@import java.util.List
@param Summary summary
!{List<Findings> graphs = summary.graphs();}
@template.page(title = "Audit of " + TextFormat.list(graphs.stream().map(findings -> findings.design().graph()).toList()), body = @`
@if(graphs.size() > 1)
<nav>
  <p class="brand">Gnaw · ${graphs.size()} graphs</p>
  <ul>
    @for(int at = 0; at < graphs.size(); at++)
    !{Findings findings = graphs.get(at);}
    <li><a href="#graph-${at}">${findings.design().graph()}</a>: ${String.join(" ", findings.verdict().warnings())} ${findings.verdict().headline()}</li>
    @endfor
  </ul>
</nav>
@endif
@if(summary.advice().isPresent())
<article id="chosen">
@template.candidates(summary.advice().get())
</article>
@endif
@for(int at = 0; at < graphs.size(); at++)
<article id="graph-${at}">
@template.verdict(graphs.get(at))
@template.evidence(graphs.get(at))
@template.method(graphs.get(at))
</article>
@endfor
`)
