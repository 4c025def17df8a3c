graphs: polblogs
split: 20/0/80
victim:
- {name: gcn, use: "gcn:bias=false:input-dropout=0.5"}
targets: 5
attack:
- unified:k=0
- unified:k=0.1
- unified:k=0.2
- unified:k=0.3
- unified:k=0.4
- unified:k=0.5
- unified:k=0.6
- unified:k=0.7
- unified:k=0.8
- unified:k=0.9
- unified:k=1
budget: 20%, 40%, 60%, 80%, 100%
setting: evasion
trials: 100
note:
- "The paper's text gives the success rate only of the best k, and says that the degree statistic falls as k rises."
