@param String title
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title} · Gnaw</title>
<style>$unsafe{Pages.resource(Pages.STYLE)}</style>
</head>
<body>
<main>
${body}
</main>
<script>$unsafe{Pages.resource(Pages.ECHARTS)}</script>
<script>$unsafe{Pages.resource(Pages.SCRIPT)}</script>
</body>
</html>
