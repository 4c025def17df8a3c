graphs: polblogs
split: 20/0/80
victim:
- {name: gcn, use: "gcn:bias=false:input-dropout=0.5"}
targets: 5
attack: unified, pfga, pnettack, fga, nettack, random-flips
budget: 20%, 40%, 60%, 80%, 100%
setting: evasion
trials: 100
note:
- "The paper's P* is the one k that did best over all its target sets; unified chooses k for each set."
- "The published degree statistics of pnettack are from 0.003 to 0.005."
- "The published times are averages over all budgets, from another machine."
