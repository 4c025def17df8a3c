@import java.util.List
@param List<Chapter> chapters
@template.page(title = "Audit of " + Words.list(chapters.stream().map(chapter -> chapter.audit().data().name()).toList()), body = @`
  @if(chapters.size() > 1)
    <nav>
      <p class="brand">Gnaw · ${chapters.size()} graphs</p>
      <ul>
        @for(int at = 0; at < chapters.size(); at++)
          !{Chapter chapter = chapters.get(at);}
          <li><a href="#graph-${at}">${chapter.audit().data().name()}</a>: ${String.join(" ", chapter.verdict().warnings())} ${chapter.verdict().headline()}</li>
        @endfor
      </ul>
    </nav>
  @endif
  @for(int at = 0; at < chapters.size(); at++)
    <article id="graph-${at}">
      @template.verdict(chapters.get(at))
      @template.evidence(chapters.get(at))
      @template.method(chapters.get(at))
    </article>
  @endfor
`)
