@param Chapter chapter
!{Verdict verdict = chapter.verdict();}
<header>
  <p class="brand">Gnaw · Robustness audit</p>
  <p class="facts"><b>${chapter.audit().data().name()}</b> ${String.join(" · ", chapter.method().facts())}</p>
  @for(String warning : verdict.warnings())
    <p class="warning">${warning}</p>
  @endfor
  <h1>${verdict.headline()}</h1>
  <p class="lead">${String.join(" ", verdict.context())}</p>
</header>
<div class="cards">
  @for(Verdict.Card card : verdict.cards())
    <div class="card">
      <h3>${card.threat().title} <small>${card.threat().gist}</small></h3>
      @for(Verdict.Worst worst : card.stages())
        <div>
          <p class="when">${Threat.when(worst.effect().stage())}</p>
          <p class="figure"><b class="${worst.serious() ? "serious" : null}">${worst.figure()}</b> ${worst.meaning()}</p>
          @for(String sentence : worst.details())
            <p class="detail">${sentence}</p>
          @endfor
        </div>
      @endfor
    </div>
  @endfor
</div>
<p class="caveat">${Verdict.CAVEAT}</p>
@if(chapter.method().marksLabels())
  <p class="note">${Method.LABELS_NOTE}</p>
@endif
@for(String note : chapter.audit().notes())
  <p class="note">${note}</p>
@endfor
@if(chapter.ranking().isPresent())
  !{Ranking ranking = chapter.ranking().get();}
  <section>
    <h2>Which model holds up best?</h2>
    <p>${ranking.winner()} ${String.join(" ", ranking.cautions())}</p>
    @template.table(ranking.table())
    <p class="note">Victims are ranked by the worst case found for each. What one gives up is its clean accuracy below the best. The charts show each one's worst case at each budget.</p>
    @template.charts(Curves.ofVictims(chapter.findings()))
  </section>
@endif
