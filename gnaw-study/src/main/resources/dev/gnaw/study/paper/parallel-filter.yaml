graphs: polblogs
split: 20/0/80
victim:
- {name: gcn, use: "gcn:bias=false:input-dropout=0.5"}
targets: 5
attack: pfga, pfga:filter=false, pnettack, pnettack:filter=false
budget: 20%, 40%, 60%, 80%, 100%
setting: evasion
trials: 100
note:
- "The paper's text gives no single figure, only that the filter adds nearly 20% to the success rate on average."
