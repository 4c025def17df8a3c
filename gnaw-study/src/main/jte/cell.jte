@param HtmlTable.Cell cell
@if(cell.bar().isPresent())
  <span class="plot"><span>${cell.text()}</span><span class="bar">@for(HtmlTable.Stretch stretch : cell.bar().get().stretches())<i class="${stretch.kind()}" style="${stretch.style()}"></i>@endfor</span></span>
@else
  ${cell.text()}@if(!cell.detail().isEmpty()) <small>${cell.detail()}</small>@endif
@endif
