@import dev.gnaw.study.summary.*
@param Findings findings
!{Verdict verdict = findings.verdict();}
<header>
  <p class="brand">Gnaw · Robustness audit</p>
  <p class="facts"><b>${findings.design().graph()}</b> ${String.join(" · ", new MethodSection(findings).facts())}</p>
  @for(String warning : verdict.warnings())
  <p class="warning">${warning}</p>
  @endfor
  @if(verdict.standIn().isPresent())
  <p class="note">${verdict.standIn().get()}</p>
  @endif
  <h1>${verdict.headline()}</h1>
  <p class="lead">${String.join(" ", verdict.context())}</p>
</header>
<div class="cards">
  @for(Card card : Card.of(findings))
  <div class="card">
    <h3>${card.scenario().title()} <small>${card.scenario().gist()}</small></h3>
    @for(Card.Worst worst : card.stages())
    <div>
      <p class="when">${Effect.when(worst.effect().stage())}</p>
      <p class="figure"><b class="${worst.serious() ? "serious" : null}">${worst.figure()}</b> ${worst.meaning()}</p>
      @for(String sentence : worst.details())
      <p class="detail">${sentence}</p>
      @endfor
    </div>
    @endfor
  </div>
  @endfor
</div>
<ul class="findings">
  @for(String remark : verdict.remarks())
  <li>${remark}</li>
  @endfor
</ul>
<p class="caveat">${Verdict.CAVEAT}</p>
@for(String note : findings.design().notes())
<p class="note">${note}</p>
@endfor
@if(findings.ranking().isPresent())
!{Ranking ranking = findings.ranking().get();}
<section>
  <h2>Which model holds up best?</h2>
  <p>${ranking.winner()} ${String.join(" ", ranking.cautions())}</p>
  @template.table(RankingTable.of(findings, ranking))
  <p class="note">Victims are ranked by the worst case found for each. What one gives up is its clean ${TextFormat.name(findings.headline())} below the best. The charts show each one's worst case at each budget.</p>
  @template.charts(Curves.ofVictims(findings))
</section>
@endif
