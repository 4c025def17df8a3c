@param HtmlTable.Cell cell
@if(cell.bar().isPresent())
  <span class="plot"><span>${cell.text()}</span><span class="bar">@for(HtmlTable.Stretch stretch : cell.bar().get().stretches())<i class="${stretch.kind()}" style="${stretch.style()}"></i>@endfor</span></span>
@else
  !{var pieces = cell.pieces();}@for(int at = 0; at < pieces.size(); at++)@if(at % 2 == 1)<span class="id">${pieces.get(at)}</span>@else${pieces.get(at)}@endif@endfor@if(!cell.detail().isEmpty()) <small>${cell.detail()}</small>@endif
@endif
