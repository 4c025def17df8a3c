@param Audit audit
<section class="whole">
  <h2>What can you do?</h2>
  <ul class="advice">
    @for(String command : Commands.comparison(audit).stream().toList())
      <li>
        <b>Compare the defences.</b> This shows which one helps on this graph, and how much clean accuracy it costs:
        <pre>${command}</pre>
      </li>
    @endfor
    <li><b>Check the exposed nodes.</b> Where a wrong class is costly, do not rely on this model alone for the nodes at the top of <code>nodes.csv</code>.</li>
    <li><b>Keep watch.</b> With <code>--max-drop POINTS</code>, an audit fails a build when an attack costs more accuracy than you allow.</li>
  </ul>
</section>
