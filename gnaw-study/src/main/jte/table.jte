@import java.util.List
@param HtmlTable table
@if(!table.rows().isEmpty())
  <div class="scroll">
    <table>
      @if(!table.caption().isEmpty())
        <caption>${table.caption()}</caption>
      @endif
      <thead>
        <tr>
          @for(HtmlTable.Cell cell : table.header())
            <th scope="col" class="${cell.numeric() ? "number" : null}">@template.cell(cell)</th>
          @endfor
        </tr>
      </thead>
      <tbody>
        @for(List<HtmlTable.Cell> row : table.rows())
          <tr class="${row.get(0).text().isEmpty() ? "continued" : null}">
            <th scope="row">@template.cell(row.get(0))</th>
            @for(HtmlTable.Cell cell : row.subList(1, row.size()))
              <td class="${cell.numeric() ? "number" : null}" style="${cell.style()}">@template.cell(cell)</td>
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
