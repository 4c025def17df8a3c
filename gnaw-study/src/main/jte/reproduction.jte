@import dev.gnaw.study.paper.Comparison
@import dev.gnaw.study.paper.Panel
@import dev.gnaw.study.paper.PaperStudy
@import dev.gnaw.study.summary.TextFormat
@param ReproductionPage page
!{PaperStudy study = page.study();}
@template.page(title = study.name(), body = @`
  <header>
    <p class="brand">Gnaw · Reproduction</p>
    <p class="facts"><b>${study.name()}</b> ${study.paper()} · ${TextFormat.count(page.trials(), "trial")}</p>
    <h1>${study.summary()}</h1>
    <p class="lead">${page.agreement()}</p>
  </header>
  <p class="caveat">
    Measured figures are from this run: the mean ± its 95% interval. Published figures are as the paper prints them, and a * marks one outside the interval.
    @if(page.showsTimes())Published times are from another machine, and are not judged.@endif
  </p>
  @for(String note : page.notes())
    <p class="note">${note}</p>
  @endfor
  @for(Comparison comparison : page.comparisons())
    <section class="exhibits">
      <h2>${comparison.graph()}</h2>
      @template.charts(PanelView.charts(comparison))
      @for(Panel panel : comparison.panels())
        @template.table(new PanelView(panel).table())
      @endfor
      <ul class="findings">
        @for(String finding : comparison.findings())
          <li>${finding}</li>
        @endfor
      </ul>
    </section>
  @endfor
  <section class="whole">
    <h2>To repeat this study</h2>
    <pre>${page.command()}</pre>
  </section>
`)
