@import dev.gnaw.study.summary.*
@param Findings findings
<section class="whole">
  <h2>What can you do?</h2>
  <ul class="advice">
    @for(String command : findings.design().comparison().stream().toList())
    <li>
      <b>Compare the defences.</b> This shows which one helps on this graph, and what it costs without an attack:
      <pre>${command}</pre>
    </li>
    @endfor
    <li><b>Harden the model.</b> <code>gnaw harden</code> takes the same options, trains and attacks several candidates, and saves the best.</li>
    <li><b>Check the exposed nodes.</b> Where a wrong class is costly, do not rely on this model alone for the nodes at the top of <code>nodes.csv</code>.</li>
    <li><b>Keep watch.</b> With <code>--max-drop POINTS</code>, an audit fails a build when an attack costs more ${TextFormat.name(findings.headline())} than you allow. With <code>--baseline DIR</code>, it fails when a new model is easier to beat than the last.</li>
  </ul>
</section>
