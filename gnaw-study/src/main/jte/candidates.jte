@import dev.gnaw.study.summary.*
@import java.util.List
@param Advice advice
!{CandidateTable candidates = new CandidateTable(advice);}
<header>
  <p class="brand">Gnaw · Hardening</p>
  <h1>Chosen: ${advice.recommendation().chosen()}</h1>
  <p class="lead">${advice.headline()}</p>
</header>
<ul class="findings">
  @for(String remark : advice.remarks())
  <li>${remark}</li>
  @endfor
</ul>
<section>
  @template.table(candidates.table())
  @template.charts(List.of(candidates.chart()))
  <p class="note">The chosen model is in model.safetensors, and model.py runs it in PyTorch. The audit of all the candidates follows.</p>
</section>
