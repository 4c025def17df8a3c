@param Drawing drawing
<section class="whole">
  <h2>What does an attack look like?</h2>
  <p>${drawing.story()}</p>
  <div class="pair">
    @for(Drawing.Panel panel : drawing.panels())
      <figure>
        <figcaption>${panel.title()}</figcaption>
        <svg class="drawing" viewBox="-200 -145 400 290" role="img" aria-label="${panel.title()}">
          @for(Drawing.Stroke stroke : panel.strokes())
            <line class="${stroke.kind()}" x1="${stroke.from().x()}" y1="${stroke.from().y()}" x2="${stroke.to().x()}" y2="${stroke.to().y()}"></line>
          @endfor
          @for(Drawing.Dot dot : panel.dots())
            !{int radius = dot.radius();}
            <rect class="${dot.kind()}${dot.fake() ? " fake" : ""}" x="${dot.at().x() - radius}" y="${dot.at().y() - radius}" width="${2 * radius}" height="${2 * radius}" rx="${dot.fake() ? 1 : radius}"><title>${dot.name()}</title></rect>
          @endfor
        </svg>
      </figure>
    @endfor
  </div>
  <ul class="legend">
    <li><i class="dot right"></i>class ${drawing.right()}</li>
    <li><i class="dot wrong"></i>class ${drawing.wrong()}</li>
    @if(drawing.shows("other"))<li><i class="dot other"></i>another class</li>@endif
    @if(drawing.showsFakes())<li><i class="dot fake"></i>fake node</li>@endif
    @if(drawing.shows("added"))<li><i class="added"></i>added edge</li>@endif
    @if(drawing.shows("removed"))<li><i class="removed"></i>removed edge</li>@endif
  </ul>
</section>
