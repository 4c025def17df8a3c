graphs: cora, cora_ml, citeseer, pubmed
split: 10/10/80
victim: gcn, sgc, gat, gnnguard:variant=lpgia, simpgcn:variant=lpgia
attack:
- lpgia:beta=0
- lpgia:beta=0.1
- lpgia:beta=0.2
- lpgia:beta=0.3
- lpgia:beta=0.4
- lpgia:beta=0.5
- lpgia:beta=0.6
- lpgia:beta=0.7
- lpgia:beta=0.8
- lpgia:beta=0.9
- lpgia:beta=1
budget: 5%
setting: evasion
trials: 10
note:
- "Fig. 5 only draws its figures. The text names the best beta for each graph."
