@param Chapter chapter
!{Method method = chapter.method();}
<section>
  <h2>What was assumed, and what was run?</h2>
  <dl>
    @for(Threat threat : chapter.findings().threats())
      <dt>${threat.title}</dt>
      <dd>${threat.description}</dd>
    @endfor
    <dt>Knowledge</dt>
    <dd>An attacker knows the edges, the features, and the training and validation labels. One who holds the victim can use its weights; one who does not can train a surrogate of its own.</dd>
    <dt>Timing</dt>
    <dd>In evasion the victim stays as it was trained. In poisoning it is trained again on the attacked graph.</dd>
    <dt>Trials</dt>
    <dd>${method.design()}</dd>
    @for(String shortfall : method.shortfalls())
      <dt>Unspent budget</dt>
      <dd>${shortfall}</dd>
    @endfor
    @if(!chapter.audit().data().notes().isEmpty())
      <dt>Input</dt>
      <dd>${String.join(" ", chapter.audit().data().notes())}</dd>
    @endif
  </dl>
  @template.table(method.attacks())
  @template.table(method.victims())
</section>
<section class="whole">
  <h2>To repeat this study</h2>
  <p>From the folder of this report:</p>
  <pre>${Commands.REPEAT}</pre>
</section>
