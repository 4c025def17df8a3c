@import dev.gnaw.study.spec.ShellCommands
@import dev.gnaw.study.summary.*
@param Findings findings
!{MethodSection method = new MethodSection(findings);}
<section>
  <h2>What was assumed, and what was run?</h2>
  <dl>
    @for(Scenario scenario : findings.scenarios())
      <dt>${scenario.title()}</dt>
      <dd>${scenario.description()}</dd>
    @endfor
    <dt>Knowledge</dt>
    <dd>An attacker knows the edges, the features, and the training and validation labels. An outsider has no access to the model, and trains a surrogate of its own. The worst case holds the model, and knows the true class of the nodes that it attacks.</dd>
    <dt>Timing</dt>
    <dd>In evasion the victim stays as it was trained. In poisoning it is trained again on the attacked graph.</dd>
    <dt>Trials</dt>
    <dd>${method.design()}</dd>
    @for(String shortfall : Shortfalls.of(findings.study().results()))
      <dt>Unspent budget</dt>
      <dd>${shortfall}</dd>
    @endfor
    @if(!findings.design().inputNotes().isEmpty())
      <dt>Input</dt>
      <dd>${String.join(" ", findings.design().inputNotes())}</dd>
    @endif
  </dl>
  @template.table(method.attacks())
  @template.table(method.victims())
</section>
<section class="whole">
  <h2>To repeat this study</h2>
  @if(findings.design().notes().contains(Design.SERVED))
    <p>It needs the live model and its data. Call <code>gnaw.audit</code> again, with the options in study.yaml.</p>
  @else
    <p>From the folder of this report:</p>
    <pre>${ShellCommands.REPEAT}</pre>
  @endif
</section>
